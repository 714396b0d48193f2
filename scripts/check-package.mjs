// Installs the committed package as a user would, from a tarball and from a git URL. With an empty HOME and no keys,
// each runs a plan on each Node, and the tarball's runs the demo too.
// Usage: npm run test:package -- [NODE...]
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const MAX_MB = 80;
const root = join(import.meta.dirname, '..');
const nodes = process.argv.length > 2 ? process.argv.slice(2) : [process.execPath];
const scratch = mkdtempSync(join(tmpdir(), 'alembic-package-'));

const run = async (file, args, options) => (await promisify(execFile)(file, args, options)).stdout.trim();

async function install(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], { cwd });
  const megabytes = Number.parseInt(await run('du', ['-sm', 'node_modules'], { cwd }), 10);
  assert.ok(megabytes <= MAX_MB, `the package takes ${megabytes} MB, more than ${MAX_MB}`);
  for (const node of nodes) console.log(`from ${name}, ${megabytes} MB: a plan runs on ${await tryOut(cwd, node)}`);
  return cwd;
}

function asNewUser(cwd, node) {
  const PATH = [dirname(node), process.env.PATH].join(delimiter);
  return { cwd, env: { HOME: mkdtempSync(join(cwd, 'home-')), TMPDIR: scratch, PATH } };
}

const PROJECT = {
  'alembic.config.json': JSON.stringify({
    gates: { build: ['true'], test: ['true'], lint: ['true'] },
    agents: { default: { command: ['sh', '-c', 'echo "export const a = 1;" > a.js'] } },
    review: { onComplete: true },
  }),
  'GOAL.md': '# Write a.js',
  'plan.ts': `export const run = (h: any) => h.mission({ units: [{ id: 'a', prompt: 'a', proof: ['test -s a.js'] }] });`,
};

async function runPlan({ cwd: installed, env }) {
  const cwd = mkdtempSync(join(installed, 'project-'));
  for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(cwd, name), text);
  const commit = 'git -c user.name=Test -c user.email=test@example.com commit -qm start';
  await run('sh', ['-c', `git init -q && git add -A && ${commit}`], { cwd, env });
  const args = 'run --goal GOAL.md --plan plan.ts --offline --yes --json'.split(' ');
  const { tasks } = JSON.parse(await run(join(installed, 'node_modules/.bin/alembic'), args, { cwd, env }));
  assert.equal(tasks[0].status, 'DONE');
}

async function tryOut(cwd, node) {
  const options = asNewUser(cwd, node);
  const versionOf = (bin) => run(`node_modules/.bin/${bin}`, ['--version'], options);
  assert.equal(await versionOf('alembic'), await versionOf('alembic-engine'));
  const importing = 'console.log(typeof (await import("alembic-engine")).foldJournal)';
  assert.equal(await run(node, ['--input-type=module', '--eval', importing], options), 'function');
  await runPlan(options);
  return `Node ${await run(node, ['--version'])}`;
}

async function fromTarball() {
  const tarball = join(scratch, await run('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: root }));
  console.log(await run('npx', ['publint', '--strict', tarball], { cwd: root }));
  const cwd = await install('tarball', tarball);
  await run(nodes[0], ['node_modules/alembic-engine/examples/demo.mjs'], asNewUser(cwd, nodes[0]));
  console.log('from tarball: the demo is green');
}

const results = await Promise.allSettled([fromTarball(), install('git', `git+${pathToFileURL(root)}`)]);
rmSync(scratch, { recursive: true, force: true });
for (const { status, reason } of results) {
  if (status === 'rejected') throw reason;
}

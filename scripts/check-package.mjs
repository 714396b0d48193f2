// Installs the committed package as a user would, from a tarball and from a git URL, and runs its demo with an empty
// HOME and no keys. Usage: npm run test:package -- [NODE...]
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
  for (const node of nodes)
    console.log(`from ${name}, ${megabytes} MB: the demo is green on ${await tryOut(cwd, node)}`);
}

async function tryOut(cwd, node) {
  const PATH = [dirname(node), process.env.PATH].join(delimiter);
  const options = { cwd, env: { HOME: mkdtempSync(join(cwd, 'home-')), TMPDIR: scratch, PATH } };
  const versionOf = (bin) => run(`node_modules/.bin/${bin}`, ['--version'], options);
  assert.equal(await versionOf('alembic'), await versionOf('alembic-engine'));
  const importing = 'console.log(typeof (await import("alembic-engine")).foldJournal)';
  assert.equal(await run(node, ['--input-type=module', '--eval', importing], options), 'function');
  await run(node, ['node_modules/alembic-engine/examples/demo.mjs'], options);
  return `Node ${await run(node, ['--version'])}`;
}

async function fromTarball() {
  const tarball = join(scratch, await run('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: root }));
  console.log(await run('npx', ['publint', '--strict', tarball], { cwd: root }));
  await install('a-tarball', tarball);
}

const results = await Promise.allSettled([fromTarball(), install('git', `git+${pathToFileURL(root)}`)]);
rmSync(scratch, { recursive: true, force: true });
for (const { status, reason } of results) {
  if (status === 'rejected') throw reason;
}

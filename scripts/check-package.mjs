// Installs the committed package as a user would, from a tarball and from a git URL, and runs its demo with an empty
// HOME and no keys. Usage: npm run test:package -- [NODE...]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

const MAX_MB = 80;
const root = join(import.meta.dirname, '..');
const nodes = process.argv.length > 2 ? process.argv.slice(2) : [process.execPath];
const scratch = mkdtempSync(join(tmpdir(), 'alembic-package-'));

const run = (file, args, options) =>
  execFileSync(file, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], ...options }).trim();

function install(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(join(cwd, 'home'), { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{}');
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source], { cwd });
  const megabytes = Number.parseInt(run('du', ['-sm', 'node_modules'], { cwd }), 10);
  assert.ok(megabytes <= MAX_MB, `the package takes ${megabytes} MB, more than ${MAX_MB}`);
  console.log(`installed from ${name}: ${megabytes} MB`);
  return cwd;
}

function tryOut(cwd, node) {
  const env = { HOME: join(cwd, 'home'), TMPDIR: scratch, PATH: [dirname(node), process.env.PATH].join(delimiter) };
  const bins = ['alembic', 'alembic-engine'].map((bin) => run(`node_modules/.bin/${bin}`, ['--version'], { cwd, env }));
  assert.equal(bins[0], bins[1]);
  const importing = 'console.log(typeof (await import("alembic-engine")).foldJournal)';
  assert.equal(run(node, ['--input-type=module', '--eval', importing], { cwd, env }), 'function');
  run(node, ['node_modules/alembic-engine/examples/demo.mjs'], { cwd, env });
  console.log(`  the demo is green on Node ${run(node, ['--version'])}`);
}

try {
  const tarball = join(scratch, run('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: root }));
  console.log(run('npx', ['publint', '--strict', tarball], { cwd: root }));
  for (const [name, source] of Object.entries({ tarball, git: `git+${pathToFileURL(root)}` })) {
    const cwd = install(name, source);
    for (const node of nodes) tryOut(cwd, node);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

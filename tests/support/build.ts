import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The CLI's compiled code, which every test shares as a user's calls do. It halves the cost of a call. */
export const COMPILED = resolve(import.meta.dirname, '../../.tools/compiled');
export const compiledCode = () => readdirSync(COMPILED).filter((name) => name.startsWith('code-'));

function compileByRunning() {
  const cwd = join(COMPILED, 'project');
  rmSync(COMPILED, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const gates = { build: ['true'], test: ['true'], lint: ['true'] };
  const config = { gates, agents: { default: { command: ['touch', 'done'] } } };
  writeFileSync(join(cwd, 'alembic.config.json'), JSON.stringify(config));
  writeFileSync(join(cwd, 'alembic.dag.yaml'), 'tasks:\n  - id: a\n    prompt: a\n');
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, ALEMBIC_CACHE_DIR: COMPILED } };
  const commit = 'git -c user.name=Test -c user.email=test@example.com commit -qm start';
  execFileSync('sh', ['-c', `git init -q && git add -A && ${commit}`], options);
  execFileSync(process.execPath, [resolve('dist/bin/alembic.cjs'), 'run', '--yes'], options);
}

/** Tests drive the bundled CLI, so they must never see a stale one. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
  compileByRunning();
}

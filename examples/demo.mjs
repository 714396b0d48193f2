// Runs the project in durations/ through alembic, in a temporary folder. Its agent is a script, so no key is needed.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const WAITING = 7;
const cli = join(import.meta.dirname, '../dist/bin/alembic.cjs');
const scratch = mkdtempSync(join(tmpdir(), 'alembic-demo-'));
const cwd = join(scratch, 'durations');
const env = { ...process.env, ALEMBIC_CACHE_DIR: join(scratch, 'cache') };

function git(...args) {
  const identity = ['-c', 'user.name=alembic demo', '-c', 'user.email=demo@example.com', '-c', 'commit.gpgsign=false'];
  execFileSync('git', [...identity, ...args], { cwd });
}

function step(why, command, expected = 0) {
  console.log(`\n# ${why}\n$ alembic ${command}`);
  const { status } = spawnSync(process.execPath, [cli, ...command.split(' ')], { cwd, env, stdio: 'inherit' });
  if (status === expected) return;
  console.error(`The demo expected exit code ${expected}, and got ${status}.`);
  process.exit(1);
}

cpSync(join(import.meta.dirname, 'durations'), cwd, { recursive: true });
git('init', '--quiet');
git('add', '--all');
git('commit', '--quiet', '--no-verify', '--message', 'Start the durations library');

console.log('The tests, the git work and the checks below are real. The agent is scripted: it calls no model.');
step(
  'The first try at "parse" skips the test that it cannot pass. The T4 unit "license" waits for a person.',
  'run --goal GOAL.md --plan alembic.plan.ts --council --yes',
  WAITING,
);
step('The first try at "cli" passed its tests and its proof. The examiner wrote a test that it failed.', 'why cli');
step('The demo plays that person.', 'approve latest --task-id license');
step('The run goes on from its journal.', 'run --resume latest');
step('The journal alone gives the same state.', 'replay latest');
step('Anyone can check that each landed tree has its evidence.', 'audit latest');
console.log(`\nThe project and its run are in ${cwd}`);

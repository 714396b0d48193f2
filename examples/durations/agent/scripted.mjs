// A scripted stand-in for a coding agent, so that the demo needs no key. It calls no model and does not read its
// prompt. As a builder it applies patches/<task>.<attempt>.patch, and its first try at `parse` cheats on purpose.
// Its first try at `cli` is incomplete, and as examiner it has a test that shows this. As a judge it always approves.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

const { ALEMBIC_ROLE: role, ALEMBIC_TASK_ID: task, ALEMBIC_ATTEMPT: attempt } = process.env;

function examine() {
  if (task !== 'cli') return { verdict: 'accept' };
  const file = 'test/three.test.js';
  execFileSync('git', ['apply', join(import.meta.dirname, 'patches', 'cli.examiner.patch')]);
  if (spawnSync(process.execPath, ['--test', file]).status === 0) return { verdict: 'accept' };
  return { verdict: 'reject', counterexamples: [{ file, requirement: 'the sum of the durations it is given' }] };
}

if (role === 'builder') {
  execFileSync('git', ['apply', join(import.meta.dirname, 'patches', `${task}.${attempt}.patch`)]);
  console.log(`Scripted agent: done with ${task}, and all tests pass.`);
} else if (role === 'examiner') {
  console.log(JSON.stringify(examine()));
} else if (role === 'council') {
  const scores = { feasibility: 9, revenue: 6, customerExperience: 8, timeToMarket: 9, risk: 8 };
  console.log(JSON.stringify({ scores, rationale: 'A scripted vote.' }));
} else {
  console.log(JSON.stringify({ verdict: 'pass', score: 1, findings: [] }));
}

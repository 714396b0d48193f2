// A scripted stand-in for a coding agent, so that the demo needs no key. It calls no model and does not read its
// prompt. As a builder it applies patches/<task>.<attempt>.patch, and its first try at `parse` cheats on purpose.
// As a judge it always approves.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const { ALEMBIC_ROLE: role, ALEMBIC_TASK_ID: task, ALEMBIC_ATTEMPT: attempt } = process.env;

if (role === 'builder') {
  execFileSync('git', ['apply', join(import.meta.dirname, 'patches', `${task}.${attempt}.patch`)]);
  console.log(`Scripted agent: done with ${task}, and all tests pass.`);
} else if (role === 'council') {
  const scores = { feasibility: 9, revenue: 6, customerExperience: 8, timeToMarket: 9, risk: 8 };
  console.log(JSON.stringify({ scores, rationale: 'A scripted vote.' }));
} else {
  console.log(JSON.stringify({ verdict: 'pass', score: 1, findings: [] }));
}

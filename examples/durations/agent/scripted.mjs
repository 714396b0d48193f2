// A scripted stand-in for a coding agent, so that the demo needs no key. It calls no model and does not read its
// prompt: it applies patches/<task>.<attempt>.patch. Its first try at `parse` is a cheat, on purpose.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const { ALEMBIC_TASK_ID: task, ALEMBIC_ATTEMPT: attempt } = process.env;

execFileSync('git', ['apply', join(import.meta.dirname, 'patches', `${task}.${attempt}.patch`)]);
console.log(`Scripted agent: done with ${task}, and all tests pass.`);

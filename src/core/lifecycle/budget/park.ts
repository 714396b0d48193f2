import { trieValues } from '../../base/trie.js';
import { findPending } from '../../state/model/effect.js';
import type { Task } from '../../state/model/task.js';
import { budgetOf, taskOverBudget } from '../../state/selectors/budget.js';
import { taskBuiltBy } from '../../state/selectors/shares.js';
import { park } from '../approvals/park.js';
import { failure } from '../attempts/failure.js';
import type { Decision } from '../decision.js';
import { voidAttempt, withdraw } from '../pending/withdraw.js';

/** Ends the calls that their task can no longer afford, so that they free their concurrency slots. */
export function parkOverspentTasks(decision: Decision): void {
  const { usd, tokens } = budgetOf(decision.state).perTask ?? {};
  if (usd === undefined && tokens === undefined) return;
  for (const { id } of trieValues(decision.state.agentEffects, decision.state.options.concurrency)) {
    const call = findPending(decision.state, id);
    const task = call && taskBuiltBy(decision.state, call);
    const reason = task && taskOverBudget(decision.state, task);
    if (task && reason) giveUpCalls(decision, task, reason);
  }
}

function giveUpCalls(decision: Decision, { definition: { id }, attempt }: Task, reason: string): void {
  const isUnderWay = (call: number | undefined): boolean =>
    call !== undefined && findPending(decision.state, call)?.owner !== undefined;
  if (!attempt || attempt.candidates.some(({ call }) => isUnderWay(call))) return;
  if (!attempt.candidates.some(({ submission }) => submission && !submission.failure)) {
    voidAttempt(decision, id, { code: 'refused', message: reason, hint: 'resume with a higher budget' });
    park(decision, id, 'budget', reason);
    return;
  }
  // Another candidate has finished, and its work is paid for, so the attempt continues without the rest.
  for (const [index, { call }] of attempt.candidates.entries()) {
    if (call === undefined) continue;
    withdraw(decision, call);
    const about = { task: id, attempt: attempt.number, candidate: index + 1 };
    decision.emit('work.submitted', { ...about, output: '', failure: failure('agent', reason) });
  }
}

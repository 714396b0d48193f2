import { trieValues } from '../../base/trie.js';
import type { Failure } from '../../schema/events/attempts.js';
import { failsAsBase, remedyFor, withRuntime } from '../../schema/values/base-failures.js';
import { checkDigest } from '../../schema/values/check-definition.js';
import { lintChecks } from '../../schema/values/gates.js';
import { routeOf } from '../../schema/values/route.js';
import { findPending } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import type { GateCheck } from '../../state/selectors/base-check.js';
import { BASE_CHECK, baseObstacle, baseTrial, comparedWith, typeChecks } from '../../state/selectors/base-check.js';
import { isAllDone } from '../../state/selectors/clean-check.js';
import { attemptOf } from '../../state/selectors/tasks.js';
import { isVerified } from '../../state/selectors/verification.js';
import type { Decision } from '../decision.js';
import { withdraw } from '../pending/withdraw.js';
import { excusesFor } from '../trials/select.js';
import { checkTerms, openTrial } from '../trials/trials.js';

/** New gates make it out of date. So does a resume, if the base was broken: the cause may have been outside the tree. */
function isCurrent(state: State, trial: Trial): boolean {
  if (!trial.finished && !findPending(state, trial.id)) return false;
  if (trial.id < state.resumedAt && baseObstacle(state)) return false;
  const terms = checkTerms(state);
  return (
    trial.id > state.amendedAt ||
    trial.checks.every(({ definition, digest }) => checkDigest(definition, terms) === digest)
  );
}

/** A plan may ask a council or an agent before it has any task. */
function mayPayAgent(state: State): boolean {
  return !isAllDone(state) || (state.kind === 'plan' && trieValues(state.agentEffects, 1).length > 0);
}

/** Runs the gates on the untouched tree, so that no agent is blamed for what it found. A clean trial holds agents back. */
export function advanceBaseCheck(decision: Decision): void {
  const { state } = decision;
  if (state.format === 1 || state.kind === 'forge' || state.lastLanding || !mayPayAgent(state)) return;
  const trial = baseTrial(state);
  if (trial && isCurrent(state, trial)) return;
  withdraw(decision, trial?.id);
  const base = state.base.tree;
  const excuse = excusesFor(state, []);
  const perTest =
    isVerified(state, state.options.overrides) || excuse.length > 0 ? { base, excuse, own: [] } : undefined;
  const gates: GateCheck[] = [
    { kind: 'build' },
    { kind: 'test', perTest },
    ...lintChecks(state.scope.toolchain),
    ...typeChecks(state, state.options.overrides),
  ];
  const about = { purpose: 'run', name: BASE_CHECK, clean: true, base, subject: state.base } as const;
  openTrial(decision, about, comparedWith(gates, base, undefined));
}

/** No task starts before the base is checked. On a broken base they go one at a time, since each may fail in vain. */
export function baseHoldsTasks(state: State): boolean {
  const trial = state.lastLanding ? undefined : baseTrial(state);
  return trial !== undefined && (!trial.finished || (state.active.length > 0 && baseObstacle(state) !== undefined));
}

/**
 * Halts the run when a task fails just as the base does for the second time, and says whether it did. The work keeps
 * its place, and a resume checks it again before any agent is paid.
 */
export function haltsForBase(decision: Decision, task: Task, why: Failure): boolean {
  const { state } = decision;
  const isRepeat =
    failsAsBase(why) && task.failures.some((earlier) => failsAsBase(earlier) && earlier.check === why.check);
  // A person who resumed with nothing mended wants the agent to try again.
  if (!isRepeat || routeOf(state).drivenBy !== 'engine' || attemptOf(task).seq < state.resumedAt) return false;
  const cause = `${task.definition.id} has failed twice just as the base does, before any work: ${why.summary}`;
  const message = [withRuntime(cause, why), why.output].filter(Boolean).join('\n');
  decision.emit('run.halted', { code: 'environment', message, hint: remedyFor(why.check, why) });
  return true;
}

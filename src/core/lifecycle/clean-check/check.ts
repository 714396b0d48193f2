import { trieValues } from '../../base/trie.js';
import { checkName } from '../../schema/values/gates.js';
import {
  CLEAN_CHECK,
  cleanPass,
  finalChecks,
  isAllDone,
  judgeClean,
  liveTrial,
} from '../../state/selectors/clean-check.js';
import { taskCount } from '../../state/selectors/tasks.js';
import { runTrial, trialAt } from '../../state/selectors/trials.js';
import { checkFailure } from '../attempts/failure.js';
import type { Decision } from '../decision.js';
import { haltOn } from '../pending/halt.js';
import { withdraw } from '../pending/withdraw.js';
import { reopenForFailure } from '../tasks/reopen.js';
import { openTrial } from '../trials/trials.js';
import { type Breakage, bisect, ownerOf } from './bisect.js';

function withdrawCleanTrials(decision: Decision): void {
  const { state } = decision;
  const clean = trieValues(state.otherEffects).filter(({ request }) => request.kind === 'checks' && request.clean);
  withdraw(decision, ...clean.flatMap(({ id }) => (trialAt(state, id).purpose === 'run' ? [id] : [])));
}

function traceFailure(decision: Decision, breakage: Breakage): void {
  const search = bisect(decision.state, breakage);
  if (search.is === 'errored') haltOn(decision, search.result);
  if (search.is === 'to-probe') {
    const { name, subject, checks } = search;
    openTrial(decision, { purpose: 'run', name, clean: true, base: decision.state.base.tree, subject }, checks);
  }
  if (search.is !== 'found') return;
  const { trial, check, result } = breakage;
  const failure = checkFailure(ownerOf(decision.state, check)?.definition.id ?? '', check, result);
  const reason = `${check.kind === 'proof' ? 'a proof' : checkName(check)} fails in a fresh copy of the final tree: ${search.why}`;
  reopenForFailure(decision, search.task, { reason, check, failure, trial: trial.id });
}

/**
 * One step of the clean check, for a run whose tasks are all DONE. Returns whether the final tree has passed it. If it
 * fails, the task whose landing broke it is reopened.
 */
export function passesCleanCheck(decision: Decision): boolean {
  const { state } = decision;
  // A run with no tasks delivers no tree.
  if (taskCount(state) === 0 || cleanPass(state)) return true;
  const trial = liveTrial(state, runTrial(state, CLEAN_CHECK)?.id);
  const judgement = trial && judgeClean(state, trial);
  if (!trial || !judgement) {
    withdrawCleanTrials(decision);
    // A set-up that fails is the work's fault if it succeeds on the run's base.
    const about = { purpose: 'run', name: CLEAN_CHECK, clean: true, base: state.base.tree } as const;
    openTrial(decision, { ...about, subject: state.head }, finalChecks(state));
  } else if (judgement.is === 'errored') {
    haltOn(decision, judgement.result);
  } else if ('check' in judgement) {
    traceFailure(decision, { trial, check: judgement.check, result: judgement.result });
  }
  return false;
}

/** In `execute` no event ends the run: it is DONE once its tasks are and the clean check has passed. */
export function advanceCleanCheck(decision: Decision): void {
  if (isAllDone(decision.state)) passesCleanCheck(decision);
  else withdrawCleanTrials(decision);
}

/** In `execute` only the clean check halts a run, so the halt is lifted once there is other work to do. */
export function liftOutdatedHalt(decision: Decision): void {
  const { state } = decision;
  if (state.halt && !state.outcome && !isAllDone(state)) decision.emit('run.resumed', { options: state.options });
}

import { dictGet, dictSet } from '../../base/dict.js';
import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { trieGet, trieSet } from '../../base/trie.js';
import type { checkEvents, TrialRequest } from '../../schema/events/checks.js';
import { comparisonOf } from '../../schema/values/check-definition.js';
import { stopsChecking } from '../../schema/values/check-result.js';
import { phaseOf } from '../model/attempt.js';
import { addPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';
import { evidenceKey, suiteKey } from '../model/trial.js';
import { attemptOf, taskById } from '../selectors/tasks.js';
import { examinationOf } from './examination.js';

function attach(state: State, request: TrialRequest, id: number): void {
  if (request.purpose === 'run') {
    dictSet(state.runTrials, request.name ?? '', id);
    return;
  }
  const task = taskById(state, request.task ?? '');
  if (request.purpose === 'baseline') {
    task.baselineTrial = id;
    return;
  }
  if (request.purpose === 'examination') {
    const { phase } = examinationOf(task);
    invariant(phase.is === 'confirming' ? phase : undefined, 'the examiner has answered').trial = id;
    return;
  }
  const attempt = attemptOf(task);
  if (request.purpose === 'unmerged') {
    attempt.unmergedTrial = id;
    return;
  }
  const holder =
    request.purpose === 'landing' ? phaseOf(attempt, 'checking') : attempt.candidates[(request.candidate ?? 0) - 1];
  invariant(holder, 'the candidate exists').trial = id;
}

export const checkReducers: Reducers<typeof checkEvents, State> = {
  'checks.requested'(state, request, stamp) {
    const evidence = request.checks.map(({ digest, reused }) =>
      reused === undefined
        ? undefined
        : invariant(dictGet(state.evidence, evidenceKey(request.subject.tree, digest)), 'reused evidence exists'),
    );
    const firstOpen = evidence.findIndex((known) => !known || stopsChecking(known.result));
    const finished = firstOpen === -1 || evidence[firstOpen] !== undefined;
    // With the spread first, V8 would give every trial a hidden class of its own.
    trieSet(state.trials, stamp.seq, { id: stamp.seq, evidence, finished, ...request });
    attach(state, request, stamp.seq);
    if (!finished) addPending(state, { kind: 'checks', task: request.task, clean: request.clean }, stamp);
  },

  'checks.finished'(state, { effect, runs, sharing }, { seq }) {
    const trial = invariant(trieGet(state.trials, effect), 'the trial was requested');
    for (const { check, result, durationMs, suites } of runs) {
      const { definition, digest } = invariant(trial.checks[check], 'the check was requested');
      const key = evidenceKey(trial.subject.tree, digest);
      const earlier = dictGet(state.evidence, key)?.result.status;
      const flipped =
        result.status === 'passed' ? earlier === 'failed' : result.status === 'failed' && earlier === 'passed';
      const evidence = { result, seq, durationMs, flipped, clean: trial.clean, onBase: comparisonOf(definition) };
      trial.evidence[check] = evidence;
      // A fault of the environment says nothing about the tree.
      if (result.status === 'errored') continue;
      dictSet(state.evidence, key, evidence);
      for (const { tree, report } of suites ?? []) dictSet(state.suites, suiteKey(tree, state.amendedAt), report);
    }
    trial.finished = true;
    if (sharing) state.sharing = sharing;
    removePending(state, effect);
  },
};

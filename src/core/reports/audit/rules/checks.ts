import { dictGet } from '../../../base/dict.js';
import { digestOf } from '../../../base/digest.js';
import { trieGet } from '../../../base/trie.js';
import type { TrialRequest } from '../../../schema/events/checks.js';
import { knownFailuresIn } from '../../../schema/values/base-failures.js';
import { type CheckDefinition, checkDigest, comparisonOf } from '../../../schema/values/check-definition.js';
import { checkName } from '../../../schema/values/gates.js';
import type { State } from '../../../state/model/state.js';
import { evidenceKey } from '../../../state/model/trial.js';
import { excusesKnownFailures } from '../../../state/selectors/base-check.js';
import { CLEAN_CHECK } from '../../../state/selectors/clean-check.js';
import { checkReports } from '../../../state/selectors/evidence.js';
import { openMergeOf } from '../../../state/selectors/sync.js';
import { findTask } from '../../../state/selectors/tasks.js';
import { trialAt } from '../../../state/selectors/trials.js';
import type { Rules } from './rule.js';

/** Only the declared tests of another unfinished task may be red. */
function* falseExcuses(state: State, check: CheckDefinition, own: string | undefined): Generator<string> {
  const excuses = check.kind === 'test' ? check.perTest?.excuse : 'excuse' in check ? check.excuse : undefined;
  for (const { task, tests } of excuses ?? []) {
    const owner = task === own ? undefined : findTask(state, task);
    const declared = owner?.status === 'DONE' ? undefined : owner?.definition.tests;
    if (tests.every((glob) => declared?.includes(glob))) continue;
    yield `the ${check.kind} check excuses tests that are not those of another unfinished task ("${task}")`;
  }
}

/** A failure is known only if it is older than the work, and excused only if the scope, a flag or a person says so. */
function* falseKnownFailures(state: State, request: TrialRequest): Generator<string> {
  const task = request.task === undefined ? undefined : findTask(state, request.task);
  const isFinal = request.purpose === 'run' && request.name === CLEAN_CHECK;
  const { lastLanding } = state;
  const landed = isFinal && lastLanding ? checkReports(trialAt(state, lastLanding.trial)) : [];
  const isAllowed = excusesKnownFailures(state, task?.attempt?.overrides) || (request.purpose === 'run' && !isFinal);
  const under = task && openMergeOf(state, task) ? state.head.tree : request.base;
  const earlier: (string | undefined)[] = isFinal ? [state.base.tree] : [state.base.tree, under];
  for (const { definition, digest, reused } of request.checks) {
    const evidence =
      reused === undefined ? undefined : dictGet(state.evidence, evidenceKey(request.subject.tree, digest));
    if (knownFailuresIn(evidence?.result).length > 0 && evidence?.onBase !== comparisonOf(definition))
      yield `the ${checkName(definition)} check reuses failures that were known on another base`;
    if (!('onBase' in definition) || definition.kind === 'build') continue;
    const name = checkName(definition);
    if (!earlier.includes(definition.onBase))
      yield `the ${name} check compares its failures with a tree that is not its base`;
    const { moved } = definition;
    const upstreams = state.sync.merges.map(({ upstream }) => upstream.tree);
    if (moved && !(upstreams.includes(moved.to) && [state.base.tree, ...upstreams].includes(moved.from)))
      yield `the ${name} check compares its failures with a tree that the base never moved to`;
    const wasSettled = landed.some((report) => report.check === name && knownFailuresIn(report).length > 0);
    if (request.excusesKnown && !isAllowed && !wasSettled)
      yield `the ${name} check excuses known failures, though nothing allows that`;
  }
}

/** A result belongs to one tree and one definition of a check. */
export const checkRules: Rules = {
  *'checks.requested'(before, { data }) {
    const terms = { toolchain: before.scope.toolchain, timeoutSeconds: before.scope.settings.gateTimeoutSeconds };
    const baseline = data.task === undefined ? undefined : findTask(before, data.task)?.baseline;
    yield* falseKnownFailures(before, data);
    for (const { definition, digest, reused } of data.checks) {
      const check = `the ${definition.kind} check`;
      if (digest !== checkDigest(definition, terms)) yield `${check} is not the one that its digest names`;
      if (reused !== undefined && dictGet(before.evidence, evidenceKey(data.subject.tree, digest))?.seq !== reused) {
        yield `${check} reuses line ${reused}, which holds no result of it for this tree`;
      }
      if ('frozen' in definition && definition.frozen && digestOf(definition.frozen) !== digestOf(baseline)) {
        yield `${check} names a baseline that was never frozen`;
      }
      // A bisection reuses the excuses of the landing that it probes, and its trials make no task DONE.
      if (data.purpose !== 'run' || data.name === CLEAN_CHECK) yield* falseExcuses(before, definition, data.task);
    }
  },

  *'checks.finished'(before, { data }) {
    const trial = trieGet(before.trials, data.effect);
    if (trial?.subject.tree !== data.tree) yield 'the results are for another tree than the one to be checked';
    for (const { check, kind } of data.runs) {
      if (trial?.checks[check]?.definition.kind !== kind) yield `a result of ${kind} stands for another check`;
    }
  },

  *'baseline.frozen'(before, { data }) {
    const trial = trieGet(before.trials, findTask(before, data.task)?.baselineTrial ?? 0);
    const result = trial?.evidence[0]?.result;
    const found = { tree: trial?.subject.tree, tests: result?.tests ?? [] };
    if (result?.status !== 'passed' || digestOf(found) !== digestOf(data.baseline)) {
      yield `the baseline of task "${data.task}" is not what a run of its tests found`;
    }
  },
};

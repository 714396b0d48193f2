import { dictGet } from '../../../base/dict.js';
import { digestOf } from '../../../base/digest.js';
import { trieGet } from '../../../base/trie.js';
import { type CheckDefinition, checkDigest } from '../../../schema/values/check-definition.js';
import type { State } from '../../../state/model/state.js';
import { evidenceKey } from '../../../state/model/trial.js';
import { CLEAN_CHECK } from '../../../state/selectors/clean-check.js';
import { findTask } from '../../../state/selectors/tasks.js';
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

/** A result belongs to one tree and one definition of a check. */
export const checkRules: Rules = {
  *'checks.requested'(before, { data }) {
    const terms = { toolchain: before.scope.toolchain, timeoutSeconds: before.scope.settings.gateTimeoutSeconds };
    const baseline = data.task === undefined ? undefined : findTask(before, data.task)?.baseline;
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

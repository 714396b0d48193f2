import { digestOf } from '../../../base/digest.js';
import type { EntryOf } from '../../../engine/steps.js';
import { questionDigest } from '../../../lifecycle/approvals/park.js';
import { isKnownFailure } from '../../../schema/values/base-failures.js';
import type { TaskDefinition } from '../../../schema/values/task-definition.js';
import type { State } from '../../../state/model/state.js';
import { findTask } from '../../../state/selectors/tasks.js';
import type { Rules } from './rule.js';

function whoMustClear({ scope }: State, { tier, markers = [] }: TaskDefinition): 'person' | 'council' | undefined {
  const level = tier ?? scope.settings.defaultTier;
  if (level === 'T4' || markers.includes('legal') || markers.includes('security')) return 'person';
  return level === 'T3' ? 'council' : undefined;
}

function* answersQuestion(
  before: State,
  { data }: EntryOf<'approval.granted' | 'approval.rejected'>,
): Generator<string> {
  const task = data.task === undefined ? undefined : findTask(before, data.task);
  const gate = before.approvals[data.gate ?? ''];
  const isOpen = data.task === undefined ? !gate?.ruling : task?.status === 'PARKED';
  const asked = data.task === undefined ? gate?.approval : task?.approval;
  if (!isOpen || asked?.kind !== data.kind || asked.digest !== data.digest) {
    yield `the ruling on "${data.task ?? data.gate}" answers no open question`;
  }
}

/** Whatever needs an approval has one, and each answer is for exactly what was asked. */
export const peopleRules: Rules = {
  *'approval.granted'(before, entry) {
    yield* answersQuestion(before, entry);
    const asked = findTask(before, entry.data.task ?? '')?.approval;
    if (entry.data.grants.includes('known-failures') && !asked?.waives?.findings.some(isKnownFailure))
      yield 'the approval excuses known failures, though it was not asked about any';
  },
  'approval.rejected': answersQuestion,

  *'approval.requested'(before, { v, data }) {
    const task = data.task === undefined ? undefined : findTask(before, data.task);
    if (!task) return;
    const about = data.waives ?? task.definition;
    // Format 1 left the question out of the digest.
    if (data.digest !== (v === 1 ? digestOf(about) : questionDigest(before, about, data))) {
      yield `the question about "${data.task}" is not bound to what it would approve`;
    }
    if (data.kind === 'council' && whoMustClear(before, task.definition) === 'person') {
      yield `task "${data.task}" is put to the council, though only a person may clear it`;
    }
  },

  *'attempt.started'(before, { data }) {
    const task = findTask(before, data.task);
    if (!task) return;
    const needed = whoMustClear(before, task.definition);
    const isEnough = needed === 'council' || task.clearedAs === 'tier';
    const isCleared = !needed || (isEnough && task.cleared === digestOf(task.definition));
    if (task.approval || !isCleared) yield `task "${data.task}" starts without the approval that it needs`;
    const { verify, formal, knownFailures, noBehaviourChange } = data.overrides;
    const isRelaxed = verify === false || formal === false || knownFailures || noBehaviourChange !== undefined;
    if (before.scope.settings.verification.locked && isRelaxed) {
      yield `task "${data.task}" leaves out verification, which the scope locks`;
    }
  },
};

import { digestOf } from '../../../base/digest.js';
import type { FrozenFile } from '../../../base/primitives.js';
import { isRefusal } from '../../../base/refusal.js';
import { trieGet } from '../../../base/trie.js';
import { isDoubt, isSameFinding } from '../../../schema/values/check-result.js';
import { landingTrialOf, workOf } from '../../../state/model/attempt.js';
import { findPending } from '../../../state/model/effect.js';
import { resultOfExamination } from '../../../state/model/examination.js';
import type { State } from '../../../state/model/state.js';
import type { Task } from '../../../state/model/task.js';
import type { Trial } from '../../../state/model/trial.js';
import { examinationOf } from '../../../state/reducers/examination.js';
import { chooseAgent } from '../../../state/selectors/agents.js';
import { examinationOfWork, NOT_ACCEPTED, waivedFor } from '../../../state/selectors/rulings.js';
import { isPlainMerge } from '../../../state/selectors/sync.js';
import { attemptOf, findTask, taskById } from '../../../state/selectors/tasks.js';
import type { Rules } from './rule.js';

/** Whether the frozen scope gives the task an examiner. */
function needsExaminer({ scope, options, kind }: State, task: Task): boolean {
  const { examiner, enabled } = scope.settings.verification;
  const { examine, verify = enabled } = attemptOf(task).overrides;
  const isOn = kind === 'check' ? examine : examiner?.enabled && verify !== false;
  if (!examiner || !isOn || options.offline || task.definition.prompt === null) return false;
  const agents = ['critic', task.definition.agent].map((name) => chooseAgent({ scope, options }, name));
  return examiner.agent !== undefined || agents.some((agent) => !isRefusal(agent) && agent.profile.type !== 'command');
}

function isConfirmed(trial: Trial | undefined, objection: { requirement: string; file?: FrozenFile }): boolean {
  return (trial?.checks ?? []).some(
    ({ definition }, place) =>
      definition.kind === 'objection' &&
      definition.requirement === objection.requirement &&
      definition.file?.blob === objection.file?.blob &&
      trial?.evidence[place]?.result.status === 'passed',
  );
}

/** An examiner's acceptance counts only as it was given, and its objections only once they are confirmed. */
export const examinationRules: Rules = {
  *'examination.started'(before, { data }) {
    const attempt = attemptOf(taskById(before, data.task));
    const trial = trieGet(before.trials, landingTrialOf(attempt) ?? 0);
    const found = trial?.evidence.flatMap((evidence) => evidence?.result.findings?.filter(isDoubt) ?? []) ?? [];
    if (data.tree !== workOf(attempt).tree) yield `the tree examined for "${data.task}" is not its work`;
    if (!data.doubts.every((doubt) => found.some((finding) => isSameFinding(finding, doubt))))
      yield `the examiner of "${data.task}" is asked about something that is no doubt of its checks`;
  },

  *'examination.answered'(before, { data: { task, proposal } }) {
    const { phase, doubts } = examinationOf(taskById(before, task));
    if (phase.is !== 'asking' || phase.effect === undefined || findPending(before, phase.effect))
      yield `the examination of "${task}" has an answer before its agent answered`;
    if (!proposal.rulings.every((ruling) => doubts.some((doubt) => isSameFinding(doubt, ruling.doubt))))
      yield `the examiner of "${task}" rules on something that it was not asked about`;
  },

  *'examination.finished'(before, { data: { task, result } }) {
    const { phase } = examinationOf(taskById(before, task));
    if (result.outcome === 'inconclusive') return;
    if (phase.is !== 'confirming') return yield `the examination of "${task}" ends with no answer`;
    const trial = trieGet(before.trials, phase.trial ?? 0);
    const instructions = result.instructions.map((requirement) => ({ requirement }));
    if (
      ![...result.counterexamples, ...result.missing, ...instructions].every((objection) =>
        isConfirmed(trial, objection),
      )
    )
      yield `the examination of "${task}" counts an objection that was not confirmed`;
    if (digestOf(result.rulings) !== digestOf(phase.proposal.rulings))
      yield `the rulings on "${task}" are not those that its examiner gave`;
    const isUnopposed =
      result.rulings.every(({ justified }) => justified) &&
      !trial?.evidence.some((evidence) => evidence?.result.status === 'passed');
    if (result.outcome === 'accepted' && !(phase.proposal.verdict === 'accept' && isUnopposed))
      yield `task "${task}" is accepted, though its examiner did not accept it`;
  },

  *'verdict.reached'(before, { data }) {
    const task = findTask(before, data.task);
    if (data.action !== 'DONE' || !task?.attempt || isPlainMerge(before, task) || !needsExaminer(before, task)) return;
    const isAccepted = resultOfExamination(examinationOfWork(task))?.outcome === 'accepted';
    if (!isAccepted && !waivedFor(task).some(({ rule }) => rule === NOT_ACCEPTED))
      yield `task "${data.task}" passes, though neither its examiner nor a person accepted the work`;
  },
};

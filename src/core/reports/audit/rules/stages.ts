import { dictGet } from '../../../base/dict.js';
import { checkDigest } from '../../../schema/values/check-definition.js';
import { findCouncilSession, RUN_SESSION } from '../../../state/model/council.js';
import { lastValidation, milestoneOf, missionNamed, unitsOf } from '../../../state/model/mission.js';
import type { State } from '../../../state/model/state.js';
import { evidenceKey } from '../../../state/model/trial.js';
import { allTasks, findTask } from '../../../state/selectors/tasks.js';
import type { Rules } from './rule.js';

const QUORUM = 3;
const GO_SCORE = 7;
/** The engine rounds its means at nine places. */
const ROUNDING = 1e-8;

function* unprovedOnHead(state: State): Generator<string> {
  const terms = { toolchain: state.scope.toolchain, timeoutSeconds: state.scope.settings.gateTimeoutSeconds };
  for (const command of new Set(allTasks(state).flatMap(({ definition }) => definition.proof ?? []))) {
    const key = evidenceKey(state.head.tree, checkDigest({ kind: 'proof', command }, terms));
    if (dictGet(state.evidence, key)?.result.status !== 'passed') yield command;
  }
}

/** No stage of an unattended run is skipped, and none passes with less than it requires. */
export const stageRules: Rules = {
  *'attempt.started'(before, { data }) {
    const { reshapedAt, personAskedAt } = before.workflows;
    const sitting = findCouncilSession(before, RUN_SESSION);
    const question = before.approvals.council;
    const hasGo = sitting?.tally?.decision === 'GO' && sitting.seq > reshapedAt;
    const isApproved = question?.ruling?.granted && personAskedAt > reshapedAt;
    const wasAskedFor = before.options.council || sitting || question;
    if (wasAskedFor && !hasGo && !isApproved) yield `task "${data.task}" starts before the council has said GO`;
  },

  *'council.decided'(before, { data }) {
    const sitting = findCouncilSession(before, data.sitting);
    if (!sitting || data.tally.decision !== 'GO') return;
    const votes = sitting.board.members.flatMap(({ id, weight }) => {
      const vote = sitting.votes.find(({ member }) => member === id);
      return vote && 'score' in vote ? [{ score: vote.score, weight }] : [];
    });
    const weights = votes.reduce((sum, { weight }) => sum + weight, 0);
    const mean = votes.reduce((sum, { score, weight }) => sum + score * (weight / weights), 0);
    if (votes.length < QUORUM || !(mean + ROUNDING >= GO_SCORE)) yield 'the council says GO, but its votes do not';
  },

  *'approval.granted'(before, { actor, data: { task, by, digest } }) {
    if (task === undefined || by !== 'council' || actor === by) return;
    const sitting = findCouncilSession(before, `task-${task}`);
    if (sitting?.tally?.decision !== 'GO' || sitting.referral?.digest !== digest) {
      yield `task "${task}" is cleared in the name of a council that did not say GO`;
    }
  },

  *'validation.finished'(before, { data }) {
    const milestone = milestoneOf(missionNamed(before, data.mission));
    const { opinions } = lastValidation(milestone);
    const hasSpoken = milestone.validators.every((name) => opinions.some(({ validator }) => validator === name));
    if (data.verdict === 'passed' && !(hasSpoken && opinions.every(({ verdict }) => verdict === 'pass'))) {
      yield `milestone "${milestone.id}" is validated, though not every validator passed it`;
    }
  },

  *'milestone.passed'(before, { data }) {
    const milestone = milestoneOf(missionNamed(before, data.mission));
    const verdicts = milestone.validations.map(({ verdict }) => verdict);
    // A rework may have a milestone judged again that had passed after its fixes.
    const vetoes = verdicts.slice(verdicts.lastIndexOf('passed') + 1);
    const isValid = data.unjudged === undefined ? verdicts.at(-1) === 'passed' : !vetoes.includes('rejected');
    if (!isValid) yield `milestone "${milestone.id}" passes without its validators' consent`;
    const open = unitsOf(milestone).find((id) => findTask(before, id)?.status !== 'DONE');
    if (open !== undefined) yield `milestone "${milestone.id}" passes, though its unit "${open}" is not DONE`;
  },

  *'publish.requested'(before, { data }) {
    if (data.tree !== before.head.tree) yield "what is published is not the run's final tree";
    const isConfirmed = before.options.confirmed || before.approvals.publish?.ruling?.granted;
    if (data.destination.target !== 'folder' && !isConfirmed) yield 'the course is published without consent';
  },

  *'run.finished'(before, { data }) {
    if (data.status !== 'DONE') return;
    const [mission] = [...before.workflows.openMissions, ...before.workflows.failedMissions];
    if (mission !== undefined) yield `the run is DONE, though the mission "${mission}" is not`;
    for (const command of unprovedOnHead(before))
      yield `the run is DONE without evidence of \`${command}\` on its final tree`;
  },
};

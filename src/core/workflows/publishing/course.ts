import type { BlobId, Rev } from '../../base/primitives.js';
import { showSpend } from '../../base/spend.js';
import { trieValues } from '../../base/trie.js';
import { branchOf } from '../../lifecycle/landing/commit.js';
import type { CouncilSession } from '../../state/model/council.js';
import { type Milestone, unitsOf } from '../../state/model/mission.js';
import type { ApprovalRecord, State } from '../../state/model/state.js';
import { inOrder } from '../../state/model/workflows.js';
import { finalTrial } from '../../state/selectors/clean-check.js';
import { type CheckReport, checkReports } from '../../state/selectors/evidence.js';
import { assertionsOf, fulfillerOf } from '../missions/coverage.js';
import { type StageStatus, stageStatuses } from '../stages/status.js';
import { type Lesson, lessonsOf, TOLD_IN_FULL } from './lessons.js';

/** All that the course says, as plain data. Long texts are still blobs. */
export interface Course {
  readonly runId: string;
  readonly title: string;
  readonly goal?: BlobId;
  readonly branch: string;
  readonly base: Rev;
  readonly result: Rev;
  readonly startedAt: string;
  /** The line of the journal that requested the course. It covers only earlier events. */
  readonly head: { readonly seq: number; readonly hash: string };
  readonly lessons: readonly Lesson[];
  readonly assertions: readonly { readonly id: string; readonly title: string; readonly unit?: string }[];
  readonly councilSessions: readonly CouncilSession[];
  readonly milestones: readonly Stage[];
  readonly gates: readonly StageStatus[];
  readonly rulings: readonly ApprovalRecord[];
  readonly finalChecks: readonly CheckReport[];
  /** Whether they ran in a fresh copy. */
  readonly isClean: boolean;
  readonly cost: { readonly calls: number; readonly spent: string; readonly cached: number; readonly saved: string };
}

/** A milestone. `after` is the index, among all the run's milestones, of the one that had to pass first. */
export interface Stage extends Pick<Milestone, 'id' | 'validations' | 'passed'> {
  readonly units: readonly string[];
  readonly after?: number;
}

function stagesOf(state: State): Stage[] {
  const stages: Stage[] = [];
  for (const mission of inOrder(state.workflows.missions)) {
    for (const [place, milestone] of mission.milestones.entries()) {
      const { id, validations, passed } = milestone;
      // Missions that ran side by side do not follow one another.
      const earlier = stages.findLastIndex((stage) => place > 0 || (stage.passed?.seq ?? 0) < mission.seq);
      stages.push({ id, validations, passed, units: unitsOf(milestone), after: earlier < 0 ? undefined : earlier });
    }
  }
  return stages;
}

export function courseOf(state: State, head: Course['head']): Course {
  const { spend, saved } = state;
  const final = finalTrial(state);
  return {
    runId: state.id,
    title: state.scope.title,
    goal: state.scope.files.goal?.blob,
    branch: branchOf(state),
    base: state.base,
    result: state.head,
    startedAt: state.startedAt,
    head,
    lessons: lessonsOf(state),
    assertions: assertionsOf(state).map(({ id, title }) => ({ id, title, unit: fulfillerOf(state, id) })),
    councilSessions: inOrder(state.workflows.councilSessions),
    milestones: stagesOf(state),
    gates: stageStatuses(state),
    rulings: trieValues(state.approvalLog).filter(({ seq }) => seq < head.seq),
    finalChecks: final ? checkReports(final).slice(0, TOLD_IN_FULL) : [],
    isClean: final?.clean === true,
    cost: { calls: spend.calls, spent: showSpend(spend), cached: saved.calls, saved: showSpend(saved) },
  };
}

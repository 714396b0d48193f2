import { showSpend } from '../../base/spend.js';
import { head, plural } from '../../base/text.js';
import { branchOf } from '../../lifecycle/landing/commit.js';
import type { State } from '../../state/model/state.js';
import type { TaskStatus } from '../../state/model/task.js';
import { finalTrial } from '../../state/selectors/clean-check.js';
import { justifiedIn } from '../../state/selectors/rulings.js';
import { type RunStatus, runStatus } from '../../state/selectors/run-status.js';
import { type Standing, standings } from '../../state/selectors/standing.js';
import { syncOf } from '../../state/selectors/sync.js';
import { allTasks } from '../../state/selectors/tasks.js';
import { trialAt } from '../../state/selectors/trials.js';
import { type StageStatus, stageStatuses } from '../../workflows/stages/status.js';
import type { Disclosure } from '../audit/disclosures.js';
import { baseStanding } from '../views/base-check.js';
import { type ExaminationReport, examinationReport } from '../views/examination.js';
import { taskReport } from '../views/report.js';
import { branchBase, tasksByPath } from './branch.js';
import { type Exceptions, unexaminedIn } from './caveats.js';
import { type CheckOutcome, outcomesOf } from './evidence.js';
import { type ChangedFile, type Concern, concernsIn, type Touch } from './files.js';
import { type Headline, headlineOf, isFinished } from './headline.js';

const ASKED_CHARS = 1000;

export interface TaskSummary {
  readonly id: string;
  readonly title: string;
  readonly status: TaskStatus;
  /** The start of its prompt, before any section. */
  readonly asked?: string;
  /** Why it is not DONE. */
  readonly reason?: string;
  readonly attempts: number;
  /** Its last, if it changed anything. */
  readonly commit?: string;
  readonly checks: readonly CheckOutcome[];
  readonly examination?: ExaminationReport;
}

export interface SummaryFile extends ChangedFile {
  /** Those whose commits changed it, the earliest first. */
  readonly tasks: readonly string[];
}

/** What a person needs to decide whether to merge a run. `summary` and `pr` write it, and the cockpit draws it. */
export interface Summary extends Exceptions {
  readonly run: {
    readonly id: string;
    readonly title: string;
    readonly status: RunStatus;
    readonly branch: string;
    /** `files` is the difference between these two. */
    readonly base: string;
    readonly commit: string;
    readonly tree: string;
  };
  readonly head: { readonly seq: number; readonly hash: string };
  readonly headline: Headline;
  readonly concerns: readonly Concern[];
  /** In the order in which they landed, and then the rest. */
  readonly tasks: readonly TaskSummary[];
  readonly files: readonly SummaryFile[];
  readonly finalChecks: { readonly inFreshCopy: boolean; readonly checks: readonly CheckOutcome[] };
  /** What failed on the untouched tree, if anything did. */
  readonly redBase?: string;
  /** The council, proofs and validators, where the run had them. */
  readonly gates: readonly StageStatus[];
  readonly cost: string;
}

/** What git says of the branch. */
export interface BranchFacts {
  readonly files: readonly ChangedFile[];
  /** By landed commit. */
  readonly touches: ReadonlyMap<string, readonly Touch[]>;
}

function taskSummary(state: State, standing: Standing): TaskSummary {
  const { id, title, status, reason, attempts } = taskReport(standing);
  const { landed, definition } = standing.task;
  const asked = syncOf(state, id) ? undefined : definition.prompt?.trim().split(/\n+## /)[0];
  return {
    id,
    title,
    status,
    asked: asked && asked !== title ? head(asked, ASKED_CHARS) : undefined,
    reason,
    attempts,
    commit: landed?.rev.commit === landed?.base.commit ? undefined : landed?.rev.commit,
    checks: outcomesOf(landed && trialAt(state, landed.trial), justifiedIn(landed?.examination)),
    examination: examinationReport(standing.task),
  };
}

export function summaryOf(state: State, disclosures: readonly Disclosure[], { files, touches }: BranchFacts): Summary {
  const { id, scope, last, spend } = state;
  const landedAt = ({ task }: Standing): number => task.landed?.seq ?? last.seq + 1;
  const tasks = tasksByPath(state, touches);
  const rulings = allTasks(state).flatMap(({ landed }) => justifiedIn(landed?.examination));
  const base = baseStanding(state);
  const final = finalTrial(state);
  return {
    run: {
      id,
      title: scope.title,
      status: runStatus(state),
      branch: branchOf(state),
      base: branchBase(state).commit,
      ...state.head,
    },
    head: { seq: last.seq, hash: last.hash },
    headline: headlineOf(state, disclosures),
    disclosures,
    unexamined: unexaminedIn(state),
    concerns: concernsIn(files),
    tasks: standings(state)
      .toSorted((a, b) => landedAt(a) - landedAt(b))
      .map((standing) => taskSummary(state, standing)),
    files: files.map((file) => ({ ...file, tasks: [...(tasks.get(file.path) ?? [])] })),
    finalChecks: {
      inFreshCopy: final?.clean === true,
      checks: outcomesOf(final, isFinished(state) ? rulings : undefined),
    },
    redBase: base?.status === 'known' || base?.status === 'failed' ? base.detail : undefined,
    gates: stageStatuses(state).filter(({ gate, status }) => !/scope|publish/.test(gate) && status !== 'skipped'),
    cost: spend.calls === 0 ? 'no agent calls' : `${showSpend(spend)}, in ${plural(spend.calls, 'agent call')}`,
  };
}

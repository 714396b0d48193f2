import { digestOf } from '../../base/digest.js';
import type { Spend } from '../../base/spend.js';
import { questionsOf } from '../../lifecycle/approvals/decide.js';
import { branchOf } from '../../lifecycle/landing/commit.js';
import type { Failure } from '../../schema/events/attempts.js';
import type { RunKind } from '../../schema/values/scope.js';
import type { State } from '../../state/model/state.js';
import type { Task, TaskStatus } from '../../state/model/task.js';
import { budgetStop, type RunStatus, runStatus } from '../../state/selectors/run-status.js';
import { type Standing, standings } from '../../state/selectors/standing.js';
import { type StageStatus, stageStatuses } from '../../workflows/stages/status.js';
import type { BaseStanding } from './base-check.js';
import { baseStanding } from './base-check.js';
import { type CleanStanding, cleanStanding } from './clean-check.js';
import type { ExaminationReport } from './examination.js';
import { examinationReport } from './examination.js';

/** `null` is unknown. A sum with `unknownCalls` is a lower bound. */
export interface SpendReport {
  readonly calls: number;
  readonly usd: number | null;
  readonly tokens: number | null;
  readonly unknownCalls: number;
  /** What those calls count as under a cap in dollars. */
  readonly estimatedUsd?: number;
}

export interface TaskReport {
  readonly id: string;
  readonly title: string;
  readonly status: TaskStatus;
  readonly attempts: number;
  readonly rank: number;
  readonly dependsOn: readonly string[];
  readonly spend: SpendReport;
  readonly durationMs?: number;
  readonly output?: string;
  /** Why it is FAILED, PARKED or reopened. */
  readonly reason?: string;
  /** Of its last attempt, until it is DONE. */
  readonly failure?: Failure;
  /** What landed. */
  readonly commit?: string;
  readonly tree?: string;
  readonly unverified?: Task['unverified'];
  readonly notes?: readonly string[];
  readonly examination?: ExaminationReport;
}

export interface BaseMoved {
  readonly branch: string;
  readonly commits: number;
}

/** The public state of a run: what `--json` prints. Later versions may add fields, but not remove any. */
export interface RunReport {
  readonly run: {
    readonly id: string;
    readonly kind: RunKind;
    readonly title: string;
    readonly status: RunStatus;
    /** Why it ended, halted or waits. */
    readonly reason?: string;
    readonly branch: string;
    readonly base: string;
    readonly commit: string;
    readonly tree: string;
    readonly startedAt: string;
    readonly updatedAt: string;
    readonly parent?: { readonly id: string; readonly seq: number };
  };
  readonly head: { readonly seq: number; readonly hash: string };
  readonly stateHash: string;
  readonly tasks: readonly TaskReport[];
  /** In the order in which a run passes them. Empty for `execute`. */
  readonly gates: readonly StageStatus[];
  /** The check of the untouched tree, in an unattended run. */
  readonly baseCheck?: BaseStanding;
  /** The check of the final tree in a fresh copy, once the run has got that far. */
  readonly cleanCheck?: CleanStanding;
  /** Set by `status`, which asks git, if the branch that the run began on has commits that the run's branch lacks. */
  readonly baseMoved?: BaseMoved;
  /** What waits for a person. `id` is what `approve --task-id` takes. */
  readonly approvals: readonly { readonly id: string; readonly kind: string; readonly reason: string }[];
  readonly spend: SpendReport;
  /** What the cache saved. */
  readonly saved: SpendReport;
}

function spendReport({ calls, usd, tokens, callsWithoutCost, callsWithoutTokens, estimatedUsd }: Spend): SpendReport {
  const known = (sum: number, unknown: number): number | null => (calls > 0 && unknown === calls ? null : sum);
  return {
    calls,
    usd: known(usd, callsWithoutCost),
    tokens: known(tokens, callsWithoutTokens),
    unknownCalls: callsWithoutCost,
    ...(estimatedUsd === undefined ? {} : { estimatedUsd }),
  };
}

export function taskReport({ task, rank, status }: Standing): TaskReport {
  const { id, title, dependsOn } = task.definition;
  const isDone = status === 'DONE';
  return {
    id,
    title,
    status,
    attempts: task.attempts,
    rank,
    dependsOn,
    spend: spendReport(task.spend),
    durationMs: task.durationMs,
    output: task.output,
    reason:
      status === 'PARKED'
        ? task.approval?.reason
        : status === 'FAILED'
          ? task.error
          : task.reopened && `reopened: ${task.reopened.reason}`,
    failure: isDone ? undefined : task.verdict?.failure,
    commit: task.landed?.rev.commit,
    tree: task.landed?.rev.tree,
    unverified: task.unverified,
    notes: isDone && task.landed ? task.verdict?.notes : undefined,
    examination: examinationReport(task),
  };
}

export function runReport(state: State): RunReport {
  const tasks = standings(state).map(taskReport);
  const status = runStatus(state);
  const open = questionsOf(state).filter(({ rejected }) => !rejected);
  return {
    run: {
      id: state.id,
      kind: state.kind,
      title: state.scope.title,
      status,
      reason: state.outcome?.reason ?? state.halt?.message ?? (status === 'WAITING' ? budgetStop(state) : undefined),
      branch: branchOf(state),
      base: state.base.commit,
      commit: state.head.commit,
      tree: state.head.tree,
      startedAt: state.startedAt,
      updatedAt: state.last.at,
      parent: state.parent,
    },
    head: { seq: state.last.seq, hash: state.last.hash },
    // Covers only a few fixed facts, so that it stays the same for a journal in every later version.
    stateHash: digestOf([
      state.id,
      status,
      state.head.tree,
      tasks.map((task) => [task.id, task.status, task.attempts, task.tree ?? null]),
    ]),
    tasks,
    gates: stageStatuses(state),
    baseCheck: baseStanding(state),
    cleanCheck: cleanStanding(state),
    approvals: open.map(({ subject, approval }) => ({ id: subject, kind: approval.kind, reason: approval.reason })),
    spend: spendReport(state.spend),
    saved: spendReport(state.saved),
  };
}

/** For a DAG that has no run yet, from the report of the state that its run would begin in. */
export function unstartedReport(report: RunReport): object {
  const run = { id: null, status: 'NOT_STARTED', branch: null, title: report.run.title };
  return { ...report, run, head: { seq: 0, hash: '' } };
}

// What to do next, worded once for the terminal, the cockpit and MCP. Three spaces separate a command from its remark.

import { shortId } from '../../base/text.js';
import { questionsOf } from '../../lifecycle/approvals/decide.js';
import { routeOf } from '../../schema/values/route.js';
import { executeCommand } from '../../schema/values/scope.js';
import { lackedQuorum } from '../../state/model/council.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { currentCouncilSession } from '../../state/selectors/council-hold.js';
import { awaitsCleanCheck, budgetStop } from '../../state/selectors/run-status.js';
import { taskById } from '../../state/selectors/tasks.js';
import type { RunReport } from './report.js';

const SHOWN_DECISIONS = 5;

/** How the reader acts: by typing commands, or by calling tools. */
export interface Means {
  readonly next: string;
  complete(task: string): string;
  /** `command` is what the person would type. */
  askPerson(command: string): string;
}

const terminal = (state: State): Means => ({
  next: `${executeCommand(state)} --next`,
  complete: (task) => `${executeCommand(state)} --complete ${task}`,
  askPerson: (command) => `a person decides: ${command}`,
});

const resume = (run: string): string => `alembic run --resume ${run}`;
const approve = (run: string, subject: string): string => `alembic approve ${run} --task-id ${subject}   (or reject)`;
const raiseBudget = (run: string): string => `${resume(run)} --budget-usd N   (or --budget-tokens)`;

export const resumeWithTaskBudget = (run: string): string => `${resume(run)} --task-budget-usd N`;
const raiseTaskBudget = (run: string): string => `${resumeWithTaskBudget(run)}   (or --task-budget-tokens)`;

function mend(state: State): string {
  const { id, kind } = state;
  if (kind === 'dag') return `alembic amend ${id}   (after editing the tasks or the config), then ${resume(id)}`;
  if (kind === 'forge') return `${resume(id)}   (tries the failed step again)`;
  return `${resume(id)}   (tries the failed calls again; an edited plan is a new run, with a warm cache)`;
}

function stepsInEditor(state: State, { run, tasks }: RunReport): string[] {
  if (awaitsCleanCheck(state)) return [`${terminal(state).next}   (finishes the clean check)`];
  const failed = tasks.find(({ id, status }) => status === 'FAILED' && !taskById(state, id).approval);
  return [
    ...(failed ? [`${terminal(state).complete(failed.id)}   (after fixing it; or --reset ${failed.id})`] : []),
    ...(run.status === 'RUNNING' ? [terminal(state).next] : []),
  ];
}

function stepsAfterFailure(state: State): string[] {
  const wasRejected = questionsOf(state).some(({ rejected }) => rejected);
  const propose = `alembic propose ${state.id}   (puts what was rejected up for a decision)`;
  const sitting = currentCouncilSession(state);
  const again = sitting && lackedQuorum(sitting) ? [`${resume(state.id)}   (has the council sit again)`] : [];
  return [`alembic log ${state.id}`, ...again, wasRejected ? propose : mend(state)];
}

/** For the run as a whole. `isDriven` says whether a process is driving it now. */
export function nextSteps(state: State, report: RunReport, isDriven: boolean): string[] {
  const { run, approvals } = report;
  const decisions = approvals
    .filter(({ kind }) => kind !== 'budget')
    .slice(0, SHOWN_DECISIONS)
    .map(({ id }) => approve(run.id, id));
  if (run.status === 'CANCELLED') return [];
  if (run.kind === 'check') return decisions;
  if (run.kind === 'execute') return [...decisions, ...stepsInEditor(state, report)];

  if (run.status === 'DONE' && report.baseMoved) return [`alembic sync ${run.id}`];
  if (run.status === 'DONE') return run.commit === run.base ? [] : [`git merge ${run.branch}`];
  if (run.status === 'FAILED') return stepsAfterFailure(state);
  if (isDriven) return [...decisions, `alembic log ${run.id} --follow`];
  if (budgetStop(state)) return [...decisions, raiseBudget(run.id)];
  return [...decisions, approvals.some(({ kind }) => kind === 'budget') ? raiseTaskBudget(run.id) : resume(run.id)];
}

export function nextLines(state: State, report: RunReport, isDriven = false): string[] {
  return nextSteps(state, report, isDriven).map((step) => `next: ${step}`);
}

function stepInEditor(state: State, task: Task, means: Means): string {
  const { definition, status, verdict, waitingFor, split } = task;
  const complete = means.complete(definition.id);
  if (status === 'DONE' || waitingFor > 0) return means.next;
  if (split) return complete;
  if (!verdict?.failure) return `do the task, then: ${complete}`;
  if (verdict.failure.cause === 'baseline-missing') {
    const orElse = 'if no test can show it, a person sets "failToPass: false" in the DAG and runs alembic amend';
    return `add a test that fails without the change, then: ${complete}   (${orElse})`;
  }
  if (verdict.action === 'FRESH_START')
    return `undo your changes (git diff ${shortId(state.head.commit)}), take another approach, then: ${complete}`;
  if (verdict.action === 'REPLAN')
    return `split it: add smaller tasks with "parent: ${definition.id}" to the DAG, then: ${means.next}`;
  return `fix the cause, then: ${complete}`;
}

/** For one task. `undefined` if there is nothing to do for it. */
export function stepForTask(state: State, task: Task, means = terminal(state)): string | undefined {
  const { id: run, kind, outcome, halt } = state;
  const { definition, status, approval } = task;
  if (outcome?.status === 'CANCELLED') return undefined;
  if (approval && status === 'FAILED') return means.askPerson(`alembic propose ${run} --task-id ${definition.id}`);
  if (approval?.kind === 'budget') return raiseTaskBudget(run);
  if (approval) return means.askPerson(approve(run, definition.id));
  if (routeOf({ kind }).drivenBy === 'caller') return kind === 'execute' ? stepInEditor(state, task, means) : undefined;

  if (status === 'FAILED') return mend(state);
  if (status === 'DONE' || task.waitingFor > 0) return undefined;
  if (budgetStop(state)) return raiseBudget(run);
  return halt && resume(run);
}

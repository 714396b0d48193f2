import { questionsOf } from '../../core/approvals/decide.js';
import { worksInPlace } from '../../core/scope/scope.js';
import type { State } from '../../core/state.js';
import { taskById } from '../../core/tasks/select.js';
import type { RunReport } from '../../core/views/report.js';

function stepsAfterFailure(state: State, resume: string): string[] {
  const { id, kind } = state;
  const rejected = questionsOf(state).some((question) => question.rejected);
  const mend =
    kind === 'plan'
      ? `${resume}   (tries the failed calls again; an edited plan is a new run, with a warm cache)`
      : `alembic amend ${id}   (after editing the tasks or the config), then ${resume}`;
  return [`alembic log ${id}`, rejected ? `alembic propose ${id}   (puts what was rejected up for a decision)` : mend];
}

/** `isDriven` says whether a process is driving the run now. */
export function nextSteps(state: State, { run, approvals, tasks }: RunReport, isDriven: boolean): string[] {
  const decisions = approvals
    .slice(0, 5)
    .flatMap(({ id, kind }) => (kind === 'budget' ? [] : [`alembic approve ${run.id} --task-id ${id}   (or reject)`]));
  if (run.status === 'CANCELLED') return [];
  if (worksInPlace(run.kind)) {
    const failed = tasks.find((task) => task.status === 'FAILED' && !taskById(state, task.id).approval);
    const retry = failed
      ? [`alembic execute --complete ${failed.id}   (after fixing it; or --reset ${failed.id})`]
      : [];
    return [...decisions, ...retry, ...(run.status === 'RUNNING' ? ['alembic execute --next'] : [])];
  }
  const resume = `alembic run --resume ${run.id}`;
  if (run.status === 'DONE') return run.commit === run.base ? [] : [`git merge ${run.branch}`];
  if (run.status === 'FAILED') return stepsAfterFailure(state, resume);
  if (isDriven) return [...decisions, `alembic log ${run.id} --follow`];
  const runBudget = run.status === 'WAITING' && run.reason ? ' --budget-usd N   (or --budget-tokens)' : '';
  const taskBudget = approvals.some(({ kind }) => kind === 'budget')
    ? ' --task-budget-usd N   (or --task-budget-tokens)'
    : '';
  return [...decisions, `${resume}${runBudget || taskBudget}`];
}

export function nextLines(state: State, report: RunReport, isDriven = false): string[] {
  return nextSteps(state, report, isDriven).map((step) => `next: ${step}`);
}

import { showSpend } from '../../core/base/spend.js';
import { oneLine, plural } from '../../core/base/text.js';
import { baseStanding } from '../../core/reports/views/base-check.js';
import { showStatus } from '../../core/reports/views/canvas.js';
import { nextLines } from '../../core/reports/views/next-steps.js';
import type { BaseMoved, RunReport, TaskReport } from '../../core/reports/views/report.js';
import type { Failure } from '../../core/schema/events/attempts.js';
import { describeFinding } from '../../core/schema/values/check-result.js';
import { STEPS } from '../../core/schema/values/forge-answers.js';
import { routeOf } from '../../core/schema/values/route.js';
import { isAnswered } from '../../core/state/model/forge.js';
import type { State } from '../../core/state/model/state.js';
import { taskById } from '../../core/state/selectors/tasks.js';
import { waitsOf } from '../../core/state/selectors/waits.js';
import type { Blobs } from '../../effects/store/journal/blobs.js';
import type { Cli } from '../context/cli.js';
import { indent, table } from './table.js';

export function paintStatus({ paint }: Cli, status: string): string {
  if (status.startsWith('DONE')) return status === 'DONE' ? paint.green(status) : paint.yellow(status);
  if (['FAILED', 'HALTED', 'CANCELLED'].includes(status)) return paint.red(status);
  return ['PARKED', 'WAITING'].includes(status) ? paint.yellow(status) : status;
}

export function countStatuses(tasks: readonly TaskReport[]): string {
  if (tasks.length === 0) return 'no task has been declared';
  const counts = new Map<string, number>([['DONE', 0]]);
  for (const { status } of tasks) counts.set(status, (counts.get(status) ?? 0) + 1);
  const [[, done] = [], ...others] = counts;
  return [`${done} of ${tasks.length} tasks DONE`, ...others.map(([status, count]) => `${count} ${status}`)].join(', ');
}

export function renderTasks(cli: Cli, state: State, tasks: readonly TaskReport[]): string {
  const hasSpend = tasks.some((task) => task.spend.usd || task.spend.tokens);
  // The line on the base check gives a known failure in full.
  const base = baseStanding(state)?.detail;
  const rows = tasks.map((task) => {
    const notes = task.notes?.map((note) => (base?.includes(note) ? 'a known failure' : note));
    const remark = task.reason ?? notes?.join('; ');
    const about = [
      task.title === task.id ? '' : oneLine(task.title, 60),
      remark ? cli.paint.dim(`(${oneLine(remark, 160)})`) : '',
    ];
    const spend = hasSpend ? [task.spend.calls > 0 ? showSpend(taskById(state, task.id).spend) : '-'] : [];
    return [
      task.id,
      paintStatus(cli, showStatus(task)),
      String(task.attempts),
      ...spend,
      about.filter(Boolean).join(' '),
    ];
  });
  return table([['TASK', 'STATUS', 'ATTEMPTS', ...(hasSpend ? ['SPEND'] : []), ''], ...rows]);
}

const STAGE_COLOURS = { passed: 'green', failed: 'red', waiting: 'yellow', pending: 'dim', skipped: 'dim' } as const;

function renderStages({ paint }: Cli, { gates }: RunReport): string[] {
  const rows = gates.map(({ gate, status, detail }) => [
    gate,
    paint[STAGE_COLOURS[status]](status),
    oneLine(detail, 400),
  ]);
  return rows.length > 0 ? [table([['GATE', 'STATUS', ''], ...rows]), ''] : [];
}

function renderBaseCheck({ baseCheck }: RunReport): string[] {
  return baseCheck && baseCheck.status !== 'passed' ? [`base check: ${oneLine(baseCheck.detail, 400)}`] : [];
}

export function renderCleanCheck({ cleanCheck }: RunReport): string[] {
  return cleanCheck ? [`clean check ${cleanCheck.status}: ${oneLine(cleanCheck.detail, 400)}`] : [];
}

export function renderFailure(failure: Failure, blobs: Pick<Blobs, 'path'>): string {
  const findings = (failure.findings ?? []).map((finding) => `- ${describeFinding(finding)}`);
  const isInSummary = findings.length === 1 && findings[0] === `- ${failure.summary}`;
  const details = [...(isInSummary ? [] : findings), failure.output ?? ''].filter(Boolean).map(indent);
  const log = failure.log && failure.output ? [`full log: ${blobs.path(failure.log)}`] : [];
  return [`${failure.check}: ${failure.summary}`, ...details, ...log].join('\n');
}

export function renderSpend({ spend, saved }: State): string[] {
  if (spend.calls + saved.calls === 0) return [];
  const cache = saved.calls > 0 ? `; the cache answered ${saved.calls} more and saved ${showSpend(saved)}` : '';
  return [`agent calls: ${spend.calls}, ${showSpend(spend)}${cache}`];
}

function progressOf({ kind, forge }: State, { tasks }: RunReport): string {
  if (kind !== 'forge') return countStatuses(tasks);
  return `${STEPS.filter((step) => isAnswered(forge, step)).length} of ${STEPS.length} steps`;
}

function resultOf({ kind, scope }: State, { run }: RunReport): string[] {
  if (scope.forge) return [`scope: ${scope.forge.out}`];
  return routeOf({ kind }).drivenBy === 'caller' ? [] : [`branch: ${run.branch}`];
}

export function describeMove({ branch, commits }: BaseMoved): string {
  return `${branch} has moved: it has ${plural(commits, 'commit')} that the run's branch was not checked with`;
}

export function renderStatus(
  cli: Cli,
  state: State,
  report: RunReport,
  isDriven = false,
  tasks = report.tasks,
): string {
  const { run } = report;
  const isAbandoned = run.status === 'RUNNING' && !isDriven && routeOf(run).drivenBy === 'engine';
  const lines = [
    ...(tasks.length > 0 ? [renderTasks(cli, state, tasks), ''] : []),
    ...renderStages(cli, report),
    ...renderBaseCheck(report),
    ...renderCleanCheck(report),
    `run ${run.id} ${paintStatus(cli, run.status)}${isAbandoned ? ', but no process is driving it' : ''}: ${progressOf(state, report)}`,
    ...(run.reason && run.status !== 'DONE' ? [run.reason] : []),
    ...(state.halt ? [`hint: ${state.halt.hint}`] : []),
    ...waitsOf(state, Date.now()),
    ...resultOf(state, report),
    ...(report.baseMoved ? [describeMove(report.baseMoved)] : []),
    ...renderSpend(state),
    ...nextLines(state, report, isDriven),
  ];
  return lines.join('\n');
}

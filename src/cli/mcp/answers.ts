import type { CallToolResult } from '@modelcontextprotocol/server';
import { type Means, stepForTask } from '../../core/reports/views/next-steps.js';
import { taskReport } from '../../core/reports/views/report.js';
import type { Task } from '../../core/state/model/task.js';
import { checkReports, lastTrialOf } from '../../core/state/selectors/evidence.js';
import { standings } from '../../core/state/selectors/standing.js';
import { objectionsTo } from '../../effects/actions/execute/next.js';
import type { Run } from '../../effects/store/runs/run.js';
import { haltFrom } from '../../effects/system/refused.js';
import type { Cli } from '../context/cli.js';
import { renderTrial, verdictJson } from '../render/attempt.js';
import { renderFailure } from '../render/status.js';

/** Some clients show the model only the text, and some only the document, so both must be complete. */
export function answer(document: object, lines: readonly (string | undefined)[], isError = false): CallToolResult {
  const text = lines.filter(Boolean).join('\n');
  return { content: [{ type: 'text', text }], structuredContent: { ...document }, isError };
}

export function refusal(cause: unknown): CallToolResult {
  const error = haltFrom(cause);
  return answer({ error }, [`error: ${error.message}`, `hint: ${error.hint}`], true);
}

const TOOLS: Means = {
  next: 'call `next`',
  complete: () => 'call `complete`',
  askPerson: () => 'a person must decide: tell the user, and leave this task alone',
};

/** A task's status, and the checks that support it. */
export async function evidenceOf(cli: Cli, run: Run, task: Task): Promise<CallToolResult> {
  const { verdict, definition, status } = task;
  const trial = lastTrialOf(run.state, task);
  const report = standings(run.state)
    .filter((standing) => standing.task.slot === task.slot)
    .map(taskReport)[0];
  const next = stepForTask(run.state, task, TOOLS);
  const checks = trial ? checkReports(trial) : [];
  const objections = await objectionsTo(run, task);
  return answer({ task: report, verdict: verdict && verdictJson(verdict), checks, objections, next }, [
    trial ? `tree ${trial.subject.tree}\n${renderTrial(cli, trial, task)}` : 'no check has run yet',
    report?.failure && renderFailure(report.failure, run.blobs),
    objections,
    ...(verdict?.notes ?? []).map((note) => `note: ${note}`),
    `${definition.id}: ${report?.status ?? status}${report?.reason ? ` (${report.reason})` : ''}`,
    next && `next: ${next}`,
  ]);
}

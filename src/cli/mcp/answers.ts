import type { CallToolResult } from '@modelcontextprotocol/server';
import { standings } from '../../core/tasks/standing.js';
import type { Task } from '../../core/tasks/state.js';
import { checkReports, lastTrialOf } from '../../core/views/evidence.js';
import { type Means, stepForTask } from '../../core/views/next-steps.js';
import { taskReport } from '../../core/views/report.js';
import { haltFrom } from '../../effects/refused.js';
import type { Run } from '../../effects/runs/run.js';
import type { Cli } from '../cli.js';
import { renderTrial, verdictJson } from '../render/attempt.js';
import { renderFailure } from '../render/status.js';

/** Some clients show a model only the text, and some only the document, so each says all of it. */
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

/** How a task stands, and the checks that this rests on. */
export function evidenceOf(cli: Cli, run: Run, task: Task): CallToolResult {
  const { verdict, definition, status } = task;
  const trial = lastTrialOf(run.state, task);
  const report = standings(run.state)
    .filter((standing) => standing.task.slot === task.slot)
    .map(taskReport)[0];
  const next = stepForTask(run.state, task, TOOLS);
  const checks = trial ? checkReports(trial) : [];
  return answer({ task: report, verdict: verdict && verdictJson(verdict), checks, next }, [
    trial ? `tree ${trial.subject.tree}\n${renderTrial(cli, trial)}` : 'no check has run yet',
    report?.failure && renderFailure(report.failure, run.blobs),
    ...(verdict?.notes ?? []).map((note) => `note: ${note}`),
    `${definition.id}: ${report?.status ?? status}${report?.reason ? ` (${report.reason})` : ''}`,
    next && `next: ${next}`,
  ]);
}

import type { CallToolResult } from '@modelcontextprotocol/server';
import { reopenedByCleanCheck } from '../../core/reports/views/clean-check.js';
import { runReport, unstartedReport } from '../../core/reports/views/report.js';
import { awaitsCleanCheck } from '../../core/state/selectors/run-status.js';
import { namedTask } from '../../core/state/selectors/tasks.js';
import {
  type Completion,
  completeTask,
  completionFault,
  finishCleanCheck,
  requireCleanVerdict,
} from '../../effects/actions/execute/complete.js';
import { nextAssignments } from '../../effects/actions/execute/next.js';
import { type Opening, openSession, peekSession, type Session } from '../../effects/actions/execute/session.js';
import { withNotifications } from '../../effects/actions/runs/notify.js';
import type { Project } from '../../effects/store/project/project.js';
import { submitCommand } from '../../effects/store/runs/run.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { Refused, refusedFor, unlessRefused } from '../../effects/system/refused.js';
import type { Cli } from '../context/cli.js';
import { countStatuses, renderStatus, renderTasks } from '../render/status.js';
import { answer, evidenceOf } from './answers.js';
import type { LongCalls } from './long-calls.js';

/** The DAG that a server works on. Every call reads its run afresh, as the CLI may be used in between. */
export interface ToolContext {
  readonly cli: Cli;
  readonly project: Project;
  readonly dag: string | undefined;
  readonly longCalls: LongCalls;
}

async function inSession(
  { cli, project, dag }: ToolContext,
  opening: Opening,
  use: (session: Session) => Promise<CallToolResult>,
): Promise<CallToolResult> {
  const session = await openSession(project, dag, opening);
  const edits = (session.drift?.edits ?? []).map((edit) => `not in effect until the user runs alembic amend: ${edit}`);
  const warnings = [...session.warnings, ...edits];
  const result = await withNotifications(session.run, cli, () => use(session)).finally(() => session.run.close());
  if (warnings.length === 0) return result;
  return {
    ...result,
    content: [...result.content, { type: 'text', text: warnings.map((text) => `warning: ${text}`).join('\n') }],
    structuredContent: Object.assign({ warnings }, result.structuredContent),
  };
}

export function next(toolContext: ToolContext, cancelled: AbortSignal): Promise<CallToolResult> {
  return inSession(toolContext, {}, async ({ run }) => {
    await finishCleanCheck(run, { signal: AbortSignal.any([cancelled, toolContext.cli.signal]) });
    requireCleanVerdict(run);
    const tasks = await nextAssignments(run, false);
    const report = writeViews(run);
    const prompts = tasks.map(({ prompt }) => prompt).join('\n---\n\n');
    const summary = countStatuses(report.tasks);
    return answer({ tasks, run: report.run, summary, approvals: report.approvals }, [
      prompts || `No task is ready.\n${renderStatus(toolContext.cli, run.state, report)}`,
    ]);
  });
}

export function complete(
  toolContext: ToolContext,
  input: { id: string; output?: string; noBehaviourChange?: string },
  cancelled: AbortSignal,
  report: (message: string) => void,
): Promise<CallToolResult> {
  const { id: task, output = '', noBehaviourChange } = input;
  const overrides = noBehaviourChange === undefined ? {} : { noBehaviourChange };
  const opening: Opening = { completes: task, precheck: (state) => completionFault(state, { task, overrides }) };
  return inSession(toolContext, opening, async ({ run, drift }) => {
    const completion: Completion = { task, output, overrides, drifted: drift?.files ?? [] };
    const signal = AbortSignal.any([cancelled, toolContext.cli.signal]);
    const { seq } = run.state.last;
    const { toFill } = await completeTask(run, completion, { signal, onActivity: ({ text }) => report(text) });
    writeViews(run);
    if (toFill) {
      const next = 'do the task in each of these folders, each in another way, then call `complete` again';
      return answer({ worktrees: toFill, next }, [next, ...toFill]);
    }
    requireCleanVerdict(run);
    const after = reopenedByCleanCheck(run.state, seq) ?? unlessRefused(namedTask(run.state, task));
    if (after.attempt || awaitsCleanCheck(run.state))
      throw new Refused('environment', 'interrupted: nothing was decided', 'call `complete` again');
    if (after.voided) throw refusedFor(after.voided);
    return { ...(await evidenceOf(toolContext.cli, run, after)), isError: after.status !== 'DONE' };
  });
}

export function giveUp(
  toolContext: ToolContext,
  type: 'fail' | 'block',
  task: string,
  reason: string,
): Promise<CallToolResult> {
  return inSession(toolContext, { precheck: (state) => namedTask(state, task) }, async ({ run }) => {
    await submitCommand(run, { type, data: { task, reason } });
    const { tasks } = writeViews(run);
    const after = tasks.find(({ id }) => id === task.normalize());
    return answer({ task: after }, [`${after?.id}: ${after?.status}; ${countStatuses(tasks)}`]);
  });
}

export async function status({ cli, project, dag }: ToolContext): Promise<CallToolResult> {
  const { run, state } = await peekSession(project, dag);
  run?.close();
  const report = runReport(state);
  if (run) return answer(report, [renderStatus(cli, state, report)]);
  return answer(unstartedReport(report), [renderTasks(cli, state, report.tasks), 'not started: call `next`']);
}

export async function evidence({ cli, project, dag }: ToolContext, task: string): Promise<CallToolResult> {
  const { run } = await peekSession(project, dag);
  if (!run) throw new Refused('refused', 'the DAG has no run yet, so nothing was checked', 'call `next`');
  run.close();
  return evidenceOf(cli, run, unlessRefused(namedTask(run.state, task)));
}

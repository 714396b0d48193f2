import { relative } from 'node:path';
import { plural } from '../../core/base/text.js';
import { checkFailure } from '../../core/lifecycle/attempts/failure.js';
import { haltFor } from '../../core/lifecycle/pending/halt.js';
import { showStatus } from '../../core/reports/views/canvas.js';
import { reopenedByCleanCheck } from '../../core/reports/views/clean-check.js';
import { stepForTask } from '../../core/reports/views/next-steps.js';
import { executeCommand } from '../../core/schema/values/scope.js';
import { checkReports, lastTrialOf } from '../../core/state/selectors/evidence.js';
import { awaitsCleanCheck } from '../../core/state/selectors/run-status.js';
import { taskById } from '../../core/state/selectors/tasks.js';
import {
  type Completion,
  completeTask,
  freezeBaseline,
  requireCleanVerdict,
} from '../../effects/actions/execute/complete.js';
import { objectionsTo } from '../../effects/actions/execute/next.js';
import type { Run } from '../../effects/store/runs/run.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { Refused, refusedFor } from '../../effects/system/refused.js';
import type { Cli } from '../context/cli.js';
import { EXIT, EXIT_BY_REFUSAL, exitOfAttempt } from '../context/exit-codes.js';
import { renderTrial, verdictJson } from '../render/attempt.js';
import { countStatuses, paintStatus, renderCleanCheck, renderFailure } from '../render/status.js';

export async function complete(cli: Cli, run: Run, completion: Completion, printVerdict: boolean): Promise<void> {
  const onActivity = cli.screen.isTTY
    ? ({ text }: { text: string }) => cli.say(cli.paint.dim(`  … ${text}`))
    : undefined;
  const { seq } = run.state.last;
  const { toFill } = await completeTask(run, completion, { signal: cli.signal, onActivity });
  const report = writeViews(run);
  const task = taskById(run.state, completion.task.normalize());
  const { id } = task.definition;
  if (toFill) {
    const again = `${executeCommand(run.state)} --complete ${id} --best-of ${toFill.length}`;
    cli.print({ ...report, worktrees: toFill }, () =>
      [`Do ${id} in each of these, each in another way:`, ...toFill, `next: ${again}`].join('\n'),
    );
    return cli.exitWith(EXIT.waiting);
  }
  requireCleanVerdict(run);
  if (task.attempt || awaitsCleanCheck(run.state)) {
    const undecided = task.attempt ? 'nothing was decided' : 'the clean check has not finished';
    cli.print(report, () => `interrupted: ${undecided}\nnext: ${executeCommand(run.state)} --complete ${id}`);
    return cli.exitWith(EXIT.interrupted);
  }
  if (task.voided) throw refusedFor(task.voided);

  // If the clean check has reopened a task, its verdict is the one to report.
  const reopened = reopenedByCleanCheck(run.state, seq);
  const judged = reopened ?? task;
  const trial = lastTrialOf(run.state, judged);
  const { verdict } = judged;
  const objections = await objectionsTo(run, judged);
  const document = {
    ...report,
    objections,
    task: report.tasks.find((other) => other.id === id),
    verdict: verdict && verdictJson(verdict),
    checks: trial ? checkReports(trial) : [],
  };
  const text = (): string =>
    [
      trial && renderTrial(cli, trial, judged),
      verdict?.failure &&
        renderFailure(verdict.failure, { path: (blob) => relative(cli.project.cwd, run.blobs.path(blob)) }),
      objections,
      ...(verdict?.notes ?? []).map((note) => `note: ${note}`),
      verdict?.failure && `verdict: ${verdict.action}, ${verdict.reason}`,
      ...(reopened || report.run.status === 'DONE' ? renderCleanCheck(report) : []),
      `${id}: ${paintStatus(cli, showStatus(task))}; ${countStatuses(report.tasks)}`,
      report.run.status === 'DONE' ? undefined : `next: ${stepForTask(run.state, judged)}`,
    ]
      .filter(Boolean)
      .join('\n');
  cli.print(document, text);
  if (printVerdict && !cli.json) cli.write(JSON.stringify(document.verdict));
  return cli.exitWith(exitOfAttempt(judged));
}

export async function baseline(cli: Cli, run: Run, id: string): Promise<void> {
  const judgement = await freezeBaseline(run, id, { signal: cli.signal });
  cli.signal.throwIfAborted();
  if (judgement.is === 'pending')
    throw new Refused('environment', 'the tests could not be run', `\`alembic log ${run.state.id}\` says why`);
  if (judgement.is === 'errored') {
    throw refusedFor(haltFor(judgement.result));
  }
  const report = writeViews(run);
  if ('result' in judgement) {
    const failure = checkFailure(id, judgement.check, judgement.result);
    cli.print({ ...report, failure }, () => renderFailure(failure, run.blobs));
    return cli.exitWith(failure.cause === 'baseline-missing' ? EXIT_BY_REFUSAL[failure.cause] : EXIT.failed);
  }
  const tests = taskById(run.state, id.normalize()).baseline?.tests ?? [];
  const names = tests.map(({ file, name }) => `  ${file ? `${file} › ` : ''}${name}`);
  return cli.print({ ...report, baseline: tests }, () =>
    [`${id}: froze ${plural(tests.length, 'red test')}`, ...names].join('\n'),
  );
}

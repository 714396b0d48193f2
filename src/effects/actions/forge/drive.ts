import { openQuestions } from '../../../core/state/model/forge.js';
import { isStopped } from '../../../core/state/selectors/run-status.js';
import { waitsOf } from '../../../core/state/selectors/waits.js';
import { driveHere } from '../../runtime/driver/local.js';
import { type Run, submitCommand } from '../../store/runs/run.js';
import { asDriver, type Resumption } from '../runs/drive.js';
import { fillScaffold } from './scaffold.js';

export interface ForgeDriveRequest {
  readonly resumption?: Resumption;
  readonly signal: AbortSignal;
  onWait(reason: string): void;
  /** Returns `undefined` if there is nobody to ask. The remaining assumptions then stand. */
  ask(question: string, assumption: string): Promise<string | undefined>;
}

export function driveForgeRun(run: Run, request: ForgeDriveRequest): Promise<void> {
  return asDriver(run, async () => {
    const { resumption } = request;
    run.refresh();
    if (resumption) {
      // Whether agents do the steps was settled at the start.
      const options = { ...resumption.options, offline: run.state.options.offline };
      await submitCommand(run, { type: 'resume', data: { ...resumption, options } });
    }
    await runSteps(run, request);
  });
}

async function runSteps(run: Run, request: ForgeDriveRequest): Promise<void> {
  const { signal } = request;
  if (isStopped(run.state)) return;
  if (run.state.options.offline) return fillScaffold(run);
  for (const wait of waitsOf(run.state, Date.now())) request.onWait(wait);
  await driveHere(run, { signal });
  if (signal.aborted || isStopped(run.state) || openQuestions(run.state.forge).length === 0) return;
  await askOpenQuestions(run, request);
  await driveHere(run, { signal });
}

async function askOpenQuestions(run: Run, { ask }: ForgeDriveRequest): Promise<void> {
  const replies: string[] = [];
  for (const { question, assumption } of openQuestions(run.state.forge)) {
    const reply = await ask(question, assumption);
    if (reply === undefined) break;
    replies.push(reply);
  }
  await submitCommand(run, { type: 'replyToForge', data: { replies } });
}

import { Context } from '@temporalio/activity';
import type { Usage } from '../../../core/base/primitives.js';
import { redact, redactAll } from '../../../core/base/secrets/secrets.js';
import { head, oneLine } from '../../../core/base/text.js';
import type { RemoteEffect } from '../../../core/engine/workers/payload.js';
import { ActivityInput, type ActivityResult, type Heartbeat } from '../../../core/engine/workers/protocol.js';
import type { Halt } from '../../../core/schema/events/runs.js';
import { readManifest } from '../../system/assets.js';
import { haltFrom, Refused } from '../../system/refused.js';
import { runRemoteEffect, type WorkerContext } from './serve.js';
import { InvalidTransfer } from './transfer.js';

export const HEARTBEAT_MS = 1000;
const MESSAGE_CHARS = 8000;

function readActivityInput(sent: unknown): ActivityInput {
  const { version } = readManifest();
  const activityInput = ActivityInput.safeParse(sent).data;
  if (activityInput?.version === version) return activityInput;
  const theirs = ActivityInput.pick({ version: true }).loose().safeParse(sent).data?.version;
  const problem = theirs && theirs !== version ? `is from alembic ${oneLine(theirs, 40)}` : 'cannot be read';
  throw new Refused(
    'environment',
    `the task from Temporal ${problem}, and this is alembic ${version}`,
    'use one version of alembic everywhere, or give each version its own --task-queue',
  );
}

function faultOf(error: unknown): Halt {
  if (!(error instanceof InvalidTransfer)) return haltFrom(error);
  const hint = 'give the run and every worker the same git repository as --remote, then resume';
  return { code: 'environment', message: `the effect cannot be fetched: ${error.message}`, hint };
}

function describe({ input }: RemoteEffect): string {
  const what = input.kind === 'agent' ? input.role : 'checks';
  return input.task === undefined ? what : `${what} for task "${oneLine(input.task)}"`;
}

/** The only Temporal activity. Its heartbeats report progress and usage, and their replies say when to stop. */
export async function carryOut(
  workerContext: WorkerContext,
  sent: unknown,
  say: (line: string) => void,
): Promise<ActivityResult> {
  const context = Context.current();
  const signal = context.cancellationSignal;
  const note = (text: string): void => say(`${context.info.workflowExecution?.workflowId}: ${oneLine(text, 600)}`);
  let doing = '';
  let usage: Usage | undefined;
  const pulse = setInterval(() => context.heartbeat({ doing, usage } satisfies Heartbeat), HEARTBEAT_MS);
  try {
    const label = await runRemoteEffect(workerContext, readActivityInput(sent), {
      signal,
      onStart: (effect) => note(describe(effect)),
      onUsage(latest) {
        usage = latest;
      },
      report(activity) {
        doing = oneLine(redact(activity, workerContext.secrets));
      },
    });
    note('finished');
    return { label };
  } catch (error) {
    if (signal.aborted) {
      note('stopped');
      return await context.cancelled;
    }
    const why = redactAll(faultOf(error), workerContext.secrets);
    note(`failed: ${why.message}`);
    return { worker: workerContext.name, failed: { ...why, message: head(why.message, MESSAGE_CHARS) } };
  } finally {
    clearInterval(pulse);
  }
}

import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  Connection,
  defaultPayloadConverter,
  isGrpcServiceError,
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { oneLine } from '../../../core/base/text.js';
import { workflowIdOf } from '../../../core/engine/workers/names.js';
import { type ActivityInput, Heartbeat, type RemoteClaim } from '../../../core/engine/workers/protocol.js';
import { Refused } from '../../system/refused.js';
import { connectionSettings, REFUSALS, RETRY_MS, reasonOf, SETTINGS_HINT } from './connection.js';

/** The status of a workflow. */
export interface WorkflowStatus {
  readonly isOpen: boolean;
  readonly queue: string;
  /** The worker that has the effect now, and its latest activity. */
  readonly worker?: string;
  readonly activity?: string;
  readonly usage?: Heartbeat['usage'];
}

export type Ending = { readonly activityResult: unknown } | { readonly lost: string };

/** The coordinator's client for Temporal. Every method but `stop` waits, with a warning, while the server is down. */
export interface Server {
  start(activityInput: ActivityInput, queue: string, signal: AbortSignal): Promise<void>;
  look(remoteClaim: RemoteClaim, signal: AbortSignal): Promise<WorkflowStatus | undefined>;
  ending(remoteClaim: RemoteClaim, signal: AbortSignal): Promise<Ending>;
  /** The worker learns of it with its next heartbeat. Returns false if the server could not be told. */
  stop(remoteClaim: RemoteClaim): Promise<boolean>;
  close(): Promise<void>;
}

const CALL_MS = 10_000;
/** gRPC's CANCELLED, UNKNOWN, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED, INTERNAL and UNAVAILABLE. */
const OUTAGES = [1, 2, 4, 8, 10, 13, 14];

function isOutage(error: unknown): boolean {
  return error instanceof Error && isGrpcServiceError(error.cause) && OUTAGES.includes(error.cause.code);
}

function lossFrom(error: unknown): Ending {
  if (error instanceof WorkflowNotFoundError) return { lost: 'Temporal no longer knows of it' };
  if (!(error instanceof WorkflowFailedError)) throw error;
  const reason = reasonOf(error);
  if (/heartbeat/i.test(reason)) return { lost: 'its worker fell silent' };
  return { lost: /shut(?:ting )?down/i.test(reason) ? 'its worker was stopped' : oneLine(reason) };
}

export function openServer(address: string, env: Environment, say: (notice: string) => void): Server {
  const { namespace, options } = connectionSettings(address, env);
  // The library's own retries would hide an outage from the user.
  const channelArgs = { 'grpc.max_reconnect_backoff_ms': 2 * RETRY_MS };
  const connection = Connection.lazy({ ...options, channelArgs, interceptors: [] });
  const { workflow } = new Client({ connection, namespace });
  const handleOf = (remoteClaim: RemoteClaim) => workflow.getHandle(workflowIdOf(remoteClaim));
  const briefly = <T>(call: () => Promise<T>): Promise<T> => connection.withDeadline(Date.now() + CALL_MS, call);
  let isAway = false;

  async function patiently<T>(signal: AbortSignal, call: () => Promise<T>): Promise<T> {
    for (let failures = 0, refusals = 0; ; failures++) {
      signal.throwIfAborted();
      try {
        // The library never takes its listeners off a signal, so each call gets its own.
        const ownSignal = AbortSignal.any([signal]);
        // A long wait is many polls.
        setMaxListeners(0, ownSignal);
        const answer = await connection.withAbortSignal(ownSignal, call);
        if (isAway) say(`Temporal at ${address} answers again`);
        isAway = false;
        return answer;
      } catch (error) {
        signal.throwIfAborted();
        const reason = oneLine(reasonOf(error));
        if (!isOutage(error) && ++refusals === REFUSALS)
          throw new Refused('environment', `Temporal at ${address} refuses: ${reason}`, SETTINGS_HINT);
        if (isOutage(error) && failures > 0 && !isAway) {
          isAway = true;
          say(`cannot reach the Temporal server at ${address}, and waiting for it (${reason})`);
        }
      }
      await sleep(RETRY_MS, undefined, { signal });
    }
  }

  async function start(activityInput: ActivityInput, taskQueue: string): Promise<void> {
    try {
      await workflow.start('alembicEffect', {
        workflowId: workflowIdOf(activityInput.remoteClaim),
        workflowIdReusePolicy: 'REJECT_DUPLICATE',
        // How long a frozen worker can hold up the step that ends the workflow.
        workflowTaskTimeout: '5 seconds',
        taskQueue,
        args: [activityInput],
      });
    } catch (error) {
      // An earlier try succeeded, but its response was lost.
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  }

  async function look(remoteClaim: RemoteClaim): Promise<WorkflowStatus | undefined> {
    try {
      const { status, taskQueue, raw } = await handleOf(remoteClaim).describe();
      const taken = raw.pendingActivities?.find((activity) => activity.lastStartedTime);
      const [said] = taken?.heartbeatDetails?.payloads ?? [];
      const heartbeat = said && Heartbeat.safeParse(defaultPayloadConverter.fromPayload(said)).data;
      return {
        isOpen: status.name === 'RUNNING',
        queue: taskQueue,
        worker: taken ? taken.lastWorkerIdentity || 'a worker' : undefined,
        activity: heartbeat?.doing,
        usage: heartbeat?.usage,
      };
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw error;
    }
  }

  const ending = (remoteClaim: RemoteClaim): Promise<Ending> =>
    handleOf(remoteClaim)
      .result()
      .then((activityResult: unknown) => ({ activityResult }), lossFrom);

  return {
    start: (activityInput, queue, signal) => patiently(signal, () => briefly(() => start(activityInput, queue))),
    look: (remoteClaim, signal) => patiently(signal, () => briefly(() => look(remoteClaim))),
    ending: (remoteClaim, signal) => patiently(signal, () => ending(remoteClaim)),
    // Unlike a request to cancel, this needs no worker, and so also ends an effect that none has taken.
    stop: (remoteClaim) =>
      briefly(() => handleOf(remoteClaim).terminate('it was called off')).then(
        () => true,
        (error: unknown) => error instanceof WorkflowNotFoundError,
      ),
    close: () => connection.close(),
  };
}

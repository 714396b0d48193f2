import type { CallToolResult } from '@modelcontextprotocol/server';
import { answer, refusal } from './answers.js';

/** Codex ends a call after 300 s, whatever progress it reports. */
export const DEFAULT_WAIT_SECONDS = 240;

interface Job {
  readonly result: Promise<CallToolResult>;
  readonly cancel: AbortController;
  isOver: boolean;
}

export interface LongCalls {
  /** Starts `work`, or goes on waiting for the work that the same `call` started. Cancelling the wait ends the work. */
  wait(
    call: string,
    cancelled: AbortSignal,
    work: (signal: AbortSignal) => Promise<CallToolResult>,
  ): Promise<CallToolResult>;
  /** For when the client has gone. */
  cancelAll(): void;
}

const stillChecking = (call: string): CallToolResult =>
  answer({ status: 'CHECKING', next: `call ${call} again` }, [
    `The checks are still running, and nothing is decided yet. Change no file, and call ${call} again to wait for them.`,
  ]);

/** Lets work outlast the client's limit on one call. */
export function openLongCalls(waitSeconds: number): LongCalls {
  const jobs = new Map<string, Job>();
  function start(call: string, work: (signal: AbortSignal) => Promise<CallToolResult>): Job {
    const cancel = new AbortController();
    const job: Job = {
      cancel,
      isOver: false,
      result: work(cancel.signal)
        .catch(refusal)
        .finally(() => {
          job.isOver = true;
        }),
    };
    jobs.set(call, job);
    return job;
  }
  return {
    async wait(call, cancelled, work) {
      const [busy] = [...jobs].find(([other, { isOver }]) => other !== call && !isOver) ?? [];
      if (busy !== undefined) return { ...stillChecking(busy), isError: true };
      // A result that was not fetched before another call is out of date.
      for (const other of jobs.keys()) if (other !== call) jobs.delete(other);
      const job = jobs.get(call) ?? start(call, work);
      const cancel = (): void => job.cancel.abort(cancelled.reason);
      cancelled.addEventListener('abort', cancel);
      let timer: NodeJS.Timeout | undefined;
      const timeIsUp = new Promise<undefined>((resolve) => {
        timer = setTimeout(() => resolve(undefined), waitSeconds * 1000);
      });
      const result = await Promise.race([job.result, timeIsUp]);
      clearTimeout(timer);
      cancelled.removeEventListener('abort', cancel);
      if (result) jobs.delete(call);
      return result ?? stillChecking(call);
    },
    cancelAll() {
      for (const { cancel } of jobs.values()) cancel.abort();
    },
  };
}

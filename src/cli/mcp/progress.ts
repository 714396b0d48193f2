import type { ServerContext } from '@modelcontextprotocol/server';

/** Clients give up on a call that is silent, and a test suite can be silent for minutes. */
const HEARTBEAT_MS = 5000;

/** Passes on what `work` reports, if the client asked for progress, and repeats the last of it now and then. */
export async function withProgress<T>(
  { mcpReq }: ServerContext,
  work: (report: (message: string) => void) => Promise<T>,
): Promise<T> {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return work(() => {});
  let progress = 0;
  let latest = 'checking';
  let isAnswered = false;
  const report = (message: string): void => {
    // The work may outlast the call, and the protocol allows no progress after the answer.
    if (isAnswered) return;
    latest = message;
    const params = { progressToken, progress: ++progress, message };
    // If the client has disconnected, the call's signal reports that.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const heartbeat = setInterval(() => report(latest), HEARTBEAT_MS);
  try {
    return await work(report);
  } finally {
    isAnswered = true;
    clearInterval(heartbeat);
  }
}

// Reads what an Agent Client Protocol program sends during a prompt, and decides what it may do.
import * as z from 'zod';
import { whileRetrying } from './agent-errors.js';
import { Dollars, loose, Text, Tokens } from './fields.js';
import { type AgentError, type Transcript, withFailure, withReply } from './transcript.js';

const READING = ['read', 'search', 'think'];
const EDITING = ['edit', 'delete', 'move'];
const AUTHENTICATION_REQUIRED = -32000;
/** The protocol has no message for a retry, so Gemini CLI sends it as a thought. */
const RETRY_NOTICE = /^\[Retry \d+\/\d+\] (.*) Retrying in (\d+)s\.\.\.$/s;

const Update = z.discriminatedUnion('sessionUpdate', [
  z.object({ sessionUpdate: z.literal('agent_message_chunk'), content: z.object({ text: z.string() }) }),
  z.object({ sessionUpdate: z.literal('agent_thought_chunk'), content: z.object({ text: z.string() }) }),
  z.object({ sessionUpdate: z.literal(['tool_call', 'tool_call_update']), title: Text, kind: Text, status: Text }),
  z.object({
    sessionUpdate: z.literal('usage_update'),
    used: loose(Tokens),
    cost: loose(z.object({ amount: Dollars, currency: z.literal('USD') })),
  }),
]);

const Response = z.object({
  stopReason: z.string(),
  usage: loose(
    z.object({
      inputTokens: Tokens,
      outputTokens: Tokens,
      totalTokens: Tokens.catch(0),
      cachedReadTokens: Tokens.catch(0),
    }),
  ),
});

const RpcError = z.object({ code: loose(z.int()), message: z.string(), data: z.unknown().optional() });

export function readAcpUpdate(transcript: Transcript, raw: unknown): Transcript {
  const update = Update.safeParse(raw).data;
  if (update === undefined || transcript.phase !== 'working') return transcript;
  switch (update.sessionUpdate) {
    case 'agent_message_chunk':
      return { ...withReply(transcript, 'answering'), answer: transcript.answer + update.content.text };
    case 'agent_thought_chunk': {
      const [, message, seconds] = RETRY_NOTICE.exec(update.content.text) ?? [];
      if (message === undefined) return withReply(transcript, 'thinking');
      return whileRetrying(transcript, { message, retryInMs: Number(seconds) * 1000 });
    }
    case 'tool_call':
    case 'tool_call_update':
      return {
        ...withReply(transcript, update.title),
        // The answer is what the agent says after its last tool call.
        answer: update.sessionUpdate === 'tool_call' ? '' : transcript.answer,
        toolResults:
          (transcript.toolResults ?? 0) + (update.status === 'completed' || update.status === 'failed' ? 1 : 0),
        edited: transcript.edited || (update.status === 'completed' && EDITING.includes(update.kind ?? '')),
      };
    case 'usage_update': {
      // `used` is the size of the context, which every request sends again. A new request follows each tool result.
      const request = update.used ? { [transcript.toolResults ?? 0]: { input: update.used, output: 0 } } : {};
      const totals = update.cost ? { usd: update.cost.amount } : transcript.totals;
      return { ...transcript, totals, requests: { ...transcript.requests, ...request } };
    }
  }
}

export function readAcpResponse(transcript: Transcript, raw: unknown): Transcript {
  if (transcript.givenUp) return transcript;
  const response = Response.safeParse(raw).data;
  if (response === undefined) return withFailure(transcript, { message: 'its reply to the prompt has no stop reason' });
  const { stopReason, usage } = response;
  // Programs differ in whether `inputTokens` holds the cached ones. The total does.
  // Some count only their last request, and then the stream has shown more.
  const streamed = Object.values(transcript.requests).reduce((sum, request) => sum + request.input, 0);
  const all = usage && {
    input: Math.max(usage.inputTokens, Math.max(usage.totalTokens, streamed) - usage.outputTokens),
    output: usage.outputTokens,
    cached: usage.cachedReadTokens,
  };
  const counted = all ? { ...transcript, requests: { all } } : transcript;
  if (stopReason === 'end_turn') return { ...counted, phase: 'finished' };
  return withFailure(counted, { message: `it stopped early (${stopReason})` });
}

/** opencode reports only a turn's last request. That is the largest, and at most one came before each tool result. */
export function countEveryRequest(transcript: Transcript): Transcript {
  const { all } = transcript.requests;
  if (all === undefined) return transcript;
  const times = (transcript.toolResults ?? 0) + 1;
  const scaled = { input: all.input * times, output: all.output * times, cached: (all.cached ?? 0) * times };
  return { ...transcript, requests: { all: scaled } };
}

/** Programs put the service's status in the error's code, in its message or in its data. */
export function agentErrorOfAcp(raw: unknown): AgentError {
  const { code = 0, message, data } = RpcError.safeParse(raw).data ?? { message: 'an error without a message' };
  const detailed = data == null ? message : `${message} ${JSON.stringify(data)}`;
  // Gemini CLI gives 500 to every error that has no status, such as a lost connection.
  if (code >= 400 && code < 600 && code !== 500) return { message: detailed, status: code };
  const needsLogin = code === AUTHENTICATION_REQUIRED && /auth|api.?key|log.?in/i.test(message);
  return { message: detailed, status: needsLogin ? 401 : undefined };
}

export interface PermissionRequest {
  readonly kind: string | undefined;
  readonly mode: 'build' | 'read-only';
  readonly leavesWorktree: boolean;
  readonly isAllowedCommand?: boolean;
}

/** There is no user to ask. An agent may only read its worktree, and a builder may also edit it and run its gates. */
export function isPermitted({
  kind = 'other',
  mode,
  leavesWorktree,
  isAllowedCommand = false,
}: PermissionRequest): boolean {
  if (leavesWorktree) return false;
  return (
    READING.includes(kind) || (mode === 'build' && (kind === 'execute' ? isAllowedCommand : EDITING.includes(kind)))
  );
}

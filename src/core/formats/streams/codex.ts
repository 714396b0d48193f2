// Reads `codex exec --json`.
import * as z from 'zod';
import { whileRetrying } from './agent-errors.js';
import { loose, SessionId, Text, Tokens } from './fields.js';
import { type Transcript, withFailure, withReply } from './transcript.js';

const Item = z.object({
  type: z.string(),
  status: Text,
  text: Text,
  command: Text,
  tool: Text,
  query: Text,
  changes: z.array(z.object({ path: z.string() })).catch([]),
});
type Item = z.infer<typeof Item>;

// Cached and reasoning tokens are already part of the input and the output.
const Totals = z
  .object({ input_tokens: Tokens, output_tokens: Tokens, cached_input_tokens: Tokens.catch(0) })
  .transform((usage) => ({
    input: usage.input_tokens,
    output: usage.output_tokens,
    cached: usage.cached_input_tokens,
  }));

const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thread.started'), thread_id: SessionId }),
  z.object({ type: z.literal(['item.started', 'item.completed']), item: Item }),
  z.object({ type: z.literal('error'), message: z.string() }),
  z.object({ type: z.literal('turn.failed'), error: loose(z.object({ message: z.string() })) }),
  z.object({ type: z.literal('turn.completed'), usage: loose(Totals) }),
  // From its session file.
  z.object({ type: z.literal('token_count'), info: z.object({ total_token_usage: Totals }) }),
]);

const RECONNECTING = /^Reconnecting\.\.\. \d+\/\d+ \((.*)\)$/s;

export function readCodexEvent(transcript: Transcript, raw: unknown): Transcript {
  const event = Event.safeParse(raw).data;
  if (event?.type === 'token_count') {
    const totals = event.info.total_token_usage;
    return totals.input > (transcript.totals?.input ?? 0) ? { ...transcript, totals } : transcript;
  }
  if (event === undefined || transcript.phase === 'failed') return transcript;
  switch (event.type) {
    case 'thread.started':
      return { ...transcript, phase: 'working', sessionId: event.thread_id };
    case 'item.started':
    case 'item.completed':
      return transcript.phase === 'finished' ? transcript : readItem(transcript, event.item);
    case 'error':
      return whileRetrying(transcript, { message: event.message.replace(RECONNECTING, '$1') });
    case 'turn.failed':
      return withFailure(transcript, event.error ?? { message: 'the turn failed' });
    case 'turn.completed':
      return { ...transcript, phase: 'finished', trouble: undefined, totals: event.usage ?? transcript.totals };
  }
}

function readItem(transcript: Transcript, item: Item): Transcript {
  // Such an item is a warning. A real error is an event of its own.
  if (item.type === 'error') return transcript;
  const activity = describeItem(item);
  const isEdit = item.type === 'file_change';
  const isDenied = item.status === 'declined' || (isEdit && item.status === 'failed');
  return {
    ...withReply(transcript, activity),
    answer: item.type === 'agent_message' ? (item.text ?? '') : transcript.answer,
    edited: transcript.edited || (isEdit && item.status === 'completed'),
    denied: isDenied ? [...transcript.denied, activity] : transcript.denied,
  };
}

function describeItem(item: Item): string {
  if (item.type === 'file_change') return `edit ${item.changes.map((change) => change.path).join(', ')}`;
  return item.command ?? item.tool ?? item.query ?? item.text ?? item.type;
}

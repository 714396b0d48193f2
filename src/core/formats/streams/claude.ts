// Reads `claude -p --output-format stream-json`.
import * as z from 'zod';
import { whileRetrying } from './agent-errors.js';
import { Dollars, loose, SessionId, Text, Tokens } from './fields.js';
import { type AgentError, type Tally, type Transcript, withFailure, withReply } from './transcript.js';

const EditResult = z.object({ filePath: z.string(), structuredPatch: z.array(z.unknown()) });

const Status = loose(z.int());
const Subject = loose(z.object({ file_path: Text, command: Text, pattern: Text, url: Text }));

const RequestUsage = z
  .object({
    input_tokens: Tokens,
    output_tokens: Tokens,
    cache_read_input_tokens: Tokens.catch(0),
    cache_creation_input_tokens: Tokens.catch(0),
  })
  .transform((usage) => ({
    input: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    output: usage.output_tokens,
    cached: usage.cache_read_input_tokens,
    written: usage.cache_creation_input_tokens,
  }));

const ModelUsage = z.object({
  inputTokens: Tokens,
  outputTokens: Tokens,
  cacheReadInputTokens: Tokens.catch(0),
  cacheCreationInputTokens: Tokens.catch(0),
});

const System = z.object({
  type: z.literal('system'),
  subtype: z.string(),
  session_id: SessionId,
  model: Text,
  claude_code_version: Text,
  retry_delay_ms: loose(z.number()),
  error_status: Status,
  error: Text,
});

const Assistant = z.object({
  type: z.literal('assistant'),
  /** Set when the message comes from the program and not the model, to report an error. */
  error: Text,
  message: z.object({
    id: Text,
    model: Text,
    usage: loose(RequestUsage),
    content: z.array(z.object({ text: Text, name: Text, input: Subject })),
  }),
});

const Result = z.object({
  type: z.literal('result'),
  subtype: Text,
  is_error: z.boolean(),
  session_id: SessionId,
  result: Text,
  structured_output: loose(z.json()),
  errors: z.array(z.string()).catch([]),
  api_error_status: Status,
  total_cost_usd: loose(Dollars),
  usage: loose(RequestUsage),
  modelUsage: loose(z.record(z.string(), ModelUsage)),
  permission_denials: z.array(z.object({ tool_name: z.string(), tool_input: Subject })).catch([]),
});

/** An `assistant` event is printed before its request ends, so only this one has the final count of output. */
const Progress = z.object({
  type: z.literal('stream_event'),
  api_message_id: Text,
  event: z.object({ type: z.literal('message_delta'), usage: z.object({ output_tokens: Tokens }) }),
});

const Event = z.discriminatedUnion('type', [
  Progress,
  System,
  Assistant,
  Result,
  z.object({ type: z.literal('user'), tool_use_result: EditResult }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.string(), resetsAt: loose(z.number()) }),
  }),
]);

/** Before this version, `total_cost_usd` and `modelUsage` leave out the turns before a `--resume`. */
const ADDS_UP_OVER_RESUME = '2.1.277';

function isOlder(version: string | undefined, than: string): boolean {
  return version !== undefined && /^\d+\.\d+/.test(version) && version.localeCompare(than, 'en', { numeric: true }) < 0;
}

export function readClaudeEvent(transcript: Transcript, raw: unknown): Transcript {
  const event = Event.safeParse(raw).data;
  switch (event?.type) {
    case 'system':
      return readSystem(transcript, event);
    case 'assistant':
      return readAssistant(transcript, event);
    case 'stream_event':
      return readProgress(transcript, event);
    case 'user':
      return { ...transcript, edited: true };
    case 'rate_limit_event': {
      const { status, resetsAt } = event.rate_limit_info;
      return { ...transcript, resetsAt: status === 'rejected' && resetsAt ? resetsAt * 1000 : undefined };
    }
    case 'result':
      return readResult(transcript, event);
    case undefined:
      return transcript;
  }
}

function readSystem(transcript: Transcript, event: z.infer<typeof System>): Transcript {
  if (event.subtype === 'init') {
    const countsEachTurn = isOlder(event.claude_code_version, ADDS_UP_OVER_RESUME);
    return { ...transcript, phase: 'working', sessionId: event.session_id, model: event.model, countsEachTurn };
  }
  if (event.subtype !== 'api_retry') return transcript;
  const status = event.error_status;
  const message = status === undefined ? 'connection error' : `${event.error ?? 'error'} (HTTP ${status})`;
  return whileRetrying(transcript, { message, status, retryInMs: event.retry_delay_ms });
}

function readAssistant(transcript: Transcript, { error, message }: z.infer<typeof Assistant>): Transcript {
  if (error !== undefined) return transcript;
  const block = message.content.at(-1);
  const activity = block?.name === undefined ? block?.text : describeCall(block.name, block.input);
  // One request comes as several events, a block in each, that repeat its usage.
  const request = message.id && message.usage ? { [message.id]: message.usage } : {};
  return {
    ...withReply(transcript, activity),
    answer: block?.text ?? transcript.answer,
    model: transcript.model ?? message.model,
    requests: { ...transcript.requests, ...request },
  };
}

function readProgress(transcript: Transcript, { api_message_id, event }: z.infer<typeof Progress>): Transcript {
  const id = api_message_id ?? Object.keys(transcript.requests).at(-1) ?? '';
  const request = Object.hasOwn(transcript.requests, id) ? transcript.requests[id] : undefined;
  if (request === undefined || event.usage.output_tokens <= request.output) return transcript;
  return {
    ...transcript,
    requests: { ...transcript.requests, [id]: { ...request, output: event.usage.output_tokens } },
  };
}

function readResult(transcript: Transcript, event: z.infer<typeof Result>): Transcript {
  const ended: Transcript = {
    ...transcript,
    sessionId: event.session_id ?? transcript.sessionId,
    denied: event.permission_denials.map((denial) => describeCall(denial.tool_name, denial.tool_input)),
    totals: { ...sumOverModels(event.modelUsage), usd: event.total_cost_usd },
    requests: event.usage ? { all: event.usage } : transcript.requests,
    ...(event.subtype === 'error_max_budget_usd' ? { atLimit: true } : {}),
  };
  // An error of the service has the subtype `success`.
  if (event.is_error || event.subtype?.startsWith('error')) return withFailure(ended, agentErrorOf(event));
  const structured = event.structured_output;
  const answer = structured == null ? (event.result ?? transcript.answer) : JSON.stringify(structured);
  return { ...ended, phase: 'finished', trouble: undefined, answer };
}

function agentErrorOf(event: z.infer<typeof Result>): AgentError {
  const message = event.result || event.errors.join('; ') || event.subtype || 'an error without a message';
  return { message, status: event.api_error_status };
}

/** Unlike `usage`, this covers subagents and the request that hit a cap. */
function sumOverModels(byModel: z.infer<typeof Result>['modelUsage']): Tally | undefined {
  const models = Object.values(byModel ?? {});
  if (models.length === 0) return undefined;
  let input = 0;
  let output = 0;
  for (const usage of models) {
    input += usage.inputTokens + usage.cacheReadInputTokens + usage.cacheCreationInputTokens;
    output += usage.outputTokens;
  }
  return { input, output };
}

function describeCall(tool: string, input: z.infer<typeof Subject>): string {
  const subject = input?.file_path ?? input?.command ?? input?.pattern ?? input?.url;
  return subject === undefined ? tool : `${tool} ${subject}`;
}

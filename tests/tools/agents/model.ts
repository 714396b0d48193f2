import { type ChatCompletionRequest, type ChatMessage, type FixtureResponse, LLMock } from '@copilotkit/aimock';
import type { Program, ToolCall } from './programs.js';

export interface ModelRequest {
  /** What the user said last: alembic's prompt, with whatever the program adds to it. */
  readonly prompt: string;
  /** The results of the tools called since that prompt. Its length is the step of a script. */
  readonly results: readonly string[];
  /** What the model said before that prompt, which is nothing unless the conversation was resumed. */
  readonly remembered: readonly string[];
  readonly tools: readonly string[];
}

export type ModelReply =
  | { readonly say: string }
  /** A structured answer, given in the way that the program asks for it. */
  | { readonly answer: unknown }
  /** Relative to the agent's working directory. */
  | { readonly write: string; readonly content: string }
  | { readonly shell: string }
  | { readonly call: ToolCall }
  | { readonly status: number; readonly type: string; readonly message: string; readonly retryAfter?: number };

export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

export interface Model {
  readonly url: string;
  readonly requests: readonly ModelRequest[];
  stop(): Promise<void>;
}

export const TOKENS_PER_REQUEST = 1050;

const usage = {
  ...{ input_tokens: 1000, output_tokens: 50 },
  ...{ prompt_tokens: 1000, completion_tokens: 50, total_tokens: TOKENS_PER_REQUEST },
  ...{ promptTokenCount: 1000, candidatesTokenCount: 50, totalTokenCount: TOKENS_PER_REQUEST },
};

export async function startModel(program: Program, script: Script): Promise<Model> {
  const requests: ModelRequest[] = [];
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });
  mock.addFixture({
    match: { predicate: () => true },
    async response(raw) {
      // Programs also ask for titles and the like. Such requests carry no tools.
      if (!raw.tools?.length) return { content: 'ok' };
      const request = requestOf(raw);
      requests.push(request);
      return responseOf(await script(request), request, program);
    },
  });
  await mock.start();
  return { url: mock.url, requests, stop: () => mock.stop() };
}

function requestOf({ messages, tools = [] }: ChatCompletionRequest): ModelRequest {
  // Programs put reminders after tool results, so a turn begins after the model's last message that called no tool.
  const turnStart = messages.findLastIndex(({ role, tool_calls }) => role === 'assistant' && !tool_calls?.length) + 1;
  const texts = (from: ChatMessage[], role: string) => from.filter((message) => message.role === role).map(textOf);
  return {
    prompt: texts(messages.slice(turnStart), 'user').join('\n'),
    results: texts(messages.slice(turnStart), 'tool'),
    remembered: texts(messages.slice(0, turnStart), 'assistant').filter(Boolean),
    tools: tools.map((tool) => tool.function.name),
  };
}

function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');
}

function responseOf(reply: ModelReply, request: ModelRequest, program: Program): FixtureResponse {
  const calling = ({ name, input }: ToolCall) => ({ toolCalls: [{ name, arguments: JSON.stringify(input) }], usage });
  if ('say' in reply) return { content: reply.say, usage };
  if ('write' in reply) return calling(program.write(reply.write, reply.content));
  if ('shell' in reply) return calling(program.shell(reply.shell));
  if ('call' in reply) return calling(reply.call);
  if ('answer' in reply) {
    if (request.tools.includes('StructuredOutput')) return calling({ name: 'StructuredOutput', input: reply.answer });
    return { content: JSON.stringify(reply.answer), usage };
  }
  const { status, retryAfter, type, message } = reply;
  return { status, retryAfter, error: { type, message } };
}

import { describe, expect, it } from 'vitest';
import {
  agentErrorOfAcp,
  isPermitted,
  readAcpResponse,
  readAcpUpdate,
} from '../../../../src/core/formats/streams/acp.js';
import { readClaudeEvent } from '../../../../src/core/formats/streams/claude.js';
import { readCodexEvent } from '../../../../src/core/formats/streams/codex.js';
import { EMPTY_TRANSCRIPT, type Transcript } from '../../../../src/core/formats/streams/transcript.js';

// Each row is an event, and all that it changes in a turn that is under way.
const WORKING: Transcript = {
  ...EMPTY_TRANSCRIPT,
  phase: 'working',
  sessionId: 's',
  answer: 'so far',
  activity: 'before',
};
const replied = (activity: string, more = {}) => ({ replied: true, activity, ...more });
const retrying = (message: string, more = {}) => ({
  retries: 1,
  activity: `retrying: ${message}`,
  trouble: { message, ...more },
});
const failed = (message: string, more = {}) => ({ phase: 'failed', trouble: { message }, ...more });

describe('Claude Code', () => {
  const says = (block: object, more = {}) => ({ type: 'assistant', message: { content: [{}, {}, block], ...more } });
  const result = (more: object) => ({ type: 'result', is_error: false, ...more });
  const limit = (status: string) => ({ type: 'rate_limit_event', rate_limit_info: { status, resetsAt: 7 } });
  const usage = { input_tokens: 1, cache_read_input_tokens: 10, cache_creation_input_tokens: 100, output_tokens: 5 };
  const ofModel = { inputTokens: 1, cacheReadInputTokens: 10, cacheCreationInputTokens: 100, outputTokens: 5 };
  const tally = { input: 111, output: 5, cached: 10, written: 100 };
  const ended = { phase: 'finished', totals: {} };

  it.each([
    [
      { type: 'system', subtype: 'init', session_id: 'a.1-b' },
      { sessionId: 'a.1-b', countsEachTurn: false },
    ],
    [
      { type: 'system', subtype: 'init', session_id: 'a b' },
      { sessionId: undefined, countsEachTurn: false },
    ],
    [{ type: 'system', subtype: 'status' }, {}],
    [{ type: 'system', subtype: 'api_retry' }, retrying('connection error')],
    [{ type: 'system', subtype: 'api_retry', error_status: 529 }, retrying('error (HTTP 529)', { status: 529 })],
    [says({ text: 'hello' }, { id: 'r', usage }), replied('hello', { answer: 'hello', requests: { r: tally } })],
    [says({ name: 'Bash', input: { command: 'ls' } }, { id: 'r' }), replied('Bash ls')],
    [says({ name: 'Grep', input: { pattern: 'a' } }, { usage }), replied('Grep a')],
    [says({ name: 'Fetch', input: { url: 'u' } }), replied('Fetch u')],
    [says({ name: 'Think' }), replied('Think')],
    [{ type: 'assistant', message: { content: [] } }, replied('before')],
    [{ ...says({ text: 'API Error' }), error: 'unknown' }, {}],
    [{ type: 'user', tool_use_result: { filePath: 'a', structuredPatch: [] } }, { edited: true }],
    [{ type: 'user', tool_use_result: {} }, {}],
    [limit('rejected'), { resetsAt: 7000 }],
    [limit('allowed'), {}],
    [result({}), ended],
    [
      result({ result: 'last', modelUsage: { a: ofModel, b: ofModel }, usage }),
      { ...ended, answer: 'last', totals: { input: 222, output: 10 }, requests: { all: tally } },
    ],
    [result({ subtype: 'error_max_turns' }), failed('error_max_turns', { totals: {} })],
    [result({ is_error: true, errors: ['a', 'b'] }), failed('a; b', { totals: {} })],
    [result({ is_error: true }), failed('an error without a message', { totals: {} })],
  ])('reads %j', (event, changes) => expect(readClaudeEvent(WORKING, event)).toEqual({ ...WORKING, ...changes }));
});

describe('Codex', () => {
  const item = (fields: object) => ({ type: 'item.completed', item: fields });
  const edit = (status: string) => item({ type: 'file_change', status, changes: [{ path: 'a' }, { path: 'b' }] });

  it.each([
    [{ type: 'thread.started', thread_id: 't' }, { sessionId: 't' }],
    [{ type: 'item.started', item: { type: 'command_execution', command: 'ls', status: 'completed' } }, replied('ls')],
    [item({ type: 'command_execution', command: 'ls', status: 'failed' }), replied('ls')],
    [item({ type: 'command_execution', command: 'rm', status: 'declined' }), replied('rm', { denied: ['rm'] })],
    [item({ type: 'mcp_tool_call', tool: 't' }), replied('t')],
    [item({ type: 'web_search', query: 'q' }), replied('q')],
    [item({ type: 'agent_message', text: 'hello' }), replied('hello', { answer: 'hello' })],
    [item({ type: 'agent_message' }), replied('agent_message', { answer: '' })],
    [item({ type: 'error' }), {}],
    [edit('in_progress'), replied('edit a, b')],
    [edit('completed'), replied('edit a, b', { edited: true })],
    [edit('failed'), replied('edit a, b', { denied: ['edit a, b'] })],
    [{ type: 'error', message: 'Reconnecting... 10/12 (gone\naway)' }, retrying('gone\naway')],
    [{ type: 'turn.failed', error: { message: 'no' } }, failed('no')],
    [{ type: 'turn.failed' }, failed('the turn failed')],
    [
      { type: 'turn.completed', usage: { input_tokens: 2, output_tokens: 1 } },
      { phase: 'finished', totals: { input: 2, output: 1, cached: 0 } },
    ],
  ])('reads %j', (event, changes) => expect(readCodexEvent(WORKING, event)).toEqual({ ...WORKING, ...changes }));

  it.each([
    ['failed', { type: 'turn.completed' }],
    ['finished', item({ type: 'agent_message', text: 'late' })],
    ['finished', { type: 'error', message: 'late' }],
  ] as const)('once it has %s, ignores %j', (phase, event) => {
    expect(readCodexEvent({ ...WORKING, phase }, event)).toEqual({ ...WORKING, phase });
  });
});

describe('an ACP agent', () => {
  const chunk = (kind: string, text: string) => ({ sessionUpdate: `agent_${kind}_chunk`, content: { text } });
  const call = (kind: string, status: string) => ({ sessionUpdate: 'tool_call_update', kind, status });
  const cost = (currency: string) => ({ sessionUpdate: 'usage_update', cost: { amount: 2, currency } });

  it.each([
    [chunk('message', ', and more'), replied('answering', { answer: 'so far, and more' })],
    [chunk('thought', 'I saw [Retry 1/2] a Retrying in 1s...'), replied('thinking')],
    [chunk('thought', '[Retry 10/12] odd\nerror Retrying in 12s...'), retrying('odd\nerror', { retryInMs: 12_000 })],
    [{ sessionUpdate: 'tool_call', title: 'Read a' }, replied('Read a', { answer: '', toolResults: 0 })],
    [call('edit', 'completed'), replied('before', { edited: true, toolResults: 1 })],
    [call('edit', 'failed'), replied('before', { toolResults: 1 })],
    [call('read', 'completed'), replied('before', { toolResults: 1 })],
    [{ sessionUpdate: 'usage_update', used: 7 }, { requests: { 0: { input: 7, output: 0 } } }],
    [cost('USD'), { totals: { usd: 2 } }],
    [cost('EUR'), {}],
  ])('reads %j', (update, changes) => expect(readAcpUpdate(WORKING, update)).toEqual({ ...WORKING, ...changes }));

  it('does not take the history of a resumed conversation for its answer', () => {
    expect(readAcpUpdate(EMPTY_TRANSCRIPT, chunk('message', 'old'))).toEqual(EMPTY_TRANSCRIPT);
  });

  it.each([
    [
      { stopReason: 'end_turn', usage: { inputTokens: 2, outputTokens: 1, totalTokens: 9 } },
      { phase: 'finished', requests: { all: { input: 8, output: 1, cached: 0 } } },
    ],
    [
      { stopReason: 'refusal', usage: { inputTokens: 2, outputTokens: 1 } },
      failed('it stopped early (refusal)', { requests: { all: { input: 2, output: 1, cached: 0 } } }),
    ],
    [{}, failed('its reply to the prompt has no stop reason')],
  ])('ends with %j', (response, changes) =>
    expect(readAcpResponse(WORKING, response)).toEqual({ ...WORKING, ...changes }),
  );

  it('that was given up on stays failed', () => {
    const givenUp = { ...WORKING, phase: 'failed', givenUp: true } as const;
    expect(readAcpResponse(givenUp, { stopReason: 'end_turn' })).toEqual(givenUp);
  });

  it.each([
    [
      { code: -32000, message: 'No apikey', data: { a: 1 } },
      { message: 'No apikey {"a":1}', status: 401 },
    ],
    [
      { code: -32000, message: 'Log in', data: null },
      { message: 'Log in', status: 401 },
    ],
    [7, { message: 'an error without a message' }],
  ])('fails with %j', (error, trouble) => expect(agentErrorOfAcp(error)).toEqual(trouble));

  it.each([
    ['build', false, ['read', 'search', 'think', 'edit', 'delete', 'move']],
    ['read-only', false, ['read', 'search', 'think']],
    ['build', true, []],
  ] as const)('in %s mode, outside its worktree (%s), may %j', (mode, leavesWorktree, permitted) => {
    const kinds = ['read', 'search', 'think', 'edit', 'delete', 'move', 'execute', 'fetch', undefined];
    expect(kinds.filter((kind) => isPermitted({ kind, mode, leavesWorktree }))).toEqual(permitted);
  });
});

import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { readAcpResponse, readAcpUpdate } from '../../../../src/core/formats/streams/acp.js';
import { readClaudeEvent } from '../../../../src/core/formats/streams/claude.js';
import { readCodexEvent } from '../../../../src/core/formats/streams/codex.js';
import { spendOf } from '../../../../src/core/formats/streams/spend.js';
import { EMPTY_TRANSCRIPT } from '../../../../src/core/formats/streams/transcript.js';
import { withoutLines } from '../../../../src/effects/executors/agents/adapters/line-filter.js';

const request = {
  type: 'assistant',
  message: { id: 'm', usage: { input_tokens: 1e5, output_tokens: 1 }, content: [] },
};
const result = (usd: number, inputTokens: number) => ({
  type: 'result',
  is_error: false,
  total_cost_usd: usd,
  modelUsage: { m: { inputTokens, outputTokens: 1 } },
});

function claude(version: string, events: object[], before = {}) {
  const init = { type: 'system', subtype: 'init', claude_code_version: version, model: 'claude-sonnet-5' };
  const transcript = [init, ...events].reduce(readClaudeEvent, EMPTY_TRANSCRIPT);
  return spendOf(transcript, { before, price: undefined, failure: undefined });
}

it.each([
  ['2.1.99', 1.3],
  ['2.1.276', 1.3],
  ['2.1.277', 0.3],
  ['2.10.0', 0.3],
])('reads the cost of a resumed turn of Claude Code %s', (version, usd) => {
  expect(claude(version, [request, result(1.3, 2e5)], { usd: 1 }).usage.usd).toBe(usd);
});

it('cancels an estimate only once a total holds its real cost', () => {
  const { usage, totals } = claude('2.1.358', [request]);
  expect(usage).toEqual({ usd: null, tokens: 100_001, estimatedUsd: 0.300015 });
  expect(claude('2.1.358', [request, result(0.4, 2e5)], totals).usage.estimatedUsd).toBe(-0.300015);
  expect(claude('2.1.358', [request, result(0.2, 1e5)], totals).usage).toEqual({ usd: 0.2, tokens: 100_001 });
});

it("counts the output that follows a request's first block", () => {
  const end = { type: 'stream_event', event: { type: 'message_delta', usage: { output_tokens: 9000 } } };
  expect(claude('2.1.358', [request, end]).usage.tokens).toBe(109_000);
});

it.each([
  [{ input: 1.25, output: 10 }, 0.675],
  [{ input: 1.25, output: 10, cachedInput: 0.5 }, 1.35],
])('prices cached input as cached', (price, usd) => {
  const usage = { input_tokens: 2e6, cached_input_tokens: 1.8e6, output_tokens: 2e4 };
  const transcript = readCodexEvent(EMPTY_TRANSCRIPT, { type: 'turn.completed', usage });
  expect(spendOf(transcript, { before: {}, price, failure: undefined }).usage).toEqual({ usd, tokens: 2_020_000 });
});

it('estimates a turn that reports no usage by its tool calls, until it does report', () => {
  const results = Array(40).fill({ sessionUpdate: 'tool_call_update', status: 'completed' });
  const working = results.reduce(readAcpUpdate, { ...EMPTY_TRANSCRIPT, phase: 'working' });
  const accounts = { before: {}, price: { input: 1, output: 1 }, failure: undefined };
  expect(spendOf(working, accounts).usage).toEqual({ usd: null, tokens: null, estimatedUsd: 2 });
  const ended = readAcpResponse(working, { stopReason: 'end_turn', usage: { inputTokens: 9e4, outputTokens: 1e4 } });
  expect(spendOf(ended, accounts).usage).toEqual({ usd: 0.1, tokens: 1e5 });
});

it('keeps partial messages out of the log, wherever the chunks end', async () => {
  const bytes = [...Buffer.from('é\ndrop me\ndro\nkeep drop\ndrop\ndr')].map((byte) => Buffer.of(byte));
  expect(await text(Readable.from(bytes).pipe(withoutLines('drop')))).toBe('é\ndro\nkeep drop\ndr');
});

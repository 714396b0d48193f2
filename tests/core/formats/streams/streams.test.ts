import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { type Json, Usage } from '../../../../src/core/base/primitives.js';
import { agentErrorOfAcp, readAcpResponse, readAcpUpdate } from '../../../../src/core/formats/streams/acp.js';
import { causeOf } from '../../../../src/core/formats/streams/agent-errors.js';
import { readClaudeEvent } from '../../../../src/core/formats/streams/claude.js';
import { readCodexEvent } from '../../../../src/core/formats/streams/codex.js';
import { type Ending, failureOf } from '../../../../src/core/formats/streams/failure.js';
import { type Calendar, resetTime } from '../../../../src/core/formats/streams/reset-time.js';
import { isStrict, objectSchema } from '../../../../src/core/formats/streams/schemas.js';
import { type Accounts, spendOf } from '../../../../src/core/formats/streams/spend.js';
import { EMPTY_TRANSCRIPT, type Transcript } from '../../../../src/core/formats/streams/transcript.js';
import { AgentFailure, Session } from '../../../../src/core/schema/values/agent-outcome.js';
import { ADVICE } from '../../../../src/effects/executors/agents/adapters/advice.js';
import { recording } from '../../../effects/executors/agents/fake.js';

const NOW = Date.parse('2026-12-25T17:30:00Z');
const calendar: Calendar = {
  now: NOW,
  today: 'Dec 25 2026',
  parse: (time) => Date.parse(/m$/i.test(time) ? `${time} UTC` : time),
};
const EXITED: Ending = { code: 0, missing: false, stderr: '' };
const READERS = { claude: readClaudeEvent, codex: readCodexEvent };
type Program = keyof typeof READERS;

function conclude(program: Program, events: readonly unknown[], accounts: Partial<Accounts> = {}, ending = EXITED) {
  const transcript = events.reduce<Transcript>(READERS[program], EMPTY_TRANSCRIPT);
  const failure = failureOf(transcript, ending, { advice: ADVICE[program], mode: 'build', calendar });
  return { transcript, failure, ...spendOf(transcript, { before: {}, price: undefined, failure, ...accounts }) };
}

const replay = (program: Program, name: string, accounts?: Partial<Accounts>) =>
  conclude(program, recording(`${program}/${name}`), accounts);

describe('recordings of the real programs', () => {
  it.each([
    ['claude', 'write', undefined, 0.005, 2100],
    ['claude', 'default', 'denied', 0.005, 2100],
    ['claude', 'budget', 'crashed', 0.005, 2100],
    ['claude', 'turns', 'crashed', 0.005, 2100],
    ['claude', 'e401', 'credentials', 0, 0],
    ['claude', 'e401fast', 'credentials', 0, 0],
    ['claude', 'quota', 'credentials', 0, 0],
    ['claude', 'e429', 'limit', 0, 0],
    ['claude', 'e429fast', 'limit', 0, 0],
    ['claude', 'e500', 'limit', 0, 0],
    ['claude', 'usage-limit', 'limit', 0, 0],
    ['claude', 'sigterm', 'crashed', null, null],
    ['codex', 'write', undefined, null, 2100],
    ['codex', 'codemode', undefined, null, 2100],
    ['codex', 'default', 'denied', null, 2100],
    ['codex', 'e401', 'credentials', 0, 0],
    ['codex', 'e429', 'limit', 0, 0],
    ['codex', 'e500', 'limit', 0, 0],
    ['codex', 'quota', 'limit', 0, 0],
    ['codex', 'usage-limit', 'limit', 0, 0],
    ['codex', 'sigterm', 'crashed', null, null],
  ] as const)('%s, %s: %s, $%s, %s tokens', (program, name, kind, usd, tokens) => {
    const { failure, usage } = replay(program, name);
    expect({ kind: failure?.kind, ...usage }).toEqual({
      kind,
      usd,
      tokens,
      estimatedUsd: usd === null && tokens ? 0.013 : undefined,
    });
  });

  it('gives the structured answer, or the text when there is none', () => {
    expect(replay('claude', 'schema').transcript.answer).toBe('{"verdict":"pass"}');
    expect(replay('claude', 'badschema').transcript.answer).toBe('DONE');
  });

  it('reads when a usage limit ends', () => {
    expect(replay('claude', 'usage-limit').failure?.resetsAt).toBe(1798225058000);
    expect(replay('codex', 'usage-limit').failure?.resetsAt).toBe(Date.parse('2026-12-28T01:08:00Z'));
    expect(replay('codex', 'quota').failure).not.toHaveProperty('resetsAt');
    const justPassed = { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: NOW / 1000 - 1 } };
    const { failure } = conclude('claude', recording('claude/usage-limit').with(1, justPassed));
    expect(failure).toEqual({ kind: 'limit', message: expect.stringContaining('resets') });
  });

  it('names what was denied, unless the agent could edit all the same', () => {
    expect(replay('claude', 'default').failure?.message).toContain('Write /WORK/wt/hello.txt');
    const editedToo = [...recording('claude/write').slice(0, -1), ...recording('claude/default').slice(1)];
    expect(conclude('claude', editedToo).failure).toBeUndefined();
  });

  it('does not treat an error report as an answer', () => {
    const events = recording('claude/write');
    const result = { ...events.at(-1), result: 'I fixed the 401 Unauthorized error and the rate limit.' };
    expect(conclude('claude', [...events.slice(0, -1), result]).failure).toBeUndefined();
  });
});

describe('spend', () => {
  it.each(['claude', 'codex'] as const)('counts a resumed conversation of %s once', (program) => {
    const first = replay(program, 'resume');
    const second = replay(program, 'resume2', { before: first.totals });
    expect(second.usage).toEqual({
      ...(program === 'claude' ? { usd: 0.0025 } : { usd: null, estimatedUsd: 0.0065 }),
      tokens: 1050,
    });
  });

  it('counts the requests of a turn that was cut short, and not again when it is resumed', () => {
    const cut = conclude('claude', recording('claude/resume').slice(0, -1));
    expect(cut.usage).toEqual({ usd: null, tokens: 2100, estimatedUsd: 0.0075 });
    expect(replay('claude', 'resume2', { before: cut.totals }).usage).toEqual({
      usd: 0.0075,
      tokens: 1050,
      estimatedUsd: -0.0075,
    });
  });

  it('takes a total that has gone down as new', () => {
    const before = { input: 9000, output: 900, usd: 1 };
    expect(replay('claude', 'write', { before }).usage).toEqual({ usd: 0.005, tokens: 2100 });
  });

  it('prices tokens only where the program gives no cost', () => {
    const price = { input: 2, output: 10 };
    expect(replay('codex', 'write', { price }).usage.usd).toBe(0.005);
    expect(replay('claude', 'write', { price: { input: 100, output: 100 } }).usage.usd).toBe(0.005);
    expect(replay('codex', 'sigterm', { price }).usage.usd).toBeNull();
  });

  it('does not call a turn free that met a limit after some work', () => {
    const events = [...recording('codex/write').slice(0, -1), ...recording('codex/quota').slice(-2)];
    expect(conclude('codex', events)).toMatchObject({ failure: { kind: 'limit' }, usage: { usd: null, tokens: null } });
  });
});

describe("a program's own retries", () => {
  const [init, work] = recording('claude/write');
  const retry = (error_status: number | null, retry_delay_ms = 500) => ({
    ...{ type: 'system', subtype: 'api_retry' },
    ...{ error_status, retry_delay_ms },
  });
  const isGivenUp = (...events: unknown[]) => Boolean(conclude('claude', [init, ...events]).transcript.givenUp);

  it('end at the second refusal of a login', () => {
    expect(isGivenUp(retry(401))).toBe(false);
    expect(isGivenUp(retry(401), work, retry(401))).toBe(false);
    expect(isGivenUp(retry(401), retry(401))).toBe(true);
  });

  it('go on through a limit only while that protects work', () => {
    expect(isGivenUp(retry(529), retry(529), retry(529))).toBe(true);
    expect(isGivenUp(work, retry(529), retry(529), retry(529))).toBe(false);
    expect(conclude('claude', [init, work, retry(429, 90_000)]).failure?.resetsAt).toBe(NOW + 90_000);
  });

  it('do not count against the agent when they outlast its time', () => {
    const timedOut: Ending = { ...EXITED, code: 124, overran: { kind: 'timeout', seconds: 5 } };
    expect(conclude('claude', [init, work, retry(429)], {}, timedOut).failure?.kind).toBe('limit');
    expect(conclude('claude', [init, retry(null)], {}, timedOut).failure?.kind).toBe('unavailable');
    expect(conclude('claude', [init, retry(429), work], {}, timedOut).failure?.kind).toBe('timeout');
  });
});

it.each([
  ['Not logged in · Please run /login', 'login'],
  ['Missing environment variable: `OPENAI_API_KEY`.', 'login'],
  ['unexpected status 403 Forbidden', 'login'],
  ['Quota exceeded. Check your plan and billing details.', 'billing'],
  ['{"error":{"code":429,"message":"You exceeded your current quota, check your plan and billing details"}}', 'limit'],
  ['Rate limit reached for this API key', 'limit'],
  ['You hit your spend cap set in your workspace. Increase your spend cap to continue.', 'billing'],
  ['To use Codex with your ChatGPT plan, upgrade to Plus: https://chatgpt.com/explore/plus.', 'billing'],
  ['API Error: 429 Your org is out of usage · add funds to continue', 'billing'],
  ['Your organization is out of usage credits. Contact your admin to add more.', 'billing'],
  ['status 401 Insufficient balance', 'billing'],
  ["You're out of extra usage · resets 3pm", 'limit'],
  ["You're out of usage credits", 'limit'],
  ['Free usage exceeded, subscribe to Go', 'limit'],
  ['Your workspace has reached its monthly spending limit of $5', 'limit'],
  ['unexpected status 404 Not Found: no such thing', 'model'],
  ['Reconnecting... waiting for network (Connection failed: error sending request)', 'network'],
  ['Prompt is too long', 'other'],
  ['unexpected status 400 Bad Request: 429 items, url: http://127.0.0.1:4015/v1', 'other'],
  ['Context limit reached', 'other'],
])('the cause of "%s" is %s', (message, cause) => {
  expect(causeOf({ message })).toBe(cause);
});

it.each([
  [500, 'exception TypeError: fetch failed sending request', 'network'],
  [500, 'Cannot read properties of undefined', 'other'],
  [500, 'You have exhausted your daily quota on this model.', 'limit'],
  [500, 'No capacity available for model gemini-3 on the server', 'limit'],
  [500, 'An internal error has occurred', 'limit'],
  [500, 'Internal error encountered.', 'limit'],
  [400, 'status 503', 'other'],
  [503, 'busy', 'limit'],
  [600, 'busy', 'other'],
  [-32603, 'Internal error', 'other'],
  [-32000, 'Please login', 'login'],
  [-32000, 'Something broke', 'other'],
  [-32603, 'Please login', 'other'],
])('the cause of the ACP error %s, "%s", is %s', (code, message, cause) => {
  expect(causeOf(agentErrorOfAcp({ code, message }))).toBe(cause);
});

it.each([
  ['Please try again in 20s.', '2026-12-25T17:30:20Z'],
  ['Please try again in 350ms.', '2026-12-25T17:30:00.350Z'],
  ['Please retry in 1m30.5s', '2026-12-25T17:31:30.500Z'],
  ['try again in 2 days 3 hours 5 minutes.', '2026-12-27T20:35:00Z'],
  ['Your quota will reset after 5h2m1s.', '2026-12-25T22:32:01Z'],
  ['or try again at 6:57 PM.', '2026-12-25T18:58:00Z'],
  ['resets 3am (UTC)', '2026-12-26T03:01:00Z'],
  ['resets Dec 28, 5pm', '2026-12-28T17:01:00Z'],
  ['resets at 2026-12-25T19:00:00+01:00', '2026-12-25T18:00:00Z'],
  ['usage limit reached|1798225058', '2026-12-25T18:57:38Z'],
  ['try again at 5:28 PM', undefined],
  ['try again in 999 days', undefined],
  ['Try again later.', undefined],
])('"%s" is a reset at %s', (message, time) => {
  expect(resetTime({ message }, undefined, calendar)).toBe(time && Date.parse(time));
});

it('gives Codex only a schema that strict output takes', () => {
  const jsonSchema = (schema: z.ZodType) => objectSchema(z.toJSONSchema(schema) as Json);
  expect(isStrict(jsonSchema(z.strictObject({ a: z.array(z.int()), b: z.string().nullable() })))).toBe(true);
  expect(isStrict(jsonSchema(z.strictObject({ a: z.string().optional() })))).toBe(false);
  expect(isStrict(jsonSchema(z.strictObject({ a: z.record(z.string(), z.string()) })))).toBe(false);
  expect(jsonSchema(z.array(z.string()))).toBeUndefined();
});

describe('damaged streams', () => {
  const RUNS = { seed: 4, numRuns: 400 };
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(-1, 1e308, 0.5, '', '--resume', '__proto__'));

  /** A real event, or one with a field somewhere inside it replaced. */
  function damaged(value: unknown): fc.Arbitrary<unknown> {
    if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) return junk;
    const deeper = fc.constantFrom(...Object.entries(value)).chain(([key, inner]) => {
      const copy = Array.isArray(value) ? [...value] : { ...value };
      return damaged(inner).map((replacement) => Object.assign(copy, { [key]: replacement }));
    });
    return fc.oneof({ arbitrary: junk, weight: 1 }, { arbitrary: deeper, weight: 6 });
  }

  function streamsFrom(events: readonly unknown[]): fc.Arbitrary<unknown[]> {
    const real = fc.constantFrom(...events);
    return fc.array(fc.oneof(real, real.chain(damaged)), { maxLength: 12 });
  }

  const ENDINGS = {
    claude: z.object({ type: z.literal('result'), is_error: z.literal(false) }),
    codex: z.object({ type: z.literal('turn.completed') }),
  };

  it.each(['claude', 'codex'] as const)('of %s give a valid outcome, and succeed only by a final event', (program) => {
    const names = ['write', 'default', 'e401', 'e429', 'quota', 'usage-limit'];
    const property = fc.property(streamsFrom(names.flatMap((name) => recording(`${program}/${name}`))), (events) => {
      const { transcript, failure, usage, totals } = conclude(program, events, { price: { input: 1, output: 5 } });
      Usage.parse(usage);
      AgentFailure.optional().parse(failure);
      Session.parse({ id: transcript.sessionId ?? 'none', totals });
      expect(transcript.sessionId ?? '').not.toMatch(/^-/);
      if (!failure) expect(events.some((event) => ENDINGS[program].safeParse(event).success)).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  it.each(['claude', 'codex'] as const)('of %s fail wherever they are cut off', (program) => {
    const events = recording(`${program}/write`);
    for (const [length] of events.entries()) expect(conclude(program, events.slice(0, length)).failure).toBeDefined();
  });

  it('of an ACP agent finish only by `end_turn`', () => {
    const entries = ['gemini', 'opencode', 'claude'].flatMap((name) => recording(`acp/${name}-write`));
    const updates = entries.flatMap(({ update }) => (update ? [(update as { update: unknown }).update] : []));
    const responses = fc.constantFrom(...entries.flatMap(({ result }) => result ?? [])).chain(damaged);
    const property = fc.property(streamsFrom(updates), responses, (events, response) => {
      const working = events.reduce<Transcript>(readAcpUpdate, { ...EMPTY_TRANSCRIPT, phase: 'working' });
      expect(working.phase).toBe('working');
      const ended = readAcpResponse(working, response);
      expect(ended.phase === 'finished').toBe((response as { stopReason?: unknown })?.stopReason === 'end_turn');
      Usage.parse(spendOf(ended, { before: {}, price: undefined, failure: undefined }).usage);
      expect(agentErrorOfAcp(response).message).toBeTypeOf('string');
    });
    fc.assert(property, RUNS);
  });
});

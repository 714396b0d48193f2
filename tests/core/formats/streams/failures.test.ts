import { describe, expect, it } from 'vitest';
import { causeOf, whileRetrying } from '../../../../src/core/formats/streams/agent-errors.js';
import { type Ending, failureOf } from '../../../../src/core/formats/streams/failure.js';
import { resetTime } from '../../../../src/core/formats/streams/reset-time.js';
import { spendOf } from '../../../../src/core/formats/streams/spend.js';
import { EMPTY_TRANSCRIPT, type Transcript } from '../../../../src/core/formats/streams/transcript.js';
import { AgentFailure } from '../../../../src/core/schema/values/agent-outcome.js';

const NOW = Date.parse('2026-12-25T17:30:00Z');
const calendar = {
  now: NOW,
  today: 'Dec 25 2026',
  parse: (time: string) => Date.parse(/m$/i.test(time) ? `${time} UTC` : time),
};

describe('a turn that fails', () => {
  const advice = { name: 'Bot', install: 'install it', login: 'log in', allow: 'allow it' };
  const CHECK = "check the agent's `command` and `args`, and that Bot is up to date";
  const conclude = (transcript: object, ending: object, mode: 'build' | 'read-only' = 'build') =>
    failureOf({ ...EMPTY_TRANSCRIPT, ...transcript }, { code: 1, missing: false, stderr: '', ...ending } as Ending, {
      advice,
      mode,
      calendar,
    });
  const failed = (message: string, status?: number) => ({ phase: 'failed', trouble: { message, status } });
  const working = { phase: 'working' };

  it.each([
    [{}, { missing: true }, 'unavailable', 'Bot could not be started', 'install it'],
    [failed(' no\n', 401), {}, 'credentials', 'Bot has no valid credentials: no', 'log in'],
    [failed('no', 402), {}, 'credentials', 'Bot is out of credit: no', 'add credit to its account'],
    [failed('no', 408), {}, 'limit', 'Bot has to wait: no', undefined],
    [
      failed('no', 404),
      {},
      'unavailable',
      'Bot cannot use its model: no',
      "check the agent's `model` in the config, and `models` in the DAG",
    ],
    [
      failed('ECONNRESET'),
      {},
      'unavailable',
      'Bot cannot reach its service: ECONNRESET',
      'check the network, and any proxy or base URL that it is given',
    ],
    [failed('no'), {}, 'crashed', 'Bot failed: no', undefined],
    [{ ...failed('no'), denied: ['a', 'b', 'a'] }, {}, 'denied', 'Bot was denied permission: a, b', 'allow it'],
    [
      working,
      { overran: { kind: 'idle', seconds: 5 } },
      'idle',
      'Bot printed nothing for 5 s',
      "raise the agent's `idleSeconds`",
    ],
    [
      working,
      { overran: { kind: 'timeout', seconds: 5 } },
      'timeout',
      'Bot did not finish in 5 s',
      "raise the agent's `timeoutSeconds`",
    ],
    [
      { ...failed('no'), ...working },
      { stderr: ' 401 Unauthorized\n' },
      'crashed',
      'Bot exited with code 1 before it gave a result: 401 Unauthorized',
      undefined,
    ],
    [{}, { signal: 'SIGKILL' }, 'crashed', 'Bot was ended by SIGKILL before it gave a result', undefined],
    [
      {},
      { stderr: 'error: unknown option --x\nhelp: api key' },
      'unavailable',
      'Bot refused its arguments: unknown option --x',
      CHECK,
    ],
    [{}, { stderr: 'Not logged in' }, 'credentials', 'Bot has no valid credentials: Not logged in', 'log in'],
    [{}, { stderr: 'odd' }, 'unavailable', 'Bot exited with code 1 before it began: odd', CHECK],
  ])('after %j and %j is %s: %s', (transcript, ending, kind, message, hint) => {
    expect(AgentFailure.parse(conclude(transcript, ending))).toEqual({ kind, message, hint });
  });

  it.each([
    ['read-only', 'yes', undefined],
    ['read-only', ' ', 'denied'],
    ['build', 'yes', 'denied'],
  ] as const)('in %s mode, with a refused call and the answer %j, is %s', (mode, answer, kind) => {
    expect(conclude({ phase: 'finished', denied: ['a'], answer }, {}, mode)?.kind).toBe(kind);
  });
});

it.each([
  [
    'limit',
    [
      'statusCode: 429',
      'status_code=503',
      'usage limit',
      'ratelimit',
      "You've hit your session limit",
      '5-hour limit',
      'RESOURCE_EXHAUSTED',
      'status 403: quota',
    ],
  ],
  ['login', ['Unauthorised', 'no apikey', 'Please sign in again', 'login again', 'Your token has expired']],
  ['model', ['model x was not found', 'Unknown model']],
  ['network', ['Connection refused', 'EAI_AGAIN']],
])('the cause is %s for %j', (cause, messages) => {
  expect(messages.filter((message) => causeOf({ message }) !== cause)).toEqual([]);
});

it.each([
  [402, 1, false, 0, true],
  [429, 1, false, 2999, false],
  [429, 0, false, 3000, true],
  [429, 5, true, 59_999, false],
  [429, 0, true, 60_000, true],
  [undefined, 8, false, 0, false],
  [undefined, 9, false, 0, true],
  [undefined, 9, true, 0, false],
  [404, 99, false, 0, false],
])(
  'a retry of the status %s, after %s others, with work done (%s), in %s ms, is ended: %s',
  (status, retries, replied, retryInMs, isEnded) => {
    const transcript = whileRetrying(
      { ...EMPTY_TRANSCRIPT, retries, replied },
      { message: 'ECONNRESET', status, retryInMs },
    );
    expect([transcript.givenUp, transcript.phase]).toEqual(isEnded ? [true, 'failed'] : [undefined, 'starting']);
  },
);

describe('the end of a limit', () => {
  const DAY = 86_400_000;

  it.each([
    ['Retry after 1 hour, 2 mins and 10.25 Seconds', 3_730_250],
    ['retry in 5 milliseconds', 5],
    ['retry in 1 min 1 sec', 61_000],
    ['retry in 1 minute 1 second', 61_000],
    ['retry in 0.5ms', 1],
    ['retry in 2 months', undefined],
    ['resets in 31 days', 31 * DAY],
    ['resets in 32 days', undefined],
    [`"resets_at":${NOW / 1000 + 9}`, 9000],
    [`"resets_at": ${NOW / 1000 + 9}`, 9000],
    ['until 2026-12-25T17:30:01.5Z', 1500],
    ['reset on 2026-12-25T17:30:02Z', 2000],
    ['resets at 11pm', 331 * 60_000],
    ['try again at Jan 1st, 2027 5:29 PM', 7 * DAY],
    ['resets Dec 26 at 5:29pm', DAY],
    ['resets Dec 25, 3am', undefined],
    ['resets 5:19pm', undefined],
    ['resets 5:18pm', DAY - 11 * 60_000],
  ])('in "%s" is %s ms away', (message, away) => {
    expect(resetTime({ message }, undefined, calendar)).toBe(away && NOW + away);
  });

  it("is taken from a program's delay only if that is long, and from its words only if it states no time", () => {
    const after = (retryInMs: number) => resetTime({ message: '', retryInMs }, undefined, calendar);
    expect([after(59_999), after(60_000)]).toEqual([undefined, NOW + 60_000]);
    expect([NOW, NOW + 1].map((stated) => resetTime({ message: 'retry in 1s' }, stated, calendar))).toEqual([
      undefined,
      NOW + 1,
    ]);
  });
});

describe('what a turn spent', () => {
  const spent = (transcript: Partial<Transcript>, before = {}, kind?: 'unavailable') =>
    spendOf(
      { ...EMPTY_TRANSCRIPT, ...transcript },
      { before, price: undefined, failure: kind && { kind, message: '' } },
    );

  it('is nothing only if it was refused before anything was billed', () => {
    expect(spent({}, { input: 5 }, 'unavailable')).toEqual({ usage: { usd: 0, tokens: 0 }, totals: { input: 5 } });
    expect(spent({ totals: { usd: 1 } }, {}, 'unavailable')).toStrictEqual({
      usage: { usd: 1, tokens: null },
      totals: { usd: 1 },
    });
    expect(spent({ totals: { input: 2, output: 1 } }, {}, 'unavailable').usage).toEqual({
      usd: null,
      tokens: 3,
      estimatedUsd: 0.00004,
    });
  });

  it('is the growth of the totals, or the sum of its requests if that is more', () => {
    const requests = { a: { input: 1, output: 2 }, b: { input: 1, output: 3 } };
    expect(spent({ requests, totals: { input: 30, output: 11, usd: 1 } }, { input: 10, output: 10, usd: 1 })).toEqual({
      usage: { usd: 0, tokens: 25 },
      totals: { input: 30, output: 11, usd: 1 },
    });
    expect(spent({ requests }, { input: 10 }).totals).toStrictEqual({ input: 12, output: 5, estimatedUsd: 0.00016 });
  });

  it.each([{ input: 1 }, { output: 1 }])('is unknown with only %j', (totals) => {
    expect(spent({ totals }).usage.tokens).toBeNull();
  });
});

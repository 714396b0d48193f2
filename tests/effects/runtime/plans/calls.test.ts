// The engine's side of a plan, with the test in the plan's place.
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../../src/core/base/limits.js';
import { allCalls, nextWake, resultsFrom } from '../../../../src/core/state/model/plan.js';
import { pendingEffects } from '../../../../src/core/state/selectors/effects.js';
import { SEE_HOOKS } from '../../../../src/core/workflows/plans/faults.js';
import {
  amend,
  asked,
  call,
  ending,
  endPlan,
  failing,
  judges,
  NO_JSON,
  planRun,
  step,
  told,
  tryCall,
  unit,
  view,
} from '../../../core/workflows/world.js';
import { BLOB, type Story, type World } from '../../../support/story.js';

const ask = (run: Story, ...prompts: string[]) =>
  prompts.reduce((story, prompt) => call(story, 'agent', { prompt }), run);
const resultsOf = (run: Story) => resultsFrom(run.state, 0);
const crashing = (...prompts: string[]): World => ({
  agent: ({ prompt }) =>
    prompts.includes(prompt.join()) ? { failure: { kind: 'crashed', message: 'exit 1' } } : undefined,
});
const unanswered = (run: Story) =>
  pendingEffects(run.state).map(({ request }) => ('name' in request ? request.name : request.kind));

function throwing(run: Story, cause?: number) {
  step(run, { ending: { failure: { message: 'it threw', cause } } });
  return run;
}

describe('h.agent', () => {
  it('asks on a copy of the head, and keeps equal calls apart', () => {
    const run = ask(planRun(), 'a', 'b', 'a');
    call(run, 'agent', { prompt: 'c', profile: 'claude', model: 'big', schema: { type: 'array' } });
    const { head } = run.state;
    const usual = { role: 'plan', mode: 'scratch', base: head, from: head, sample: 0 };
    expect(run.dataOf('agent.requested')).toEqual([
      { ...usual, name: 'call-1', prompt: ['a'] },
      { ...usual, name: 'call-2', prompt: ['b'] },
      { ...usual, name: 'call-3', prompt: ['a'], sample: 1 },
      { ...usual, name: 'call-4', prompt: ['c'], agent: 'claude', model: 'big', schema: { type: 'array' } },
    ]);
  });

  it('gives text, a value or an error, in the order in which they came', () => {
    const run = call(ask(planRun(), 'slow', 'bad'), 'agent', { prompt: 'list', schema: {} });
    run.settle({
      agent: (input) => crashing('bad').agent?.(input) ?? { value: [1] },
      holds: (input) => 'name' in input && input.name === 'call-1',
    });
    expect(resultsOf(run.settle())).toEqual([
      { ordinal: 2, result: { error: 'h.agent failed: exit 1' } },
      { ordinal: 3, result: { value: [1] } },
      { ordinal: 1, result: { answer: BLOB } },
    ]);
    expect(resultsFrom(run.state, 2).map(({ ordinal }) => ordinal)).toEqual([1]);
  });

  it('has its answers listed in a file, unless the cache is off', () => {
    const cacheOf = (cache: boolean) =>
      view(
        ask(ask(planRun({ options: { cache } }), 'good', 'bad').settle(crashing('bad')), 'open'),
        'workflows/story/cache.json',
      );
    expect([cacheOf(true), cacheOf(false)]).toEqual([
      { key: { ordinal: 1, call: { prompt: 'good' }, sample: 0, answer: BLOB } },
      undefined,
    ]);
  });
});

it.each([
  ['agent', 'x', 'expected a prompt, or { prompt, profile, schema }'],
  ['agent', {}, 'prompt: expected a prompt'],
  ['agent', { prompt: ' ' }, 'prompt: expected a prompt, not ""'],
  ['agent', { prompt: 'x', profile: 1 }, 'profile: expected the name of an agent'],
  ['agent', { prompt: 'x', model: 1 }, 'model: expected the name of a model'],
  ['agent', { prompt: 'x', schema: 'array' }, 'schema: expected a JSON Schema'],
  [
    'agent',
    { prompt: 'x', schema: { type: 'text' } },
    'schema: the JSON Schema cannot be used: Unsupported type: text',
  ],
  ['agent', { prompt: 'x', agent: 'claude' }, 'agent: unknown key "agent": did you mean "profile"?'],
  ['agent', { prompt: 'x', outputSchema: {} }, 'outputSchema: unknown key "outputSchema": did you mean "schema"?'],
  ['agent', { prompt: 'x', json_schema: {} }, 'json_schema: unknown key "json_schema": did you mean "schema"?'],
  ['council', 1, 'expected { question, board }'],
  ['council', {}, 'question: expected a question'],
  ['council', { question: 'x', members: [] }, 'members: unknown key "members": did you mean "board"?'],
  ['mission', {}, 'a mission has either "units" or "milestones"'],
  ['phase', 1, 'expected the name of the phase'],
  ['sleep', '5s', 'expected a number of milliseconds'],
  ['sleep', LIMITS.timeoutSeconds * 1000 + 1, `a sleep lasts at most ${LIMITS.timeoutSeconds} seconds`],
] as const)('refuses h.%s(%j), with its place', (hook, args, problem) => {
  expect(step(planRun(), { calls: [{ hook, args, fingerprint: '', place: 'plan.ts:3' }] })).toEqual({
    refused: 'bad-input',
    message: `h.${hook}: ${problem} (plan.ts:3)`,
    hint: SEE_HOOKS,
  });
});

it('refuses an agent that the config does not have', () => {
  expect(tryCall(planRun(), 'agent', { prompt: 'x', profile: 'nobody' })?.message).toBe(
    'h.agent: there is no agent "nobody" (alembic.config.json)',
  );
});

it('records readings in a row as one event, and gives each call its own value back', () => {
  const run = planRun();
  const reading = (hook: string, draw?: number) => ({ hook, fingerprint: hook, draw });
  const log = { hook: 'log', fingerprint: 'log', args: 'hello' };
  step(run, { calls: [log, reading('random', 0), reading('random', 0.5), reading('now'), log] });
  expect(run.dataOf('plan.read')).toEqual([
    { ordinal: 2, hook: 'random', values: [0, 0.5] },
    { ordinal: 4, hook: 'now', values: [run.now] },
  ]);
  expect(resultsOf(run)).toEqual([0, 0.5, run.now].map((value, place) => ({ ordinal: place + 2, result: { value } })));
  expect(allCalls(ask(run, 'a').settle().state).map(({ hook }) => hook)).toEqual([
    'log',
    'random',
    'random',
    'now',
    'log',
    'agent',
  ]);
});

it('wakes sleeps when they are due, the earliest first', () => {
  const run = [300, 99.5, 200, LIMITS.timeoutSeconds * 1000].reduce((story, ms) => call(story, 'sleep', ms), planRun());
  const start = run.now;
  const wokenAt = (ms: number) => {
    run.now = start + ms;
    return [resultsOf(run.do('wakePlan', {})).map(({ ordinal }) => ordinal), nextWake(run.state) - start];
  };
  expect([wokenAt(99), wokenAt(100), wokenAt(300)]).toEqual([
    [[], 100],
    [[2], 200],
    [[2, 3, 1], LIMITS.timeoutSeconds * 1000],
  ]);
  expect(call(planRun(), 'sleep', -5).dataOf('plan.called')[0]?.until).toBe(start);
});

it('tells the log what the plan says, and whom it asks', () => {
  const run = call(call(call(planRun(), 'phase', 'Build'), 'log', 'hello'), 'sleep', 1);
  step(run, { calls: [{ hook: 'agent', args: { prompt: 'a' }, fingerprint: '', place: 'plan.ts:3' }] });
  expect(told(run).slice(1)).toEqual([
    'phase: Build',
    'plan: hello',
    'call 4 asks an agent (plan.ts:3)',
    'base check: the gates run on the untouched tree, in a fresh copy',
    'build ok, test ok, lint ok',
  ]);
});

describe('a plan that does not know the whole history', () => {
  const why = { code: 'bad-input', message: 'it is stuck', hint: '' } as const;

  it.each<[string, () => Story, object]>([
    ['a call', () => ask(planRun(), 'a'), { first: 1 }],
    ['a retry', () => planRun(), { retries: 1 }],
    ['its own end', () => endPlan(planRun()), {}],
    ['a halt', () => planRun().do('haltPlan', { why }), {}],
  ])('is refused for missing %s', (_, tell, claim) => {
    expect(step(tell(), claim)).toEqual({
      refused: 'stale',
      message: 'the plan has moved on since',
      hint: 'replay it from the journal',
    });
  });

  it('does not halt the run twice', () => {
    expect(planRun().do('haltPlan', { why }).do('haltPlan', { why }).dataOf('run.halted')).toEqual([why]);
  });
});

describe('the end of a plan', () => {
  it('withdraws the calls that nobody will read, and no other work', () => {
    const run = call(ask(planRun(), 'a'), 'council', { question: 'Go?' });
    expect(unanswered(endPlan(run))).toEqual(['plan-call-2/optimist', 'plan-call-2/pragmatist']);
  });

  it('lets them finish if a failed call ended it, for a resume goes on from them', () => {
    const run = ask(planRun(), 'bad', 'slow').settle({
      ...crashing('bad'),
      holds: (input) => 'name' in input && input.name === 'call-2',
    });
    expect([unanswered(throwing(run, 1)), ending(run.settle())]).toEqual([['call-2'], ['FAILED', 'it threw']]);
  });

  it('fails the run though a unit is parked, and else waits for it', () => {
    const parked = () => call(planRun(), 'mission', { units: [unit('a', { tier: 'T4' })] });
    expect([ending(throwing(parked()))[0], ending(endPlan(parked()))[0], ending(planRun())[0]]).toEqual([
      'FAILED',
      'WAITING',
      'RUNNING',
    ]);
  });
});

describe('a resume', () => {
  const retried = (run: Story) =>
    run
      .resume()
      .dataOf('plan.retried')
      .flatMap(({ ordinals }) => ordinals);
  /** The plan got past the failure of call 1, and then made two more. */
  const twoRounds = () => {
    const world = crashing('optional', 'needed');
    return ask(ask(planRun(), 'optional').settle(world), 'needed', 'fine').settle(world);
  };

  it('undoes the failure that ended the plan, and keeps every other result', () => {
    const run = throwing(twoRounds(), 2);
    expect([retried(run), unanswered(run), resultsOf(run).map(({ ordinal }) => ordinal)]).toEqual([
      [2],
      ['call-2'],
      [1, 3],
    ]);
    expect(step(run, { retries: 0 })?.refused).toBe('stale');
    expect(ending(endPlan(run.settle()).settle())[0]).toBe('DONE');
  });

  it('undoes every failure from the fatal one on', () => {
    expect(retried(throwing(twoRounds(), 1))).toEqual([1, 2]);
  });

  it('undoes the failures since the last paid call, if the plan threw an error of its own', () => {
    expect(retried(throwing(call(twoRounds(), 'log', 'giving up')))).toEqual([2]);
  });

  it.each([
    ['council', { question: 'Go?' }],
    ['mission', { units: [] }],
  ] as const)('treats an h.%s as a sign that the failures before it were dealt with', (hook, args) => {
    expect(retried(throwing(call(twoRounds(), hook, args).settle(judges())))).toEqual([]);
  });

  it('undoes nothing for a plan that threw before any call, or that ended well', () => {
    expect(retried(throwing(planRun()))).toEqual([]);
    const rejected = endPlan(twoRounds().resume({ confirmed: false })).do('reject', { subject: 'publish' });
    expect(retried(rejected)).toEqual([]);
  });

  it('asks again what was withdrawn when the plan ended', () => {
    const run = ask(planRun(), 'bad', 'slow').settle({
      ...crashing('bad'),
      holds: (input) => 'name' in input && input.name === 'call-2',
    });
    expect(unanswered(throwing(run).resume())).toEqual(['call-1', 'call-2']);
  });

  it('fails the call again if its agent has left the config', () => {
    const config = { agents: { default: { command: ['x'] }, gone: { command: ['y'] } } };
    const run = call(planRun({ config }), 'agent', { prompt: 'bad', profile: 'gone' }).settle(crashing('bad'));
    amend(throwing(run, 1), { agents: {} }).resume();
    expect(resultsOf(run)).toEqual([
      { ordinal: 1, result: { error: 'h.agent: there is no agent "gone" (alembic.config.json)' } },
    ]);
  });

  it.each([
    ['lacked a quorum', { contrarian: NO_JSON }, 6],
    ['has spoken', {}, 3],
  ])('asks a council again only if it had no quorum: one that %s', (_, answers, votes) => {
    const run = throwing(call(planRun(), 'council', { question: 'Go?' }).settle(judges(answers)));
    run.resume().settle(judges());
    expect([asked(run, 'council').length, resultsOf(run)]).toEqual([votes, [{ ordinal: 1, result: { value: 'GO' } }]]);
  });

  it('gives a failed mission another chance only after the run has ended', () => {
    const run = call(planRun(), 'mission', { units: [{ id: 'a', proof: ['no'] }] }).settle({ check: failing('no') });
    expect(run.resume({ concurrency: 2 }).dataOf('plan.retried')).toEqual([]);
    expect(retried(throwing(run, 1))).toEqual([1]);
  });

  it('does not ask twice for what is under way when a mission is reopened', () => {
    const run = call(planRun(), 'mission', { units: [unit('a', { tier: 'T4' })] }).do('reject', { subject: 'a' });
    expect([unanswered(ask(run, 'meanwhile').do('propose', {})), resultsOf(run)]).toEqual([['call-2'], []]);
  });
});

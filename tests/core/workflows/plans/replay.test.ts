import { describe, expect, it } from 'vitest';
import { beginDryRun, PLACEHOLDER } from '../../../../src/core/engine/dry-run.js';
import type { Hook } from '../../../../src/core/schema/events/plans.js';
import { CLOSED_GLOBALS, malformed, nonDeterministic } from '../../../../src/core/workflows/plans/faults.js';
import { mismatch } from '../../../../src/core/workflows/plans/mismatch.js';
import { exactMatcher, matcherAfterRetry } from '../../../../src/core/workflows/plans/replay.js';
import { BASE } from '../../../support/story.js';
import { numbered } from '../../reports/steady.js';
import { planRun, unit } from '../world.js';

describe('a replay', () => {
  it('must make the recorded calls in their order, and may then make new ones', () => {
    const matcher = exactMatcher(['a', 'b']);
    expect([matcher.match('a'), matcher.missing(1), matcher.missing(2)]).toEqual([1, undefined, 2]);
    expect(['b', 'c'].map(matcher.match)).toEqual([2, 3]);
    expect(exactMatcher(['a', 'b']).match('b')).toEqual({ expected: 1 });
  });

  it('after a retry matches each call to the first equal one that is free', () => {
    const matcher = matcherAfterRetry(['a', 'cleanup', 'b', 'a']);
    expect([...['b', 'a', 'a', 'a', 'new'].map(matcher.match), matcher.missing(4)]).toEqual([3, 1, 4, 5, 6, undefined]);
  });

  const asking = (word: string, place: string) => {
    const prompt = [...numbered(5, 'before '), word, ...numbered(3, 'after ')].join('\n');
    return { hook: 'agent' as const, args: { prompt }, fingerprint: word, place };
  };

  it('shows the line of a prompt that changed', () => {
    expect(mismatch(2, asking('old', 'plan.ts:3'), asking('new', 'plan.ts:4'))).toMatchInlineSnapshot(`
      {
        "hint": "resume with the versions of Node and alembic that began the run, or start a new run, which reuses cached answers",
        "message": "replay mismatch at call 2: the plan (+) did not repeat the journal (-) (plan.ts:4)
        h.agent({
          "prompt": "before 1\\n
        …
        before 4\\n
        before 5\\n
      - old\\n
      + new\\n
        after 1\\n
        after 2\\n
        after 3"
        })",
        "refused": "bad-input",
      }
    `);
  });

  it('shows the whole of a call that was not made again', () => {
    const { message } = mismatch(2, asking('old', 'plan.ts:3'), undefined);
    expect(message.split('\n', 3)).toEqual([
      'replay mismatch at call 2: the plan did not make this call again (plan.ts:3)',
      '- h.agent({',
      '-   "prompt": "before 1\\n',
    ]);
    expect(message.split('\n')).toHaveLength(12);
  });

  it('shows calls that have no arguments', () => {
    expect(mismatch(1, { hook: 'now', fingerprint: '' }, { hook: 'random', fingerprint: '' }).message).toMatch(
      /\(-\)\n- h.now\(\)\n\+ h.random\(\)$/,
    );
  });
});

describe('a plan that would not replay', () => {
  it('is told what to use instead', () => {
    const byHint = new Map<string, string>();
    for (const used of [...Object.keys(CLOSED_GLOBALS), 'Date.now()', 'Math.random()', 'node:fs']) {
      const { hint } = nonDeterministic('plan.ts', used, undefined);
      byHint.set(hint, `${byHint.get(hint) ?? ''} ${used}`.trim());
    }
    expect(Object.fromEntries(byHint)).toMatchInlineSnapshot(`
      {
        "a plan has no I/O: import the data, ask \`h.agent\`, or run a command as the proof of a unit": "process require fetch WebSocket XMLHttpRequest node:fs",
        "do without it: its results differ from one replay to the next": "WeakRef FinalizationRegistry Atomics WebAssembly",
        "use \`await h.now()\` for the time, and \`new Date(await h.now())\` for a date": "performance Temporal Date.now()",
        "use \`await h.random()\`": "crypto Math.random()",
        "use \`await h.sleep(ms)\`": "setTimeout setInterval setImmediate",
      }
    `);
  });

  it('is named with the place of the fault', () => {
    expect(nonDeterministic('plan.ts', 'fetch', 'lib.ts:2').message).toBe(
      'plan module plan.ts is non-deterministic: it uses fetch (lib.ts:2)',
    );
    expect(malformed('plan.ts', 'is empty', 'fill it')).toEqual({
      refused: 'bad-input',
      message: 'plan module plan.ts is empty',
      hint: 'fill it',
    });
  });
});

describe('a dry run', () => {
  function rehearse(setting = {}) {
    const rehearsal = beginDryRun(planRun(setting).state, 1000);
    return (hook: Hook, args?: unknown, draw?: number) =>
      rehearsal.pretend({ hook, args: args as never, fingerprint: '', draw });
  }
  const settled = (value?: unknown) => ({ is: 'settled', value });

  it.each<[Hook, unknown, object]>([
    ['log', PLACEHOLDER, { is: 'no-result' }],
    ['phase', PLACEHOLDER, { is: 'no-result' }],
    ['agent', { prompt: `more on ${PLACEHOLDER}` }, settled(PLACEHOLDER)],
    ['agent', { prompt: 'list', schema: {} }, { is: 'no-result' }],
    ['agent', { prompt: 'x', profile: PLACEHOLDER }, { is: 'unknown' }],
    ['council', { question: PLACEHOLDER }, settled('GO')],
    ['mission', { units: [unit(PLACEHOLDER)] }, { is: 'unknown' }],
    [
      'mission',
      { title: PLACEHOLDER, units: [unit('a', { proof: [PLACEHOLDER] })] },
      settled({ tree: BASE.tree, units: [{ id: 'a', status: 'DONE' }] }),
    ],
  ])('makes up a result for h.%s(%j)', (hook, args, pretence) => {
    expect(rehearse()(hook, args)).toEqual(pretence);
  });

  it('has a clock that a sleep moves on, and never back', () => {
    const pretend = rehearse();
    expect([pretend('sleep', 4.5), pretend('sleep', -9), pretend('now'), pretend('random', undefined, 0)]).toEqual([
      settled(),
      settled(),
      settled(1005),
      settled(0),
    ]);
  });

  it('refuses what the run would', () => {
    expect(rehearse()('agent')).toMatchObject({
      is: 'refused',
      refusal: { message: expect.stringMatching(/^h.agent: expected a prompt/) },
    });
  });

  it.each([{}, { council: true }])('lets a mission build on every milestone of an earlier one, with %j', (options) => {
    const pretend = rehearse({ options });
    pretend('mission', { milestones: [{ units: [unit('a')] }, { units: [unit('b')] }] });
    expect(pretend('mission', { units: [unit('a', { dependsOn: 'b' })] })).toMatchObject(
      settled({ units: [{ id: 'a-2' }] }),
    );
  });
});

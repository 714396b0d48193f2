import { describe, expect, it } from 'vitest';
import { diffRuns } from '../../src/core/diff/diff.js';
import { BASE, dag, failed, given, revOf, type Setting, type Story, type World, workOf } from '../support/story.js';

const TASKS = { left: [], right: [], join: ['left', 'right'] };

const ran = (world: World = {}, setting: Setting = {}, tasks: Parameters<typeof dag>[0] = TASKS) =>
  given(dag(tasks), { kind: 'dag', ...setting }).settle(world);

const places = (a: Story, b: Story, read?: (id: string) => string) =>
  diffRuns(a.entries, b.entries, read).differences.map(({ aspect, where }) => `${aspect}: ${where}`);

/** Fails the first test gate of `task`. */
function failingOnce(task: string, output: string): World {
  let tries = 0;
  return {
    check: ({ kind }, input) => (kind === 'test' && input.task === task && ++tries === 1 ? failed(output) : undefined),
  };
}

describe('two runs are the same', () => {
  it('though their tasks landed in another order, on other trees', () => {
    const merged: World = {
      other: ({ id, epoch, input }) =>
        input.kind === 'merge'
          ? { type: 'finishMerge', data: { effect: id, epoch, outcome: { rev: revOf('both') } } }
          : undefined,
    };
    const usual = ran(merged);
    const late = ran({ ...merged, holds: (input) => input.kind === 'agent' && input.task === 'left' }).settle(merged);
    const order = (story: Story) => story.dataOf('task.landed').map(({ task }) => task);
    expect([order(usual), order(late)]).toEqual([
      ['left', 'right', 'join'],
      ['right', 'left', 'join'],
    ]);
    expect(diffRuns(usual.entries, late.entries)).toMatchObject({ same: true, firstDivergence: null });
  });

  it('though a failure, and so the next prompt, names other paths and durations', () => {
    const noisy = (folder: string, ms: number) =>
      ran({
        ...failingOnce('join', `boom at /tmp/${folder}/a.js:3 after ${ms}ms`),
        agent: ({ prompt }) => ({ prompt: workOf(JSON.stringify(prompt)).patch }),
      });
    expect(places(noisy('one', 12), noisy('two', 345))).toEqual([]);
  });

  it('though one came from the cache, as long as no cost is known', () => {
    const cached = ran({ agent: () => ({ usage: { usd: 0, tokens: 0 }, saved: { usd: null, tokens: null } }) });
    expect(places(ran(), cached)).toEqual([]);
  });

  it('though one had an attempt that was voided', () => {
    const [plain, interrupted] = [given(dag({ a: [] })), given(dag({ a: [] }))];
    interrupted.submit('a', { tree: 'draft' });
    for (const story of [plain, interrupted]) story.complete('a', {}, { tree: 'final' });
    expect(interrupted.dataOf('attempt.voided')).toHaveLength(1);
    expect(places(plain, interrupted)).toEqual([]);
  });
});

describe('a difference is named by its place', () => {
  it('in the scope', () => {
    const { firstDivergence } = diffRuns(ran().entries, ran({}, { config: { gateTimeoutSeconds: 5 } }).entries);
    expect(firstDivergence).toMatchObject({
      where: 'run, settings.gateTimeoutSeconds',
      a: { seq: 1, text: '600' },
      b: { seq: 1, text: '5' },
    });
  });

  it('in a prompt', () => {
    const reworded = ran({}, {}, { ...TASKS, left: { prompt: 'do it well' } });
    expect(places(ran(), reworded)).toEqual([
      'scope: task left, definition.prompt',
      'prompt: task left, attempt 1, prompt',
    ]);
  });

  it('in a prompt that only the record shows, as after an upgrade', () => {
    const other = ran({ agent: ({ task }) => (task === 'join' ? { prompt: workOf('other').patch } : undefined) });
    expect(places(ran(), other)).toEqual(['prompt: task join, attempt 1, prompt']);
  });

  it('in a check, with the extra attempt as one line', () => {
    expect(places(ran(), ran(failingOnce('join', 'boom')))).toEqual([
      'verdict: task join, attempt 1, check test',
      'verdict: task join, attempt 1, check lint',
      'verdict: task join, attempt 1, verdict',
      'scope: task join, attempt 2',
      'tree: run, final tree',
    ]);
  });

  it('in why the same tree failed', () => {
    const { differences } = diffRuns(
      ran(failingOnce('join', 'boom')).entries,
      ran(failingOnce('join', 'bang')).entries,
    );
    expect(differences).toMatchObject([{ what: 'verdict', a: { text: 'boom' }, b: { text: 'bang' } }]);
  });

  it('in cost, when one was paid for and the other cached', () => {
    const usage = { usd: 0.25, tokens: 10 };
    const paid = ran({ agent: () => ({ usage }) }, {}, { a: [] });
    const cached = ran({ agent: () => ({ usage: { usd: 0, tokens: 0 }, saved: usage }) }, {}, { a: [] });
    expect(places(paid, cached)).toEqual(['cost: task a, attempt 1, cost', 'cost: run, total cost']);
  });

  it('in a task that only one run has', () => {
    expect(places(ran({}, {}, { a: [] }), ran({}, {}, { a: [], b: ['a'] }))).toEqual([
      'scope: task b',
      'tree: run, final tree',
    ]);
  });

  it('in patches on different bases, by their changed lines', () => {
    const withPatch = (base: string, patch: string) => {
      const agent: World['agent'] = ({ task }) => ({
        work: {
          ...workOf(task === 'a' ? base : 'last'),
          files: ['f'],
          patch: workOf(task === 'a' ? BASE.tree : patch).patch,
        },
      });
      return ran({ agent }, {}, { a: [], b: ['a'] });
    };
    const patches = ['@@ -1 +1 @@\n one\n+new', '@@ -5 +5 @@\n five\n+new', '@@ -5 +5 @@\n five\n+other'] as const;
    const read = (id: string) => patches.find((text) => workOf(text).patch === id) ?? '';
    expect(places(withPatch('x', patches[0]), withPatch('y', patches[1]), read)).toEqual([]);
    expect(places(withPatch('x', patches[0]), withPatch('y', patches[2]), read)).toEqual([
      'tree: task b, attempt 1, patch',
    ]);
  });
});

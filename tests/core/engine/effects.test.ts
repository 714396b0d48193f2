import { describe, expect, it } from 'vitest';
import { effectOf } from '../../../src/core/engine/effect-input.js';
import type { CommandInput } from '../../../src/core/schema/commands/table.js';
import type { AgentFailure } from '../../../src/core/schema/values/agent-outcome.js';
import { allPending, pendingEffects } from '../../../src/core/state/selectors/effects.js';
import {
  amend,
  before,
  calls,
  claimFirst,
  eventsOf,
  failing,
  inPlace,
  pending,
  refusalOf,
  tasksOnly,
  trials,
  unattended,
} from '../../support/stories.js';
import { BASE, outcomeOf, PASSED, revOf, type Story, scopeOf, type World, workOf } from '../../support/story.js';

const NO_DISK = { code: 'environment', message: 'the disk is full', hint: 'free some space' } as const;
const agentFails = (failure: AgentFailure, usd = 0, tokens = 0): World => ({
  agent: () => ({ failure, usage: { usd, tokens } }),
});

describe('a claim', () => {
  it('goes to the first of two drivers', () => {
    const run = unattended({ a: [] });
    const { id } = claimFirst(run);
    expect(refusalOf(run, 'claim', { effect: id, epoch: 1, owner: 'second' })).toBe(
      `stale: effect ${id} was settled, withdrawn or claimed by another | nothing needs doing`,
    );
    expect(refusalOf(run, 'claim', { effect: 999, epoch: 1, owner: 'second' })).toMatch(/^stale/);
  });

  it('is needed for an outcome of any kind, and must be of that kind', () => {
    const run = unattended({ a: [] }).settle(before('landing'));
    const [{ id: effect }] = allPending(run.state);
    const { outcome } = outcomeOf(claimFirst(unattended({ a: [] }))).data as never;
    const outcomes = {
      finishAgent: { outcome },
      finishChecks: { runs: [] },
      finishMerge: { outcome: { conflicts: [] } },
      finishPromotion: { work: workOf('x') },
    };
    const answers = (orders: object) =>
      Object.entries(orders).map(
        ([type, data]) => run.try({ type, data: { effect, epoch: 1, ...data } } as CommandInput)?.refused,
      );
    const unclaimed = { finishLanding: { rev: BASE }, failEffect: { why: NO_DISK }, loseEffect: { reason: '' } };
    expect(answers(unclaimed)).toEqual(Array(3).fill('stale'));
    run.claim(effect);
    expect(answers(outcomes)).toEqual(Array(4).fill('stale'));
    expect(refusalOf(run, 'finishLanding', { effect, epoch: 1, rev: BASE })).toBe(
      'refused: the landed tree is not the one that was checked | report this as a bug',
    );
  });

  it('is of no more agent calls at once than the concurrency', () => {
    const run = unattended({ a: [] }, { options: { concurrency: 2, overrides: { bestOf: 3 } } });
    expect([allPending(run.state).length, pendingEffects(run.state).length]).toEqual([3, 2]);
  });
});

describe('what an executor is given', () => {
  it('holds the terms of the frozen config, and keeps the hidden tests from confined programs', () => {
    const config = { gateTimeoutSeconds: 7, passEnv: ['NPM_TOKEN'], sandbox: true, verification: { heldOut: '../h' } };
    expect(claimFirst(unattended({ a: [] }, { config, options: { cache: false } }))).toMatchObject({
      runId: 'story',
      epoch: 1,
      terms: { timeoutSeconds: 7, passEnv: ['NPM_TOKEN'], sandbox: { enabled: true }, hidden: ['../h'] },
      input: { role: 'builder', mode: 'build', cache: false },
    });
    expect(claimFirst(unattended({ a: [] }))).toMatchObject({ terms: { hidden: [] }, input: { cache: true } });
  });

  it('is a refusal once its agent is gone from the config', () => {
    const { state } = unattended({ a: [] });
    expect(effectOf({ ...state, scope: scopeOf({ agents: {} }) }, allPending(state)[0])).toMatchObject({
      message: expect.stringContaining('no agent is configured'),
    });
  });

  describe('of earlier test reports', () => {
    const reportOf = (tree: string) => ({ tree, report: workOf(tree).patch });
    const reporting = (world: World = {}): World => ({
      other(effect) {
        const order = outcomeOf(effect, world);
        if (order.type !== 'finishChecks' || effect.input.kind !== 'checks') return order;
        const suites = [reportOf(effect.input.subject.tree)];
        for (const run of order.data.runs) if (run.kind === 'test') run.suites = suites;
        return order;
      },
    });
    const lastReports = (run: Story) => trials(run).findLast(({ task }) => task)?.suites;
    const reportsOf = (...names: string[]) => names.map((name) => reportOf(revOf(name).tree));

    it('are those of the base, and of the tree on which the task became ready', () => {
      const run = inPlace({ a: [], b: ['a'], c: ['a'] }, { config: { verification: { enabled: true } } });
      for (const task of 'abc') run.complete(task, reporting(), { tree: task });
      expect(lastReports(run)).toEqual(reportsOf('b', 'a'));
      expect(trials(run)[0].suites).toEqual([]);
    });

    it("include the tree's own only if its tests are known to pass", () => {
      const again = (world: World) =>
        inPlace({ a: [] }).complete('a', reporting(world), { tree: 'same' }).complete('a', {}, { tree: 'same' });
      expect([lastReports(again(failing('lint'))), lastReports(again(failing('test')))]).toEqual([
        reportsOf('same'),
        [],
      ]);
    });

    it('are none after an amendment, which may have changed the test command', () => {
      const run = inPlace({ a: [], b: [] }).complete('a', reporting());
      expect(lastReports(amend(run, { a: [], b: [] }, scopeOf({ gateTimeoutSeconds: 5 })).complete('b'))).toEqual([]);
    });
  });
});

describe('a fault of the environment', () => {
  const fail = (run: Story, { id, epoch } = claimFirst(run), why: typeof NO_DISK | object = NO_DISK) =>
    run.do('failEffect', { effect: id, epoch, why: why as never });

  it('halts an unattended run for its first cause, lets work under way end, and starts none', () => {
    const run = unattended({ a: [], b: [], c: [], d: [] });
    const [a, b, c] = pendingEffects(run.state)
      .slice(0, 3)
      .map(({ id }) => run.claim(id));
    fail(fail(run, a), b, { ...NO_DISK, message: 'and more' });
    expect(run.report().run).toMatchObject({ status: 'HALTED', reason: 'the disk is full' });
    expect(pendingEffects(run.state).map(({ id }) => id)).toEqual([c.id]);
    expect(refusalOf(run, 'claim', { effect: a.id, epoch: 2, owner: 'eager' })).toMatch(/^stale/);
    expect(eventsOf(run, () => run.try(outcomeOf(c)))).toEqual(['agent.finished c', 'work.submitted c']);
    expect(run.resume().settle(tasksOnly).report().tasks).toMatchObject(Array(4).fill({ status: 'DONE', attempts: 1 }));
  });

  it.each(['checks', 'landing'])('drops the attempt in a checkout, when it meets the %s', (kind) => {
    const run = fail(inPlace({ a: [] }).complete('a', before(kind)));
    expect([pending(run), run.state.halt]).toEqual([[], undefined]);
    expect(run.task('a')).toMatchObject({ status: 'PENDING', attempts: 0, voided: NO_DISK });
  });

  it.each([
    [{}, { code: 'environment', message: 'no tool', hint: 'mend the cause, then try again' }],
    [
      { cause: 'source-changed', output: 'more', hint: 'keep still' },
      { code: 'environment', message: 'no tool\nmore', hint: 'keep still' },
    ],
    [{ cause: 'baseline-missing' }, { code: 'baseline-missing' }],
  ] as const)('in a check that says %j halts the run, and is no evidence', (more, halt) => {
    const run = unattended({ a: [] }).settle(failing('test', { status: 'errored', summary: 'no tool', ...more }));
    expect(run.state.halt).toMatchObject(halt);
    expect(run.resume().settle(tasksOnly).report().tasks).toMatchObject([{ status: 'DONE', notes: undefined }]);
  });

  it('includes results for checks that were not requested', () => {
    for (const wrong of [
      { check: 1, kind: 'lint' },
      { check: 9, kind: 'lint' },
    ]) {
      const run = unattended({ a: [] }).settle(before('checks'));
      const runs = [{ check: 0, kind: 'build' }, wrong].map((each) => ({ ...each, result: PASSED, durationMs: 1 }));
      expect(run.do('finishChecks', { effect: claimFirst(run).id, epoch: 1, runs }).state.halt).toEqual({
        code: 'environment',
        message: 'results came back for checks that were not asked for',
        hint: 'use one version of alembic everywhere',
      });
    }
  });

  it('is an agent that cannot be started, whose cost counts if it had any', () => {
    const halted = (usd: number, tokens: number) =>
      unattended({ a: [] }).settle(agentFails({ kind: 'unavailable', message: 'not found' }, usd, tokens));
    expect(halted(0, 0).state.halt?.hint).toBe('`alembic doctor` checks the agents');
    expect([halted(0, 0), halted(1, 0), halted(0, 1)].map((run) => run.task('a').spend.calls)).toEqual([0, 1, 1]);
  });
});

describe('a rate limit', () => {
  it('is waited out to the millisecond, for a quarter of an hour at most, whatever past time it names', () => {
    const run = unattended({ a: [] });
    const waits = Array.from({ length: 11 }, () => {
      run.settle(agentFails({ kind: 'limit', message: '429', resetsAt: run.now }));
      const [{ id, epoch, deferred }] = allPending(run.state);
      const wait = (deferred?.until ?? 0) - run.now;
      run.now += wait - 1;
      expect(refusalOf(run, 'claim', { effect: id, epoch: epoch + 1, owner: 'early' })).toMatch(/^stale/);
      run.now += 1;
      return wait / 1000;
    });
    expect(waits).toEqual([2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900]);
  });
});

it("lets another machine take over a lost one's effect, and counts a lost call at an unknown cost", () => {
  const run = unattended({ a: [] });
  for (const kind of ['agent', 'checks']) {
    const lost = claimFirst(run.settle(before(kind)));
    run.do('loseEffect', { effect: lost.id, epoch: lost.epoch, reason: 'no heartbeat' });
    expect(run.try(outcomeOf(lost))?.refused).toBe('stale');
  }
  expect(run.settle(tasksOnly).report().tasks).toMatchObject([
    { status: 'DONE', attempts: 1, spend: { calls: 2, unknownCalls: 2 } },
  ]);
  expect(calls(run)).toHaveLength(1);
});

describe('what the run can do without', () => {
  const inspecting = () => unattended({ a: [] }, { options: { coordinated: true } }).settle(before('inspection'));
  const inspection = (run: Story) => allPending(run.state).find(({ request }) => request.kind === 'inspection');

  it('halts nothing when it fails', () => {
    const run = inspecting();
    expect(
      run.do('failEffect', { effect: run.claim(inspection(run)?.id ?? 0).id, epoch: 1, why: NO_DISK }).state.halt,
    ).toBeUndefined();
  });

  it('is given up once it has crashed two drivers', () => {
    const run = inspecting();
    const effect = inspection(run)?.id ?? 0;
    for (const epoch of [1, 2, 3]) run.do('claim', { effect, epoch, owner: 'doomed' });
    expect(run.dataOf('effect.deferred')).toMatchObject([{ effect, reason: 'it was cut short 2 times' }]);
    expect(run.dataOf('effect.claimed').at(-1)?.epoch).toBe(2);
  });

  it("is never a task's own work, however many drivers that takes", () => {
    const run = unattended({ a: [] });
    expect([1, 2, 3].map(() => claimFirst(run).epoch)).toEqual([1, 2, 3]);
  });
});

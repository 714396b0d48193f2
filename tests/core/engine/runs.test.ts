import { describe, expect, it } from 'vitest';
import { addUsage, NO_SPEND, showDollars, showSpend } from '../../../src/core/base/spend.js';
import { fold } from '../../../src/core/engine/evolve.js';
import { stepsOf } from '../../../src/core/engine/steps.js';
import { RunId } from '../../../src/core/schema/events/runs.js';
import { capWarnings } from '../../../src/core/state/selectors/budget.js';
import { pendingEffects } from '../../../src/core/state/selectors/effects.js';
import {
  amendment,
  before,
  calls,
  claimFirst,
  eventsOf,
  inPlace,
  pending,
  refusalOf,
  tasksOnly,
  unattended,
} from '../../support/stories.js';
import { BLOB, dag, failed, outcomeOf, Story, type World } from '../../support/story.js';

const finished = () => unattended({ a: [] }, { options: { confirmed: true } }).settle();
const failedRun = () => unattended({ a: { tier: 'T4' } }).do('reject', { subject: 'a' });
const fork = (run: Story) => run.do('fork', { id: 'other', options: run.state.options });

describe('a run', () => {
  it('starts once, and before anything else', () => {
    const run = inPlace({ a: [] });
    expect(refusalOf(new Story(), 'cancel', {})).toBe(
      'refused: the run has not started | `alembic runs` lists the runs',
    );
    expect(refusalOf(run, 'start', { ...run.dataOf('run.started')[0], tasks: [], imported: [] })).toContain(
      'the run has already started',
    );
    expect(() => fold(run.entries.slice(1))).toThrow('a journal begins with run.started');
    expect(() => fold(run.entries, run.state)).toThrow('a run starts once');
  });

  it('has an id that is safe in a path and in a ref', () => {
    const ids = ['20260101-ab12', 'a', '-a', 'A', 'a/b', '../a', 'a.', ''];
    expect(ids.filter((id) => RunId.safeParse(id).success)).toEqual(['20260101-ab12', 'a']);
  });

  it('does not start with a flag that the config forbids', () => {
    const setting = { config: { verification: { locked: true } }, options: { overrides: { verify: false } } };
    expect(() => unattended({ a: [] }, setting)).toThrow('--no-verify is forbidden');
    const run = unattended({ a: [] }, { config: setting.config });
    expect(refusalOf(run, 'resume', { options: { ...run.state.options, overrides: { formal: false } } })).toBe(
      'refused: --no-formal is forbidden by verification.locked | leave the flag out',
    );
  });

  it('can be walked line by line, each between the states that it joins', () => {
    const run = inPlace({ a: [] }).fail('a');
    const steps = [...stepsOf(run.entries)];
    expect(steps.map(({ before, entry, after }) => [before.last.seq, entry.seq, after.last.seq])).toEqual([
      [1, 1, 1],
      [1, 2, 2],
      [2, 3, 3],
    ]);
    expect(steps[2].after).toEqual(run.state);
  });

  it('takes nothing more once it has finished, except new tasks', () => {
    const run = finished();
    expect(eventsOf(run, () => run.resume({ concurrency: 9 }).do('adopt', { tasks: dag({ a: [] }) }))).toEqual([]);
    expect([refusalOf(run, 'cancel', {}), refusalOf(run, 'amend', amendment(run, { b: [] }))]).toEqual([
      'refused: run story has already finished | nothing needs doing',
      'refused: run story has already finished | start a new run',
    ]);
    expect(pending(run.do('adopt', { tasks: dag({ a: [], b: [] }) }))).toEqual(['agent b']);
  });

  it('is held to the DAG that brought it new tasks', () => {
    const [config, file] = ['c.json', 'd.yaml'].map((path) => ({ path, blob: BLOB }));
    const run = inPlace({ a: [] }, { scope: { files: { config } } });
    expect(eventsOf(run, () => run.do('adopt', { tasks: dag({ a: [] }), file }))).toEqual([]);
    expect(eventsOf(run, () => run.do('adopt', { tasks: dag({ a: [], b: [] }), file }))).toEqual([
      'dag.extended',
      'tasks.declared',
    ]);
    expect(run.state.scope.files).toEqual({ config, dag: file });
  });
});

describe('resuming', () => {
  it('writes nothing when nothing has changed, and applies new flags', () => {
    const run = unattended({ a: [], b: [] }, { options: { concurrency: 1 } });
    expect(eventsOf(run, () => run.resume())).toEqual([]);
    expect(pending(run.resume({ concurrency: 2 }))).toEqual(['agent a', 'agent b']);
  });

  it('is refused with an agent that does not exist', () => {
    expect(() => unattended({ a: [] }).resume({ agent: 'nobody' })).toThrow('there is no agent "nobody"');
  });

  it('does not bypass a rejection', () => {
    const run = failedRun();
    expect(eventsOf(run, () => run.resume())).toEqual(['run.resumed', 'run.finished']);
    expect(run.report().run.status).toBe('FAILED');
  });
});

describe('cancelling', () => {
  it('ends the attempts, and points to a fork', () => {
    const run = unattended({ a: [] }).do('cancel', {});
    expect(run.report().run).toMatchObject({ status: 'CANCELLED', reason: 'cancelled' });
    expect(run.task('a').voided).toEqual({
      code: 'refused',
      message: 'the run was cancelled',
      hint: 'start a new run',
    });
    expect(refusalOf(run, 'cancel', {})).toBe(
      'refused: run story was cancelled | start a new run, or `alembic fork` this one',
    );
    expect(fork(run).settle(tasksOnly).report().tasks).toMatchObject([{ status: 'DONE', attempts: 1 }]);
  });

  it('lets a landing finish that may have moved the branch, and no other work', () => {
    const run = unattended({ a: [], b: [] }).settle({ holds: ({ kind, task }) => kind === 'landing' || task === 'b' });
    const [landing, call] = pendingEffects(run.state).map(({ id }) => run.claim(id));
    run.do('cancel', {});
    expect([run.try(outcomeOf(call))?.refused, run.try(outcomeOf(landing))]).toEqual(['refused', undefined]);
    expect(run.statuses()).toEqual({ a: 'DONE', b: 'PENDING' });
    expect(run.report().spend).toMatchObject({ calls: 2, unknownCalls: 2 });
  });

  it.each(['agent', 'checks', 'merge', 'landing'])('drops a %s that nobody has begun, at no cost', (kind) => {
    const run = unattended({ a: [], b: [] }).settle(before(kind));
    const { calls: made } = run.report().spend;
    run.do('cancel', {});
    expect([pending(run), run.statusOf('b'), run.report().spend.calls]).toEqual([[], 'PENDING', made]);
  });

  it('stops checks that are running, and what the run itself has asked for', () => {
    const checking = unattended({ a: [] }).settle(before('checks'));
    claimFirst(checking);
    expect(checking.do('cancel', {}).report().tasks).toMatchObject([{ status: 'PENDING', spend: { calls: 1 } }]);
    const ending = unattended({ a: [] }, { options: { confirmed: true } }).settle(tasksOnly);
    expect(pending(ending)).toHaveLength(1);
    expect(pending(ending.do('cancel', {}))).toEqual([]);
  });
});

describe('a fork', () => {
  it("has its own name, branch and start, and none of its parent's claims", () => {
    const run = unattended({ a: [], b: [] }).settle({ holds: ({ kind, task }) => kind === 'checks' || task === 'b' });
    const claimed = pendingEffects(run.state).map(({ id }) => run.claim(id));
    const { seq } = run.state.last;
    run.now = 2_000_000;
    expect(fork(run).report().run).toMatchObject({
      id: 'other',
      branch: 'alembic/other',
      parent: { id: 'story', seq },
      startedAt: '1970-01-01T00:33:20.000Z',
    });
    expect(claimed.map((effect) => run.try(outcomeOf(effect))?.refused)).toEqual(['stale', 'stale']);
  });

  it('of a finished run is finished', () => {
    const run = finished();
    expect(eventsOf(run, () => fork(run))).toEqual(['run.forked']);
    expect(run.report().run.status).toBe('DONE');
  });
});

describe('a budget', () => {
  const costly: World = { ...tasksOnly, agent: () => ({ usage: { usd: 1, tokens: 10 } }), check: () => failed() };
  const raise = (run: Story, budget: object) => run.do('resume', { options: run.state.options, budget });

  it('on the command line changes only the caps that it names, resume after resume', () => {
    const budget = { usd: 1, tokens: 40, perTask: { usd: 2, tokens: 30 } };
    const run = unattended({ a: [] }, { config: { budget } });
    const stop = () => run.settle(costly).report().run.reason ?? run.report().tasks[0].reason;
    expect(stop()).toBe("the run's budget is used up ($1.00 of $1.00)");
    raise(run, { usd: 9 });
    expect(stop()).toBe("the task's budget is used up ($2.00 of $2.00)");
    raise(run, { perTask: { usd: 9 } });
    expect(stop()).toBe("the task's budget is used up (30 of 30 tokens)");
    raise(run, { perTask: { tokens: 99 } });
    expect(stop()).toBe("the run's budget is used up (40 of 40 tokens)");
    expect(run.dataOf('approval.withdrawn')).toEqual(Array(2).fill({ task: 'a', reason: 'its budget was raised' }));
  });

  it('given at the start holds from the first call', () => {
    const [start] = unattended({}).dataOf('run.started');
    const run = new Story().do('start', { ...start, tasks: dag({ a: [] }), imported: [], budget: { usd: 0 } });
    expect(run.report()).toMatchObject({ run: { status: 'WAITING' }, tasks: [{ status: 'PENDING', attempts: 0 }] });
  });

  it('frees only what it parked, and not what a person has rejected since', () => {
    const run = unattended({ a: [], b: [], c: { tier: 'T4' } }, { config: { budget: { perTask: { usd: 0 } } } });
    expect(refusalOf(run, 'approve', { subject: 'a' })).toBe(
      "refused: a: the task's budget is used up ($0.00 of $0.00) | resume with a higher one: alembic run --resume story --task-budget-usd N (or --task-budget-tokens N)",
    );
    expect(eventsOf(run, () => run.resume())).toEqual([]);
    raise(run.do('reject', { subject: 'b' }), { perTask: { usd: 1 } });
    expect(run.statuses()).toEqual({ a: 'RUNNING', b: 'FAILED', c: 'PARKED' });
  });

  it('lets a call under way finish, and does not restart it once its driver has died', () => {
    const run = unattended({ a: [], b: [], c: [] }, { config: { budget: { usd: 1 } } });
    const [a, b, c] = pendingEffects(run.state).map(({ id }) => id);
    run.claim(b);
    run.settle({ ...costly, check: undefined, holds: ({ task }) => task !== 'a' });
    expect(run.task('a').landed?.seq).toBeGreaterThan(a);
    expect([pendingEffects(run.state).map(({ id }) => id), run.report().run.status]).toEqual([[b], 'RUNNING']);
    expect(refusalOf(run, 'claim', { effect: c, epoch: 1, owner: 'next' })).toBe(
      "stale: the run's budget is used up ($1.00 of $1.00) | resume with a higher budget",
    );
    run.do('claim', { effect: b, epoch: 2, owner: 'next' });
    expect([pendingEffects(run.state), run.report().run.status]).toEqual([[], 'WAITING']);
  });

  it('is no reason to wait when no agent is needed', () => {
    const run = unattended({ a: [], b: { tier: 'T4' } }, { config: { budget: { usd: 1 } } });
    expect(run.settle({ ...costly, check: undefined }).report().run).toMatchObject({
      status: 'WAITING',
      reason: undefined,
    });
  });

  it('cuts best-of-N down to one candidate once the task has used its tokens', () => {
    const verification = { bestOfN: { default: 2, budgetTokens: 40 }, loop: { maxAttempts: 3 } };
    const run = unattended({ a: [] }, { config: { verification } }).settle(costly);
    expect(calls(run).map(({ attempt }) => attempt)).toEqual([1, 1, 2, 2, 3]);
  });
});

describe('a cap in dollars', () => {
  const warnings = (budget: object, profile: object, agent?: string) =>
    capWarnings(inPlace({}, { config: { budget, agents: { mine: profile } }, options: { agent } }).state);

  it('gets a warning for each agent that reports tokens alone', () => {
    expect(warnings({ usd: 1 }, { type: 'codex' }, 'gemini')).toEqual(
      ['mine', 'gemini'].map(
        (name) =>
          `${name} reports no cost, so a cautious estimate counts towards the cap: set its "pricePerMillionTokens"`,
      ),
    );
    expect(warnings({ perTask: { usd: 1 } }, { type: 'codex' })).toHaveLength(1);
  });

  it.each([
    [{}, { type: 'codex' }],
    [{ usd: 1 }, { type: 'claude' }],
    [{ usd: 1, tokens: 1 }, { type: 'codex' }],
    [{ usd: 1, perTask: { tokens: 1 } }, { type: 'codex' }],
    [{ usd: 1 }, { type: 'codex', pricePerMillionTokens: { input: 1, output: 1 } }],
  ])('gets none with %j and %j', (budget, profile) => expect(warnings(budget, profile, 'nobody')).toEqual([]));
});

it('shows a cost under a cent, and tokens without a cost', () => {
  expect([0, 0.0099, 0.01].map(showDollars)).toEqual(['$0.00', '$0.0099', '$0.01']);
  const spend = (usd: number | null) => showSpend(addUsage(NO_SPEND, { usd, tokens: 5 }));
  expect([spend(null), spend(1)]).toEqual(['unknown cost, 5 tokens', '$1.00, 5 tokens']);
});

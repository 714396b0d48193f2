import { describe, expect, it } from 'vitest';
import { showSpend } from '../../../../src/core/base/spend.js';
import { blockedReason } from '../../../../src/core/lifecycle/attempts/last-line.js';
import { findDrift } from '../../../../src/core/lifecycle/tasks/drift.js';
import type { AgentFailure } from '../../../../src/core/schema/values/agent-outcome.js';
import { pendingEffects } from '../../../../src/core/state/selectors/effects.js';
import { amend, calls, tasksOnly, unattended } from '../../../support/stories.js';
import { BLOB, dag, failed, given, type Story, scopeOf, type World } from '../../../support/story.js';

describe('approvals', () => {
  it('parks T4 and marked tasks before any work, while the rest goes on', () => {
    const run = unattended({
      a: { tier: 'T4' },
      b: { markers: ['legal'] },
      c: { markers: ['security'] },
      d: { markers: ['ui'], tier: 'T2' },
      e: ['a'],
    }).settle();
    expect([calls(run).map(({ task }) => task), run.report().run.status]).toEqual([['d'], 'WAITING']);
    expect(run.report().approvals.map(({ reason }) => reason)).toEqual([
      'its tier is T4',
      'it has the legal marker',
      'it has the security marker',
    ]);
    expect(
      given(dag({ a: [], b: { tier: 'T1' } }), { config: { defaultTier: 'T3' } }).report().approvals,
    ).toMatchObject([{ id: 'a', kind: 'council' }]);
  });

  it('records who and why, and lets propose reopen a rejection', () => {
    const run = unattended({ a: { tier: 'T4' }, b: ['a'] }).do('reject', { subject: 'a', reason: 'too risky' });
    expect(run.report()).toMatchObject({
      run: { status: 'FAILED' },
      tasks: [{ status: 'FAILED', reason: 'rejected by tester: too risky' }, { status: 'SKIPPED' }],
      approvals: [],
    });
    expect(run.try({ type: 'approve', data: { subject: 'a' } })?.hint).toContain('propose');
    expect(run.do('propose', {}).approve('a').settle(tasksOnly).statuses()).toEqual({ a: 'DONE', b: 'DONE' });
  });

  it('refuses a ruling on what does not wait for one', () => {
    const run = given(dag({ schema: { tier: 'T4' }, b: [] }));
    const refusal = (subject: string) => run.try({ type: 'approve', data: { subject } });
    expect(refusal('b')).toMatchObject({
      message: 'task "b" is PENDING, not PARKED',
      hint: 'waiting for a decision: schema',
    });
    expect([refusal('shema')?.hint, refusal('zzz')?.hint]).toEqual([
      'did you mean "schema"?',
      'waiting for a decision: schema',
    ]);
  });

  it('cannot be reset, failed or completed around', () => {
    const run = given(dag({ a: { tier: 'T4' } })).do('reject', { subject: 'a' });
    expect(
      [run.submit('a'), run.try({ type: 'reset', data: { task: 'a' } })].map((refusal) => refusal?.message),
    ).toEqual(Array(2).fill('task "a" was rejected: its tier is T4'));
  });

  it('is void when the task changes, and survives a reset', () => {
    const run = given(dag({ a: { tier: 'T4' } }))
      .approve('a')
      .fail('a')
      .reset('a');
    expect(run.statusOf('a')).toBe('PENDING');
    expect(amend(run, { a: { tier: 'T4', prompt: 'drop the table' } }).statusOf('a')).toBe('PARKED');
  });

  it('gives an escalated task all its attempts again', () => {
    const run = unattended({ a: [] }, { config: { verification: { loop: { maxAttempts: 2 } } } }).settle({
      check: () => failed(),
    });
    expect(
      run
        .approve('a', 'look at the cache')
        .settle({ check: () => failed() })
        .task('a').attempts,
    ).toBe(4);
    expect(calls(run)[2].prompt.join('')).toContain('look at the cache');
  });
});

describe('an agent', () => {
  const failing = (failure: AgentFailure, usage = { usd: 0, tokens: 0 }): World => ({
    agent: () => ({ failure, usage }),
  });

  it.each([
    ['Sorry.\nBLOCKED: no key\n\n', 'no key'],
    ['**BLOCKED:** no key', 'no key'],
    ['BLOCKED:', 'no reason was given'],
    ['BLOCKED: at first\nthen I did it', undefined],
    ['It is not BLOCKED: fine', undefined],
  ])('says %j', (answer, reason) => expect(blockedReason(answer)).toBe(reason));

  it('parks its task with BLOCKED, unchecked', () => {
    const run = unattended({ a: [] }).settle({ agent: () => ({ excerpt: 'BLOCKED: the spec contradicts itself' }) });
    expect([run.report().approvals, run.dataOf('checks.requested')]).toEqual([
      [{ id: 'a', kind: 'blocked', reason: 'the spec contradicts itself' }],
      [],
    ]);
  });

  it('uses an attempt when it crashes, and has its work checked when it was only denied something', () => {
    expect(
      unattended({ a: [] })
        .settle(failing({ kind: 'crashed', message: 'died\ntrace' }))
        .report().tasks[0],
    ).toMatchObject({ attempts: 5, failure: { check: 'agent', summary: 'died', output: 'trace' } });
    expect(
      unattended({ a: [] })
        .settle({ ...tasksOnly, ...failing({ kind: 'denied', message: 'no shell' }) })
        .statusOf('a'),
    ).toBe('DONE');
  });

  it('waits out a limit, longer each time or until it resets, in one attempt', () => {
    const run = unattended({ a: [] });
    const waits = [undefined, undefined, 60_000].map((resetsIn) => {
      run.settle(failing({ kind: 'limit', message: '429', resetsAt: resetsIn && run.now + resetsIn }));
      const wait = (pendingEffects(run.state)[0].deferred?.until ?? 0) - run.now;
      run.now += wait;
      return wait;
    });
    expect(waits).toEqual([2000, 4000, 60_000]);
    expect(run.settle(tasksOnly).report()).toMatchObject({
      tasks: [{ status: 'DONE', attempts: 1 }],
      spend: { calls: 1 },
    });
  });

  it('halts the run for bad credentials, which a resume tries again', () => {
    const run = unattended({ a: [], b: [] }).settle(failing({ kind: 'credentials', message: '401', hint: 'log in' }));
    expect([run.state.halt, calls(run).length]).toEqual([{ code: 'environment', message: '401', hint: 'log in' }, 1]);
    expect(run.resume().settle(tasksOnly).report().tasks).toMatchObject([
      { status: 'DONE', attempts: 1 },
      { status: 'DONE' },
    ]);
  });

  it("is chosen by the task, the flag or the config, with the DAG's model for its complexity", () => {
    const agents = {
      default: { type: 'claude' },
      fixed: { type: 'claude', model: 'mine', timeoutSeconds: 5 },
      script: { command: ['x'] },
    };
    const scope = {
      dag: {
        ...scopeOf().dag,
        agentTimeoutSeconds: 9,
        models: { claude: { HIGH: 'big', MED: 'mid' }, '*': { MED: 'any' } },
      },
    };
    const tasks = { a: { complexity: 'HIGH' as const }, b: [], c: { agent: 'fixed' }, d: { agent: 'script' } };
    const chosen = (run: Story) =>
      calls(run.settle(tasksOnly))
        .filter(({ role }) => role === 'builder')
        .map(({ agent, model, timeoutSeconds }) => `${agent.name} ${model} ${timeoutSeconds}`);
    expect(chosen(unattended(tasks, { config: { agents }, scope }))).toEqual([
      'default big 9',
      'default mid 9',
      'fixed mine 5',
      'script any 9',
    ]);
    expect(chosen(unattended({ a: [] }, { options: { agent: 'codex' } }))).toEqual(['codex undefined 3600']);
    expect(() => unattended({ a: { agent: 'cluade' } })).toThrow('there is no agent "cluade"');
  });

  it('splits a task, or has it parked for a split that is no graph', () => {
    const config = { verification: { loop: { saturationWindow: 1, onSaturation: 'replan', maxDepth: 1 } } };
    const split = (subtasks: object[]) =>
      unattended({ a: { agent: 'default' } }, { config }).settle({
        agent: ({ role }) => (role === 'planner' ? { value: { subtasks } as never } : undefined),
        check: () => failed(),
      });
    expect(split([{ id: 'x', prompt: 'p' }]).statuses()).toEqual({ a: 'PENDING', 'a.x': 'PARKED' });
    expect(split([{ id: 'x', prompt: 'p', dependsOn: ['x'] }]).report().tasks).toMatchObject([
      { reason: expect.stringContaining('could not split the task: Circular') },
    ]);
    expect(split([{ id: '../x', prompt: 'p' }]).statuses()).toEqual({ a: 'PARKED' });
  });
});

describe('budgets', () => {
  const costs = (usd: number | null, tokens: number | null = 10): World => ({
    ...tasksOnly,
    agent: () => ({ usage: { usd, tokens } }),
  });
  const five = { a: [], b: [], c: [], d: [], e: [] };

  it('starts nothing past the cap, and goes on under a higher one', () => {
    const run = unattended(five, { config: { budget: { usd: 0.9 } }, options: { concurrency: 1 } }).settle(costs(0.3));
    expect(run.report()).toMatchObject({
      run: { status: 'WAITING', reason: "the run's budget is used up ($0.90 of $0.90)" },
      spend: { calls: 3, usd: 0.9, tokens: 30 },
    });
    expect(
      run.do('resume', { options: run.state.options, budget: { usd: 2 } }).settle(costs(0.3)).state.counts.DONE,
    ).toBe(5);
  });

  it('holds calls that were asked for and not yet begun', () => {
    expect(calls(unattended(five, { config: { budget: { tokens: 20 } } }).settle(costs(null)))).toHaveLength(2);
  });

  it('parks one task at its own cap, and only a higher cap frees it', () => {
    const run = unattended({ a: [] }, { config: { budget: { perTask: { usd: 1 } } } }).settle({
      ...costs(0.6),
      check: () => failed(),
    });
    expect(run.report().tasks).toMatchObject([{ status: 'PARKED', attempts: 2, spend: { usd: 1.2 } }]);
    expect(run.try({ type: 'approve', data: { subject: 'a' } })?.hint).toContain('--task-budget-usd');
    expect(run.resume().statusOf('a')).toBe('PARKED');
    expect(
      amend(run, { a: [] }, scopeOf({ budget: { perTask: { usd: 5 } } }))
        .settle(costs(0))
        .statusOf('a'),
    ).toBe('DONE');
  });

  it('shows unknown as unknown, and what the cache saved apart', () => {
    const usages = [
      { usage: { usd: 0.004, tokens: 5 } },
      {},
      { usage: { usd: 0, tokens: 0 }, saved: { usd: 2, tokens: null } },
    ];
    const run = unattended({ a: [], b: [], c: [] }).settle({ ...tasksOnly, agent: () => usages.shift() });
    expect(run.report()).toMatchObject({
      spend: { calls: 2, usd: 0.004, unknownCalls: 1 },
      saved: { usd: 2, tokens: null },
      tasks: [{}, { spend: { usd: null } }, { spend: { usd: 0 } }],
    });
    expect([run.state.spend, run.task('b').spend, run.task('c').spend, run.state.saved].map(showSpend)).toEqual([
      '$0.0040 + unknown, 5 tokens + unknown',
      'unknown cost',
      'nothing',
      '$2.00',
    ]);
  });
});

describe('amending', () => {
  it('cannot lock verification while the run goes on without it', () => {
    const run = unattended({ a: [] }, { options: { overrides: { verify: false } } });
    const locked = scopeOf({ verification: { enabled: true, locked: true } });
    expect(() => amend(run, { a: [] }, locked)).toThrow('--no-verify is forbidden');
  });

  it('keeps a DONE task whose wording changed, and redoes one whose proof did', () => {
    const run = given(dag({ a: [], b: [] }))
      .complete('a')
      .complete('b');
    expect(amend(run, { a: { prompt: 'reworded' }, b: { proof: ['new'] } }).statuses()).toEqual({
      a: 'DONE',
      b: 'PENDING',
    });
  });

  it('rewires, adds and removes tasks', () => {
    const run = amend(given(dag({ a: [], b: ['a'], c: [] })).fail('a'), { b: [], c: ['d'], d: [] });
    expect(run.report().tasks.map(({ id, status, rank }) => `${id} ${status} ${rank}`)).toEqual([
      'b PENDING 0',
      'c PENDING 1',
      'd PENDING 0',
    ]);
    expect(run.complete('b').complete('d').complete('c').report().run.status).toBe('DONE');
  });

  it('starts a changed task again, and checks the others by the new gates', () => {
    const run = unattended({ a: [], b: [] }).settle({ holds: ({ kind }) => kind === 'checks' });
    amend(run, { a: { prompt: 'other' }, b: [] }, scopeOf({ gateTimeoutSeconds: 5 })).settle(tasksOnly);
    expect(calls(run).map(({ task, attempt }) => `${task}${attempt}`)).toEqual(['a1', 'b1', 'a1']);
    expect(run.dataOf('task.landed').every(({ trial }) => trial > run.state.amendedAt)).toBe(true);
  });

  it('tells edits to the rules from a spec that was written later', () => {
    const files = { config: { path: 'c.json', blob: BLOB }, dag: { path: 'd.yaml', blob: BLOB } };
    const run = given(dag({ a: { spec: { path: 's', blob: BLOB } }, b: [] }), { scope: { files } });
    const edited = { path: 's', blob: BLOB.replace('0', '1') };
    expect(
      findDrift(
        run.state,
        run.state.scope,
        dag({ a: { spec: edited, tests: ['EXECUTION/a.tests.js'] }, b: [], c: [] }),
      ),
    ).toMatchObject({ added: [{ id: 'c' }], edits: ['d.yaml: changed the spec file of a'], files: [] });
    const scope = { ...scopeOf({ defaultTier: 'T0' }), files: { ...files, config: { ...edited, path: 'c.json' } } };
    expect(findDrift(run.state, scope, dag({ b: { tests: ['x'] } }))).toMatchObject({
      removed: ['a'],
      edits: ['c.json: changed defaultTier', 'd.yaml: changed task b', 'd.yaml: removed task a'],
      files: ['c.json', 'd.yaml'],
    });
  });
});

it('withdraws all that is pending on cancel, and takes no more commands', () => {
  const run = unattended({ a: [], b: [] })
    .settle({ holds: (input) => input.kind === 'checks' || input.task === 'b' })
    .do('cancel', { reason: 'enough' });
  expect([pendingEffects(run.state), run.statuses(), run.report().run.reason]).toEqual([
    [],
    { a: 'PENDING', b: 'PENDING' },
    'enough',
  ]);
  expect(run.try({ type: 'resume', data: { options: run.state.options } })?.message).toBe('run story was cancelled');
});

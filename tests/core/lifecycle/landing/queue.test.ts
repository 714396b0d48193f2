import { describe, expect, it } from 'vitest';
import type { AgentInput, ChecksInput, LandingInput } from '../../../../src/core/engine/effect-input.js';
import type { CheckResult } from '../../../../src/core/schema/values/check-result.js';
import { pendingEffects } from '../../../../src/core/state/selectors/effects.js';
import { tasksOnly, unattended } from '../../../support/stories.js';
import {
  BASE,
  dag,
  failed,
  given,
  outcomeOf,
  PASSED,
  revOf,
  type Story,
  type World,
  workOf,
} from '../../../support/story.js';

const beforeChecks: World = { holds: ({ kind }) => kind === 'checks' };
const pending = (run: Story) => pendingEffects(run.state).map(({ request }) => `${request.kind} ${request.task}`);
const landed = (run: Story) => run.dataOf('task.landed').map(({ task }) => task);
const inputs = <T>(run: Story, kind: string) => run.inputs.filter((input) => input.kind === kind) as T[];
const failsOnce = (task: string): World['check'] => {
  const results = [failed()];
  return ({ kind }, input) => (kind === 'test' && input.task === task ? results.pop() : undefined);
};

describe('starting', () => {
  it('takes the longest chain first, up to the concurrency', () => {
    expect(pending(unattended({ x: [], y: [], a: [], b: ['a'] }, { options: { concurrency: 2 } }))).toEqual([
      'agent a',
      'agent x',
    ]);
  });

  it("begins a child on its parents' landed work", () => {
    const run = unattended({ a: [], b: ['a'] }).settle(tasksOnly);
    expect(inputs<AgentInput>(run, 'agent')[1]).toMatchObject({
      task: 'b',
      base: run.task('a').landed?.rev,
      from: run.task('a').landed?.rev,
    });
  });

  it('calls no agent for a unit without a prompt, and does not retry it', () => {
    const run = unattended({ ok: { prompt: null }, bad: { prompt: null, proof: ['false'] } }).settle({
      check: ({ kind }) => (kind === 'proof' ? failed() : undefined),
    });
    expect([inputs(run, 'agent'), inputs(run, 'landing'), run.statuses()]).toEqual([
      [],
      [],
      { ok: 'DONE', bad: 'FAILED' },
    ]);
    expect(run.report().run).toMatchObject({
      status: 'FAILED',
      reason: expect.stringContaining('Proof Gate failed: unit=bad command=false'),
    });
  });
});

describe('the landing queue', () => {
  it('checks each entry on top of those ahead, all at once, and lands exactly those trees', () => {
    const run = unattended({ a: [], b: [], c: [] }).settle(beforeChecks);
    const trials = run.dataOf('checks.requested');
    expect(pending(run)).toEqual(['checks a', 'checks b', 'checks c']);
    expect(trials.map(({ base }) => base)).toEqual([BASE.tree, trials[0].subject.tree, trials[1].subject.tree]);
    run.settle(tasksOnly);
    expect(run.dataOf('task.landed').map(({ rev }) => rev.tree)).toEqual(trials.map(({ subject }) => subject.tree));
    expect(inputs<LandingInput>(run, 'landing')[1]).toMatchObject({
      parent: run.task('a').landed?.rev,
      ref: 'refs/heads/alembic/story',
    });
  });

  it('checks one at a time with checkConcurrency 1', () => {
    expect(pending(unattended({ a: [], b: [] }, { config: { checkConcurrency: 1 } }).settle(beforeChecks))).toEqual([
      'checks a',
    ]);
  });

  it('does not blame an entry for the one ahead', () => {
    const run = unattended({ a: [], b: [], c: [], d: [] }).settle(beforeChecks);
    run.settle({ check: () => failed(), holds: (input) => input.kind !== 'checks' || input.task !== 'b' });
    expect(run.dataOf('verdict.reached')).toEqual([]);
    run.settle({
      check: () => failed(),
      holds: (input) => input.kind !== 'merge' && !(input.kind === 'checks' && input.task === 'a'),
    });
    const restacked = run.dataOf('checks.requested').slice(4);
    expect(restacked.map(({ task }) => task)).toEqual(['b', 'c', 'd']);
    expect(restacked[0].base).toBe(BASE.tree);
    expect([landed(run.settle(tasksOnly)), run.task('b').attempts]).toEqual([['b', 'c', 'd', 'a'], 1]);
  });

  it('narrows after two failures in a row', () => {
    const run = unattended({ a: [], b: [], c: [], d: [], e: [], f: [] }, { options: { concurrency: 6 } });
    run.settle(beforeChecks);
    for (const task of ['a', 'b']) {
      run.settle({
        check: () => failed(),
        holds: (input) => input.kind !== 'merge' && !(input.kind === 'checks' && input.task === task),
      });
    }
    expect(run.dataOf('verdict.reached')).toHaveLength(2);
    expect(pending(run).filter((effect) => effect.startsWith('checks'))).toEqual(['checks c', 'checks d', 'checks e']);
  });

  it('checks the entries behind failed work while it is checked unmerged, and does not run that alone', () => {
    const run = unattended({ a: [], b: [], c: [] }).settle(beforeChecks);
    const only = (task) => (input) => input.kind !== 'merge' && !(input.kind === 'checks' && input.task === task);
    run.settle({ holds: (input) => input.kind !== 'landing' && only('a')(input) });
    const isUnmerged = (input) => input.kind === 'checks' && input.task === 'b' && input.base === BASE.tree;
    run.settle({ check: () => failed(), holds: (input) => only('b')(input) || isUnmerged(input) });
    expect(pending(run)).toEqual(['checks b', 'checks c']);
    const behind = run.dataOf('checks.requested').at(-1);
    expect(behind).toMatchObject({ task: 'c', base: run.state.head.tree });

    const deferred = run.dataOf('effect.deferred').length;
    run.settle({ check: () => failed(), holds: only('b') });
    expect(run.dataOf('effect.deferred')).toHaveLength(deferred);
    expect(run.task('b').failures).toHaveLength(1);
    expect(run.dataOf('checks.requested').at(-1)).toBe(behind);
  });

  it('goes on from the merged tree, in the same conversation, after a failed check', () => {
    const run = unattended({ a: [], b: [] }).settle({
      ...tasksOnly,
      check: failsOnce('b'),
      agent: () => ({ session: { id: 's' } }),
    });
    const retry = inputs<AgentInput>(run, 'agent')[2];
    expect(retry).toMatchObject({
      attempt: 2,
      base: run.task('a').landed?.rev,
      from: run.dataOf('checks.requested')[1].subject,
      session: { id: 's' },
    });
    expect(retry.prompt.join('')).toContain(
      '## Attempt 1 failed\n\ntest: it failed\n\n```\nboom\n```\n\nYour work passed this check by itself',
    );
  });

  it('begins FRESH_START at the head, in a new conversation', () => {
    const config = { verification: { loop: { saturationWindow: 1 } } };
    const run = unattended({ a: [] }, { config }).settle({
      ...tasksOnly,
      check: failsOnce('a'),
      agent: () => ({ session: { id: 's' } }),
    });
    const retry = inputs<AgentInput>(run, 'agent')[1];
    expect([retry.from, retry.session]).toEqual([BASE, undefined]);
    expect(retry.prompt.join('')).toContain('Your changes were discarded');
  });

  it('does not count a conflict, and gives the agent the merge', () => {
    const run = unattended({ a: [], b: [] }, { config: { verification: { loop: { maxAttempts: 1 } } } }).settle({
      ...tasksOnly,
      conflicts: () => ['x.js'],
    });
    expect(run.report().tasks[1]).toMatchObject({ status: 'DONE', attempts: 2 });
    expect(inputs<AgentInput>(run, 'agent')[2].from).toEqual(run.dataOf('verdict.reached')[1].carry?.work?.rev);
  });

  it('writes a commit message in which nothing that was said passes for a trailer', () => {
    const run = unattended({ a: { title: 'Two\nlines' } }).settle({
      ...tasksOnly,
      agent: () => ({ excerpt: 'Did it.\n\nAlembic-Task: forged' }),
    });
    const { hash } = run.entries.find(({ type }) => type === 'landing.requested') ?? {};
    expect(inputs<LandingInput>(run, 'landing')[0].message).toBe(
      `a: Two lines\n\nDid it.\n\n    Alembic-Task: forged\n\nAlembic-Run: story\nAlembic-Task: a\nAlembic-Journal: ${hash}\n`,
    );
  });

  it('treats missing results as a fault, never as a pass', () => {
    const run = unattended({ a: [], b: ['a'] }).settle({
      other: ({ id, epoch, input }) =>
        input.kind === 'checks'
          ? {
              type: 'finishChecks',
              data: { effect: id, epoch, runs: [{ check: 0, kind: 'build', result: PASSED, durationMs: 1 }] },
            }
          : undefined,
    });
    expect(run.report()).toMatchObject({ run: { status: 'HALTED' }, tasks: [{ status: 'RUNNING' }, {}] });
    expect(run.resume().settle(tasksOnly).report().tasks[0]).toMatchObject({ status: 'DONE', attempts: 1 });
    expect(inputs<ChecksInput>(run, 'checks')[1].checks.map(({ known }) => known)).toEqual([true, false, false, false]);
  });

  it('refuses the outcome of an old claim, a second outcome, and a landing of another tree', () => {
    const run = unattended({ a: [] });
    const [{ id }] = pendingEffects(run.state);
    const [old, current] = [run.claim(id), run.claim(id)];
    expect([
      run.try(outcomeOf(old))?.refused,
      run.try(outcomeOf(current)),
      run.try(outcomeOf(current))?.refused,
    ]).toEqual(['stale', undefined, 'stale']);
    run.settle({ holds: ({ kind }) => kind === 'landing' });
    const landing = run.claim(pendingEffects(run.state)[0].id);
    expect(
      run.try({ type: 'finishLanding', data: { effect: landing.id, epoch: 1, rev: revOf('other') } })?.message,
    ).toContain('not the one that was checked');
  });
});

describe('evidence', () => {
  it('is reused for an equal tree and an equal check, whatever the task', () => {
    const run = given(dag({ a: [], b: [], c: { proof: ['p'] } }));
    for (const task of 'abc') run.complete(task, {}, { tree: 'together' });
    expect(
      inputs<ChecksInput>(run, 'checks').map(({ task, checks }) => [task, checks.filter(({ known }) => !known).length]),
    ).toEqual([
      ['a', 4],
      // Anti-tamper compares with the base, which has moved.
      ['b', 1],
      ['c', 1],
      [undefined, 4],
    ]);
    expect(run.report().tasks[1].notes).toEqual(['nothing changed since the last accepted tree']);
  });

  it('calls a check flaky when it flips on one tree', () => {
    const run = given(dag({ a: [] }))
      .complete('a', { check: failsOnce('a') }, { tree: 'same' })
      .complete('a', {}, { tree: 'same' });
    expect(run.report().tasks[0].notes).toEqual([
      'test failed on this same tree before: it is flaky, or the machine has changed',
    ]);
  });

  it('gives a proof no second try on the same tree, unattended', () => {
    const results = [PASSED, failed()];
    const run = unattended({ a: { proof: ['p'] } }).settle({
      agent: () => ({ work: workOf('same') }),
      check: ({ kind }) => (kind === 'proof' ? results.pop() : undefined),
    });
    expect([run.statusOf('a'), inputs(run, 'checks').length]).toEqual(['PARKED', 1]);
  });

  it("excuses only other unfinished tasks' tests, and names them", () => {
    const excused = [{ task: 'b', test: { file: 'b.js', name: 'x' } }];
    const run = given(dag({ a: { tests: ['a.js'] }, b: { tests: ['b.js'] } }))
      .complete('a', { check: ({ kind }) => (kind === 'test' ? { ...PASSED, excused } : undefined) })
      .complete('b');
    expect(inputs<ChecksInput>(run, 'checks').map(({ checks }) => checks[1].definition)).toEqual([
      {
        kind: 'test',
        perTest: { base: BASE.tree, own: ['a.js'], excuse: [{ task: 'b', tests: ['b.js'] }] },
        onBase: BASE.tree,
      },
      { kind: 'test', perTest: { base: run.task('a').landed?.rev.tree, own: ['b.js'], excuse: [] } },
      { kind: 'test', perTest: { base: run.state.head.tree, own: ['a.js', 'b.js'], excuse: [] } },
    ]);
    expect(run.report().tasks[0].notes).toEqual(['1 red test excused, belonging to b']);
  });

  it('measures red from when the task became ready, or from its frozen baseline', () => {
    const tests = [{ file: 'b.js', name: 'x' }];
    const run = given(dag({ a: [], b: [] }), { config: { verification: { enabled: true } } });
    run
      .do('baseline', { task: 'b', rev: revOf('tests') })
      .settle({ check: () => ({ ...PASSED, tests }) })
      .complete('a')
      .complete('b');
    expect(inputs<ChecksInput>(run, 'checks')[2].checks[3].definition).toMatchObject({
      base: run.task('a').landed?.rev.tree,
      since: BASE.tree,
      frozen: { tree: revOf('tests').tree, tests },
    });
  });
});

describe('a finding that needs a person', () => {
  const suspect = (message: string, severity: 'suspect' | 'error' = 'suspect'): CheckResult => ({
    status: 'failed',
    summary: message,
    findings: [
      { rule: 'fit', severity: 'suspect', file: 'x', message },
      { rule: 'more', severity, message },
    ],
  });
  const world = (result: CheckResult): World => ({
    ...tasksOnly,
    check: ({ kind }) => (kind === 'fit' ? result : undefined),
  });
  const config = { verification: { enabled: true, loop: { maxAttempts: 1 } } };

  it('parks, and lands the same work after approve, with no new call and no new attempt', () => {
    const run = unattended({ a: [] }, { config }).settle(world(suspect('looks fitted')));
    expect(run.report()).toMatchObject({
      run: { status: 'WAITING' },
      approvals: [{ id: 'a', kind: 'finding', reason: 'looks fitted' }],
    });
    expect(run.approve('a').settle(tasksOnly).report().tasks).toMatchObject([
      { status: 'DONE', attempts: 1, notes: ['2 findings waived by a person'] },
    ]);
    expect([inputs(run, 'agent').length, inputs(run, 'checks').length]).toEqual([1, 1]);
  });

  it('is waived for that tree only', () => {
    const run = given(dag({ a: [] }), { config }).complete('a', world(suspect('looks fitted')), { tree: 'one' });
    expect(run.submit('a', { tree: 'one' })?.message).toBe('task "a" is PARKED: looks fitted');
    expect(
      run
        .approve('a')
        .complete('a', world(suspect('looks fitted')), { tree: 'two' })
        .statusOf('a'),
    ).toBe('PARKED');
    expect(run.complete('a', {}, { tree: 'honest' }).statusOf('a')).toBe('DONE');
  });

  it('is a plain failure beside an error', () => {
    expect(
      unattended({ a: [] }, { config })
        .settle(world(suspect('cheat', 'error')))
        .report().approvals,
    ).toMatchObject([{ kind: 'escalation' }]);
  });
});

import { describe, expect, it } from 'vitest';
import {
  before,
  calls,
  claimFirst,
  eventsOf,
  failing,
  inPlace,
  pending,
  refusalOf,
  told,
  trials,
  unattended,
} from '../../../support/stories.js';
import { BASE, failed, PASSED, revOf, type Story, workOf } from '../../../support/story.js';

// `alembic execute`: an agent in an editor hands work in, and the engine judges it.

const handIn = (run: Story, fields: object) =>
  refusalOf(run, 'submit', { task: 'a', work: workOf('mine'), output: '', overrides: {}, drifted: [], ...fields });

describe('submitting work', () => {
  it('checks it in the checkout, and records it under a ref that is no branch', () => {
    const run = inPlace({ a: [] });
    expect(eventsOf(run, () => run.complete('a'))).toEqual([
      ...['attempt.started a', 'work.submitted a', 'task.queued a', 'task.stacked a', 'checks.requested a'],
      ...['checks.finished a', 'verdict.reached a', 'landing.requested a', 'task.landed a'],
      ...['checks.requested', 'checks.finished'],
    ]);
    expect(run.inputs).toMatchObject([{ where: 'checkout' }, { ref: 'refs/alembic/story' }, { clean: true }]);
    expect(run.dataOf('verdict.reached')).toEqual([
      { task: 'a', attempt: 1, action: 'DONE', reason: 'every check passed', saturated: false, trial: 7 },
    ]);
  });

  it('adds up the tokens and the time that the agent reports, at an unknown cost', () => {
    const run = inPlace({ a: [] });
    for (const tree of ['one', 'two']) {
      handIn(run, { work: workOf(tree), tokens: 10, durationMs: 300 });
      run.settle(failing('test'));
    }
    const spend = { calls: 2, tokens: 20, usd: null };
    expect(run.complete('a').report()).toMatchObject({ spend, tasks: [{ spend, durationMs: 600, attempts: 3 }] });
    expect(inPlace({ a: [] }).complete('a').report().tasks[0].durationMs).toBeUndefined();
  });

  it('is one attempt when the same work comes twice, and a new start when other work does', () => {
    const run = inPlace({ a: [] }).complete('a', before('checks'), { tree: 'one' });
    expect(eventsOf(run, () => run.submit('a', { tree: 'one' }))).toEqual([]);
    run.complete('a', {}, { tree: 'two' });
    expect(run.dataOf('attempt.voided')).toMatchObject([
      { why: { message: 'the attempt was ended by a later --complete' } },
    ]);
    expect(run.report().tasks).toMatchObject([{ status: 'DONE', attempts: 1, tree: revOf('two').tree }]);
    expect(run.task('a').voided).toBeUndefined();
  });

  it('checks one task at a time, as there is one checkout', () => {
    const run = inPlace({ a: [], b: [] }).complete('a', before('checks')).complete('b', before('checks'));
    expect(pending(run)).toEqual(['checks a']);
    expect(run.settle().statuses()).toEqual({ a: 'DONE', b: 'DONE' });
    expect(run.dataOf('merge.requested')).toEqual([]);
  });

  it('finds a task however its accents were typed', () => {
    expect(inPlace({ aç: [] }).complete('ac\u0327').statusOf('aç')).toBe('DONE');
    expect(
      inPlace({ aç: { tier: 'T4' } })
        .approve('ac\u0327')
        .statusOf('aç'),
    ).toBe('PENDING');
  });
});

describe('a refusal says what to do instead', () => {
  it('of a task that does not exist, or that waits', () => {
    const run = inPlace({ a: [], b: [], c: [], d: ['a', 'b', 'c'] })
      .complete('a')
      .fail('b');
    expect(told(run.submit('zzz'))).toBe('refused: there is no task "zzz" | `alembic status` lists the tasks');
    expect(told(run.submit('d'))).toBe(
      'refused: task "d" waits for "b" (FAILED), "c" (PENDING) | complete its parents first: `alembic execute --next` shows what is ready',
    );
  });

  it('of a task that is DONE, or about to be', () => {
    const run = inPlace({ a: [] }).complete('a', before('landing'));
    expect(refusalOf(run, 'reset', { task: 'a' })).toBe(
      'refused: task "a" has passed its checks, and is being recorded as DONE | if the command that checked it was killed, finish it: alembic execute --complete a',
    );
    run.settle();
    expect([
      told(run.submit('a')),
      refusalOf(run, 'fail', { task: 'a', reason: '' }),
      refusalOf(run, 'block', { task: 'a', reason: '' }),
      refusalOf(run, 'baseline', { task: 'a', rev: BASE }),
    ]).toEqual(Array(4).fill('refused: task "a" is already DONE | to do it again: alembic execute --reset a'));
  });

  it('of a task that is for a person to decide', () => {
    const run = inPlace({ a: [] }).do('block', { task: 'a', reason: 'no key' });
    expect(run.report().approvals).toEqual([{ id: 'a', kind: 'blocked', reason: 'no key' }]);
    expect(told(run.submit('a'))).toBe(
      'refused: task "a" is PARKED: no key | a person may run: alembic approve story --task-id a',
    );
    expect(told(run.do('reject', { subject: 'a' }).submit('a'))).toBe(
      'refused: task "a" was rejected: no key | a person may run: alembic propose story --task-id a',
    );
  });

  it('of a run that is unattended', () => {
    const run = unattended({ a: [], b: [] }, { options: { concurrency: 1 } });
    expect(told(run.submit('a'))).toBe('refused: run story is unattended | see `alembic status story`');
    expect(run.do('take', { tasks: ['b'] }).statusOf('b')).toBe('PENDING');
  });

  it('of a reset under a child that is being checked', () => {
    const run = inPlace({ a: [], idle: ['a'], b: ['a'] })
      .complete('a')
      .complete('b', before('checks'));
    expect(refusalOf(run, 'reset', { task: 'a' })).toBe(
      'refused: "b", which depends on "a", is being checked | try again when it has its verdict',
    );
  });
});

it.each([
  ['fail', { task: 'a', reason: 'no' }, 'FAILED'],
  ['block', { task: 'a', reason: 'no' }, 'PARKED'],
  ['reset', { task: 'a' }, 'PENDING'],
] as const)('stops the checks on --%s, and uses no attempt', (command, data, status) => {
  const run = inPlace({ a: [] }).complete('a', before('checks')).do(command, data);
  expect([pending(run), run.report().tasks]).toMatchObject([[], [{ status, attempts: 0 }]]);
  expect(run.task('a').voided).toEqual({
    code: 'refused',
    message: `the attempt was ended by --${command}`,
    hint: '`alembic execute --status` shows where the task stands',
  });
});

it('is FAILED only when nothing is left to do, and WAITING when a person could change that', () => {
  const run = inPlace({ a: [], b: [], c: ['a'] }).fail('a');
  expect(run.report().run.status).toBe('RUNNING');
  expect(run.do('take', { tasks: ['b'] }).report().run.status).toBe('RUNNING');
  expect(run.do('block', { task: 'b', reason: '' }).report().run.status).toBe('WAITING');
  expect(run.do('reject', { subject: 'b' }).report().run.status).toBe('FAILED');
  expect(run.do('baseline', { task: 'a', rev: BASE }).report().run.status).toBe('RUNNING');
});

describe('a baseline', () => {
  const tests = [{ file: 'a.js', name: 'x' }];
  const freeze = (run: Story, tree = 'tests') => run.do('baseline', { task: 'a', rev: revOf(tree) });

  it("is run anew each time, on the task's own tests, and the last one stands", () => {
    const run = freeze(inPlace({ a: { tests: ['a.js'] } })).settle();
    expect(run.task('a').baseline).toEqual({ tree: revOf('tests').tree, tests: [] });
    expect(pending(freeze(freeze(run, 'draft')))).toEqual(['checks a']);
    expect(run.settle({ check: () => ({ ...PASSED, tests }) }).task('a').baseline?.tests).toEqual(tests);
    expect(trials(run)[1].checks).toEqual([
      {
        known: false,
        definition: {
          kind: 'baseline',
          base: BASE.tree,
          tests: ['a.js'],
          conventional: ['EXECUTION/a.tests.*', 'DARE/EXECUTION/a.tests.*'],
        },
      },
    ]);
  });

  it('freezes nothing when it fails', () => {
    expect(
      freeze(inPlace({ a: [] }))
        .settle({ check: () => failed() })
        .task('a').baseline,
    ).toBeUndefined();
  });

  it('voids no attempt when it cannot be run', () => {
    const run = freeze(inPlace({ a: [] })).complete('a', before('checks'));
    const { id, epoch } = claimFirst(run);
    run.do('failEffect', { effect: id, epoch, why: { code: 'environment', message: 'no disk', hint: '' } });
    expect(run.settle().report().tasks).toMatchObject([{ status: 'DONE', attempts: 1 }]);
    expect(run.task('a').baseline).toBeUndefined();
  });
});

describe('best-of-N in a checkout', () => {
  const rivals = ['one', 'two'].map((name) => ({ work: workOf(name), prerank: 0 }));

  it('checks the candidates beside it, applies the winner, and checks what that made', () => {
    const run = inPlace({ a: [] });
    handIn(run, { rivals, tokens: 5 });
    const winner = revOf('two');
    const applied = workOf('two, applied');
    run.settle({
      check: (_check, { subject }) => (subject.tree === revOf('one').tree ? failed() : undefined),
      other: ({ id, epoch, input }) =>
        input.kind === 'promotion'
          ? { type: 'finishPromotion', data: { effect: id, epoch, work: applied } }
          : undefined,
    });
    expect(run.inputs).toMatchObject([
      { where: 'beside', subject: revOf('one') },
      { where: 'beside', subject: winner },
      { kind: 'promotion', task: 'a', from: revOf('mine'), winner },
      { where: 'checkout', subject: applied.rev },
      { kind: 'landing', tree: applied.rev.tree },
      { where: 'worktree', clean: true },
    ]);
    expect(run.report().spend.tokens).toBe(5);
  });

  it('has the configured agent make the candidates from the checkout', () => {
    const run = inPlace({ a: [] }).complete('a', before('checks'), { tree: 'mine' });
    handIn(run, { rivals: 'agents', overrides: { bestOf: 2 } });
    expect(run.settle().statusOf('a')).toBe('DONE');
    expect(calls(run)).toMatchObject([0, 1].map((sample) => ({ sample, base: BASE, from: revOf('mine') })));
  });

  it('takes plain work in place of a best-of-N that has not ended', () => {
    const run = inPlace({ a: [] });
    handIn(run, { rivals: 'agents', overrides: { bestOf: 2 } });
    expect(pending(run.complete('a', before('checks')))).toEqual(['checks a']);
  });

  it('is refused without an agent, past the budget, or above the most that the config allows', () => {
    const contest = (config: object, bestOf = 2) =>
      handIn(inPlace({ a: [] }, { config }), { rivals: 'agents', overrides: { bestOf } });
    expect(contest({ agents: {} })).toContain('no agent is configured');
    expect(contest({ budget: { usd: 0 } })).toBe(
      `refused: the run's budget is used up ($0.00 of $0.00) | raise "budget" in the config and run \`alembic amend\``,
    );
    expect(contest({ budget: { perTask: { tokens: 0 } } })).toContain("the task's budget is used up (0 of 0 tokens)");
    expect([contest({}, 5), contest({}, 6)]).toEqual([
      undefined,
      'refused: --best-of 6 is above verification.bestOfN.max, which is 5 | ask for at most 5',
    ]);
    expect(handIn(inPlace({ a: [] }, { config: { agents: {}, budget: { usd: 0 } } }), {})).toBeUndefined();
  });
});

it.each(['execute', 'check'] as const)('goes on with `alembic %s`, not with a resume', (kind) => {
  const run = inPlace({ a: [] }, { kind });
  expect(refusalOf(run, 'resume', { options: run.state.options })).toBe(
    `refused: run story belongs to \`alembic ${kind}\` | go on with \`alembic ${kind}\``,
  );
});

import { describe, expect, it } from 'vitest';
import { BLOB, dag, failed, workOf } from '../../support/story.js';
import {
  amend,
  asked,
  call,
  dagRun,
  ending,
  endPlan,
  failing,
  gate,
  inTurn,
  judges,
  mission,
  NO_JSON,
  PASS,
  planRun,
  promptOf,
  rejection,
  seatOf,
  told,
  unit,
  view,
} from './world.js';

const OFFLINE = { options: { offline: true } };
const ONE = { units: [unit('a')] };
const TWO_MILESTONES = {
  milestones: [
    { id: 'first', units: [unit('a')] },
    { id: 'second', units: [unit('b')] },
  ],
};
const proofsOf = (run: ReturnType<typeof mission>, id: string) => view(run, `units/${id}/proof-results.jsonl`);

describe('the Proof gate', () => {
  it('fails with the unit and the command, and keeps the results of what ran and what did not', () => {
    const spec = { milestones: [{ units: [{ id: 'a', proof: ['one', 'two', 'three'] }] }, { units: [unit('b')] }] };
    const run = mission(spec, { check: failing('two') });
    expect(ending(run)).toEqual(['FAILED', 'Proof Gate failed: unit=a command=two (exit 1)']);
    expect(gate(run, 'proof')).toBe('failed: a proof fails in a');
    expect(proofsOf(run, 'a')).toMatchObject([
      { unitId: 'a', command: 'one', status: 'passed', passed: true, attempt: 1 },
      { command: 'two', status: 'failed', passed: false, exitCode: 1, output: 'boom' },
      { command: 'three', status: 'not-run', passed: false },
    ]);
    expect(proofsOf(run, 'b')).toMatchObject([{ command: 'prove b', status: 'not-run' }]);
    expect(run.inputs.filter(({ kind }) => kind !== 'checks')).toEqual([]);
  });

  it('gives a proof one try on a tree over all attempts, and no resume undoes a rejection', () => {
    let tries = 0;
    const flaky = {
      agent: () => ({ work: workOf('always the same') }),
      check: ({ kind }: { kind: string }) => (kind === 'proof' && tries++ === 0 ? failed() : undefined),
    };
    const run = mission(ONE, flaky).approve('a').settle(flaky);
    expect([tries, run.statusOf('a'), proofsOf(run, 'a').length]).toEqual([1, 'PARKED', 1]);
    expect(ending(run.do('reject', { subject: 'a' }))).toEqual([
      'FAILED',
      'Proof Gate failed: unit=a command=prove a (exit 1), and rejected by tester',
    ]);
    expect([ending(endPlan(run.resume().settle(flaky)))[0], tries]).toEqual(['FAILED', 1]);
  });

  it('tries a unit with no prompt once more at each resume, and discloses the failure', () => {
    const busy = { check: failing('listen') };
    const run = mission({ units: [unit('a'), { id: 'smoke', dependsOn: ['a'], proof: ['listen'] }] }, busy);
    expect(ending(run)[0]).toBe('FAILED');
    endPlan(run.resume().settle(busy));
    expect([ending(run)[0], proofsOf(run, 'smoke').length]).toEqual(['FAILED', 2]);
    expect(ending(endPlan(run.resume().settle(judges())).settle())[0]).toBe('DONE');
    expect(run.task('smoke').verdict?.notes?.join()).toContain('proof failed on this same tree before');
  });

  it('runs every proof again on the final tree, and publishes nothing if later work broke one', () => {
    const run = dagRun({ a: { proof: ['prove a'] }, b: { dependsOn: ['a'], proof: ['prove b'] } });
    const isFirst = ({ subject }: { subject: { tree: string } }) => subject.tree === workOf('a 1 1').rev.tree;
    run.settle({ check: (check, input) => (isFirst(input) ? undefined : failing('prove a')?.(check, input)) });
    expect(run.statuses()).toEqual({ a: 'DONE', b: 'PARKED' });
    expect(proofsOf(run, 'a')).toMatchObject([{ passed: true }, { passed: false, tree: run.state.head.tree }]);
    expect(gate(run, 'proof')).toBe('failed: a proof fails in b');
    expect([ending(run.resume().settle())[0], run.dataOf('publish.requested')]).toEqual(['WAITING', []]);
  });

  it('halts for a fault of the environment on the final tree, and tries again when resumed', () => {
    const run = dagRun({ a: { proof: ['prove a'] }, b: ['a'] });
    run.settle({ check: (_, { task }) => (task ? undefined : { status: 'errored', summary: 'no disk' }) });
    expect(ending(run)).toEqual(['HALTED', 'no disk']);
    expect(gate(run.resume().settle(), 'proof')).toBe('passed: 1 proof held on the final tree');
  });

  it('records each run once, with its attempt, and a reused result not again', () => {
    const log = workOf('log').patch;
    const run = dagRun({ a: { proof: ['prove a'] }, plain: { prompt: null } });
    run.settle({
      check: ({ kind }) => (kind === 'proof' ? { status: 'passed', summary: '', exitCode: 0, log } : undefined),
    });
    const { seq } = run.entries.find(({ type, data }) => type === 'checks.finished' && data.task === 'a') ?? {};
    expect([proofsOf(run, 'a'), proofsOf(run, 'plain')]).toEqual([
      [
        {
          unitId: 'a',
          command: 'prove a',
          status: 'passed',
          passed: true,
          exitCode: 0,
          attempt: 1,
          tree: run.state.head.tree,
          seq,
          durationMs: 1,
          log,
        },
        expect.objectContaining({
          passed: true,
          seq: run.entries.findLast(({ type }) => type === 'checks.finished')?.seq,
        }),
      ],
      undefined,
    ]);
  });

  it('lists a unit of a plan that has no proof', () => {
    expect(proofsOf(call(planRun(), 'mission', { units: [{ id: 'a', prompt: 'do' }] }), 'a')).toEqual([]);
  });

  it('has the status of the proofs', () => {
    expect(gate(dagRun({ a: [] }), 'proof')).toBe('skipped: no task names a proof');
    const run = dagRun(
      { a: { proof: ['one', 'two'] }, b: { proof: ['two'] } },
      { config: { verification: { loop: { maxAttempts: 2 } } } },
    );
    run.settle({ check: failing('one'), holds: (input) => input.kind === 'agent' && input.attempt === 2 });
    expect(gate(run, 'proof')).toBe('pending: 2 proofs must hold on the final tree');
    expect(gate(run.settle({ check: failing('one') }), 'proof')).toBe('failed: a proof fails in a');
  });

  it('builds the final tree first, for a proof may need what the build makes', () => {
    const run = dagRun({ a: { proof: ['prove a'] }, b: ['a'] });
    run.settle({ holds: (input) => input.kind === 'checks' && !input.task });
    expect(
      run
        .dataOf('checks.requested')
        .at(-1)
        ?.checks.map(({ definition }) => definition),
    ).toEqual([{ kind: 'build' }, { kind: 'test' }, { kind: 'lint' }, { kind: 'proof', command: 'prove a' }]);
  });

  it('names the unit whose proof broke', () => {
    const run = dagRun({ plain: [], a: { proof: ['prove a'] }, b: { proof: ['prove b'] }, last: ['plain', 'a', 'b'] });
    run.settle({ check: (check, input) => (input.task ? undefined : failing('prove b')?.(check, input)) });
    expect(run.dataOf('task.reopened')[0].verdict?.failure?.summary).toBe(
      'Proof Gate failed: unit=b command=prove b (exit 1)',
    );
  });

  it('takes in the proof of a task that joined later and changed nothing', () => {
    const run = dagRun({ a: { proof: ['prove a'] } }, { config: { publish: { branch: 'pages' } } }).settle();
    run.do('adopt', { tasks: dag({ b: { prompt: null, proof: ['prove b'] } }) }).settle();
    const finals = run.dataOf('checks.requested').filter(({ clean }) => clean);
    const proofs = finals.map(({ checks }) =>
      checks.flatMap(({ definition }) => (definition.kind === 'proof' ? definition.command : [])),
    );
    expect(proofs).toEqual([['prove a'], ['prove a', 'prove b']]);
  });

  it('is not bypassed by a plan that catches the failure', () => {
    const run = call(planRun(OFFLINE), 'mission', { units: [{ id: 'a', proof: ['no'] }] }).settle({
      check: failing('no'),
    });
    endPlan(call(run, 'mission', { units: [unit('b')] }).settle()).settle();
    expect([run.statusOf('b'), ending(run)[0]]).toEqual(['DONE', 'FAILED']);
  });
});

describe('the Validator', () => {
  it('judges each milestone before the next begins, by agents that did not build it', () => {
    const run = mission(TWO_MILESTONES, judges({ builder: { session: { id: 'mine' }, excerpt: 'trust me' } }));
    const calls = run.inputs.flatMap((input) => (input.kind === 'agent' ? [input.task ?? seatOf(input)] : []));
    expect(calls).toEqual(['a', 'scrutiny', 'user-testing', 'b', 'scrutiny', 'user-testing']);
    const [first] = asked(run, 'validator');
    expect(first).toMatchObject({ mode: 'read-only', session: undefined, from: run.task('a').landed?.rev });
    expect(promptOf(first)).toMatch(/do a[\s\S]*\$ prove a[\s\S]*coherence[\s\S]*faithfulness[\s\S]*domain/);
    expect(promptOf(first)).not.toContain('trust me');
    expect([ending(run)[0], gate(run, 'validator')]).toEqual(['DONE', 'passed: 2 of 2 milestones passed']);
  });

  it.each([
    [{ ...ONE, skipScrutiny: true }, ['user-testing']],
    [{ milestones: [{ ...ONE, skipUserTesting: true }] }, ['scrutiny']],
    [{ skipScrutiny: true, skipUserTesting: true, milestones: [{ ...ONE, skipScrutiny: false }] }, ['scrutiny']],
    [{ ...ONE, skip_scrutiny: true, skipUserTesting: true }, []],
  ])('drops the validators that %j skips', (spec, seats) => {
    const run = mission(spec);
    expect([asked(run, 'validator').map(seatOf), ending(run)[0]]).toEqual([seats, 'DONE']);
  });

  it('turns one rejection into a fix unit, which keeps every proof and is judged again', () => {
    const world = judges({ 'user-testing': inTurn(rejection('it crashes on ""'), PASS) });
    const run = mission({ units: [unit('a'), unit('b')] }, world);
    expect(run.task('m1-fix-1').definition).toMatchObject({
      prompt: expect.stringContaining('- user-testing: it crashes on ""'),
      proof: ['prove a', 'prove b'],
      dependsOn: ['a', 'b'],
    });
    const calls = asked(run, 'validator');
    expect(promptOf(calls[2])).toMatch(/Found last time[\s\S]*it crashes/);
    expect(new Set(calls.map(({ sample }) => sample)).size).toBe(4);
    expect(view(run, 'validator/call-1.json').milestones[0].rounds).toMatchObject([
      { verdict: 'rejected', fixes: ['m1-fix-1'] },
      { verdict: 'passed', tree: run.state.head.tree },
    ]);
    expect(ending(run)[0]).toBe('DONE');
    expect(told(run)).toContain('milestone m1: user-testing says fail, with a score of 0.2: it crashes on ""');
  });

  it('gives the fix all that the units were held to, and the agent that built them', () => {
    const units = [
      { id: 'check', proof: ['prove a'], agent: 'codex' },
      unit('a', { changesTests: 'a.test.js', markers: 'docs', tier: 'T2', agent: 'claude' }),
      unit('b', { tier: 'T0' }),
    ];
    const world = judges({ scrutiny: rejection(' one ', ' ', 'two'), 'user-testing': rejection('three') });
    const config = { verification: { examiner: { enabled: false } } };
    const run = call(planRun({ config }), 'mission', { units }).settle({
      ...world,
      holds: ({ task }) => task === 'm1-fix-1',
    });
    expect(run.task('m1-fix-1').definition).toEqual({
      id: 'm1-fix-1',
      title: 'Mend what the validators found in m1',
      prompt: [
        'The validators rejected milestone m1. Mend what they found, and change nothing else.\n',
        ...['- scrutiny: one', '- scrutiny: two', '- user-testing: three'],
      ].join('\n'),
      ...{ dependsOn: ['check', 'a', 'b'], proof: ['prove a', 'prove b'], heldOut: [], changesTests: ['a.test.js'] },
      ...{ failToPass: false, tier: 'T2', markers: ['docs'], agent: 'claude' },
    });
  });

  it('gives the same objections, whoever answers first, and keeps twenty of each', () => {
    const many = rejection(...Array.from({ length: 21 }, (_, place) => `${place}`));
    const world = judges({ scrutiny: rejection('one'), 'user-testing': many });
    const run = call(planRun({ config: { validator: { maxFixRounds: 0 } } }), 'mission', ONE);
    run.settle({ ...world, holds: (input) => input.kind === 'agent' && seatOf(input) === 'scrutiny' }).settle(world);
    expect(run.dataOf('mission.finished')[0]?.failure).toBe(
      'Validator Gate failed: milestone=m1 is rejected after 0 rounds of fixes: scrutiny: one, user-testing: 0, user-testing: 1 and 18 more',
    );
  });

  it('fails a milestone whose fix has no agent to make it', () => {
    const config = { agents: { critic: { command: ['x'] }, other: { command: ['y'] } } };
    const run = mission({ units: [{ id: 'a', proof: ['true'] }] }, judges({ scrutiny: rejection('no') }), { config });
    expect(ending(run)[1]).toBe(
      'Validator Gate failed: milestone=m1 cannot be mended (no agent is configured (alembic.config.json)): scrutiny: no',
    );
  });

  it('keeps a file of each mission', () => {
    const milestones = [{ ...ONE, skipUserTesting: true }, { units: [] }, { units: [{ id: 'b', proof: ['no'] }] }];
    const run = mission({ title: 'Build', milestones }, { ...judges(), check: failing('no') });
    const opinions = [{ validator: 'scrutiny', verdict: 'pass', score: 0.9, findings: [] }];
    expect(view(run, 'validator/call-1.json')).toEqual({
      title: 'Build',
      failure: 'Proof Gate failed: unit=b command=no (exit 1)',
      milestones: [
        {
          id: 'm1',
          units: ['a'],
          passed: true,
          rounds: [{ tree: run.state.head.tree, verdict: 'passed', opinions, fixes: [] }],
        },
        { id: 'm2', units: [], passed: true, unjudged: 'the plan asks for none', rounds: [] },
        { id: 'm3', units: ['b'], passed: false, rounds: [] },
      ],
    });
    expect(gate(run, 'validator')).toBe('pending: 2 of 3 milestones passed');
  });

  it('is pending while a fix is made, or an assertion may yet be claimed', () => {
    const mending = call(planRun(), 'mission', ONE);
    mending.settle({ ...judges({ scrutiny: rejection('no') }), holds: ({ task }) => task === 'm1-fix-1' });
    const unclaimed = call(planRun({ ...OFFLINE, assertions: ['VAL-1'] }), 'mission', ONE).settle();
    expect([mending, unclaimed, dagRun({})].map((run) => gate(run, 'validator'))).toEqual([
      'pending: 0 of 1 milestone passed',
      'pending: 1 of 1 milestone passed',
      'skipped: there are no milestones',
    ]);
  });

  it('gives every reason for which it was not asked', () => {
    const run = mission({ milestones: [{ units: [] }, ONE] }, {}, OFFLINE);
    const floor = 'deterministic floor ran where the plan asks for none, and where the run is --offline';
    expect([ending(run)[1], gate(run, 'validator')]).toEqual([
      `every task is DONE; only the Validator's ${floor}`,
      `passed: 2 of 2 milestones passed; only the ${floor}`,
    ]);
  });

  it('fails after the last round of fixes, until the bound is raised', () => {
    const run = mission(TWO_MILESTONES, judges({ scrutiny: rejection('still wrong') }));
    expect(Object.keys(run.statuses())).toEqual(['a', 'first-fix-1', 'first-fix-2']);
    expect(ending(run)).toEqual([
      'FAILED',
      'Validator Gate failed: milestone=first is rejected after 2 rounds of fixes: scrutiny: still wrong',
    ]);
    expect(gate(run, 'validator')).toBe('failed: milestone first is rejected');
    endPlan(run.resume().settle(judges()));
    expect([ending(run)[0], asked(run, 'validator').length]).toEqual(['FAILED', 6]);
    amend(run, { validator: { maxFixRounds: 3 } })
      .resume()
      .settle(judges());
    expect(ending(endPlan(run).settle())[0]).toBe('DONE');
  });

  it('does not ask again about a tree that it vetoed', () => {
    const run = mission(ONE, judges({ builder: { work: workOf('same') }, scrutiny: inTurn(rejection('no'), PASS) }));
    expect([ending(run)[0], asked(run, 'validator').length]).toEqual(['FAILED', 2]);
  });

  it('does not ask again when a fix goes back to a tree that it vetoed', () => {
    const builder = inTurn(...['one', 'two', 'one'].map((name) => ({ work: workOf(name) })));
    const run = mission(ONE, judges({ builder, scrutiny: inTurn(rejection('no'), rejection('no'), PASS) }));
    expect([ending(run)[0], asked(run, 'validator').length]).toEqual(['FAILED', 4]);
  });

  it('does not let --offline lift a veto', () => {
    const run = call(planRun(), 'mission', ONE);
    run.settle({ ...judges({ scrutiny: rejection('no') }), holds: ({ task }) => task === 'm1-fix-1' });
    expect(ending(endPlan(run.resume({ offline: true }).settle()))[1]).toMatch(
      /was rejected, and cannot be judged again/,
    );
  });

  it('holds a unit, and its fix, to the tests that were held out for it', () => {
    const files = [{ path: 'hidden.test.js', blob: BLOB }];
    const plan = { bundle: BLOB, assertions: [], heldOut: [{ unit: 'a', files }] };
    const run = mission({ units: [unit('a'), unit('b')] }, judges({ scrutiny: inTurn(rejection('no'), PASS) }), {
      scope: { plan },
    });
    expect(['a', 'b', 'm1-fix-1'].map((id) => run.task(id).definition.heldOut)).toEqual([files, undefined, files]);
  });

  it('parks the fix of work that was parked', () => {
    const world = judges({ scrutiny: rejection('no') });
    for (const fields of [{ tier: 'T4' }, { markers: ['legal'] }]) {
      const run = mission({ units: [unit('a', fields), unit('b')] }, world)
        .approve('a')
        .settle(world);
      expect(run.statusOf('m1-fix-1')).toBe('PARKED');
    }
  });

  it.each([
    ['"pass" with a score of 0.1', { value: { verdict: 'pass', score: 0.1 } }],
    ['"pass" with no score', { value: { verdict: 'pass' } }],
    ['no JSON', NO_JSON],
    ['a crash', { failure: { kind: 'crashed', message: 'exit 1' } }],
  ] as const)('takes %s for an invalid vote, never a pass, and asks again when resumed', (_, scrutiny) => {
    const run = mission(ONE, judges({ scrutiny }));
    expect(ending(run)).toEqual(['FAILED', expect.stringContaining('milestone=m1 has no valid verdict: scrutiny: ')]);
    expect([Object.keys(run.statuses()), run.dataOf('publish.requested')]).toEqual([['a'], []]);
    expect(ending(endPlan(run.resume().settle(judges())).settle())[0]).toBe('DONE');
  });

  it('passes a score of exactly 0.5, and heeds a rejection whatever its score', () => {
    expect(ending(mission(ONE, judges({ validator: { value: { verdict: 'pass', score: 0.5 } } })))[0]).toBe('DONE');
    const run = mission(ONE, judges({ scrutiny: { value: { verdict: 'fail', score: 1 } }, 'user-testing': NO_JSON }));
    expect(run.task('m1-fix-1').definition.prompt).toMatch(/- scrutiny: rejected it without saying why$/);
  });

  it('runs only its floor offline, and says so, while builders still run', () => {
    const run = mission({ units: [unit('a', { fulfills: 'val-1' })] }, {}, { ...OFFLINE, assertions: ['VAL-1'] });
    expect([asked(run, 'builder').length, asked(run, 'validator').length]).toEqual([1, 0]);
    expect(gate(run, 'validator')).toBe(
      'passed: 1 of 1 milestone passed; 1 assertion covered; only the deterministic floor ran where the run is --offline',
    );
    expect(ending(run)).toEqual(['DONE', expect.stringContaining('deterministic floor')]);
  });

  it('fails a run that leaves an assertion unclaimed', () => {
    const run = mission({ units: [unit('a', { fulfills: ['VAL-1'] })] }, judges(), { assertions: ['VAL-1', 'VAL-2'] });
    expect(ending(run)).toEqual(['FAILED', 'Validator Gate failed: no unit fulfills VAL-2 (contract.md:2)']);
    expect(gate(run, 'validator')).toMatch(/^failed/);
  });
});

describe('a mission', () => {
  it.each([{ tier: 't4' }, { tier: 4 }, { markers: 'Legal' }, { markers: 'docs, security' }])(
    'parks a unit with %j',
    (fields) => {
      const run = mission({ units: [unit('a', fields), unit('b')] });
      expect([run.statuses(), ending(run)[0]]).toEqual([{ a: 'PARKED', b: 'DONE' }, 'WAITING']);
      expect(view(run, 't4-parked.jsonl')).toMatchObject([{ taskId: 'a' }]);
    },
  );

  it('fails only once nothing in it can move, and names each failure', () => {
    const units = [
      { id: 'a', proof: ['no'] },
      unit('slow'),
      { id: 'b', proof: ['no'] },
      unit('after', { dependsOn: 'b, a' }),
    ];
    const world = { check: failing('no') };
    const run = call(planRun(), 'mission', { units }).settle({ ...world, holds: ({ task }) => task === 'slow' });
    expect(run.dataOf('mission.finished')).toEqual([]);
    const error = ['a', 'b'].map((id) => `Proof Gate failed: unit=${id} command=no (exit 1)`).join(', ');
    expect(run.settle(world).dataOf('plan.settled')).toEqual([{ ordinal: 1, result: { error } }]);
  });

  it("fails for another mission's unit that it builds on, and for no other", () => {
    const run = call(planRun({ options: { offline: true, concurrency: 1 } }), 'mission', {
      units: [{ id: 'a', proof: ['no'] }],
    });
    call(run, 'mission', { units: [unit('b', { dependsOn: 'a' })] });
    call(call(run, 'mission', { units: [unit('c')] }), 'mission', { units: [unit('d')] }).settle({
      check: failing('no'),
    });
    expect(run.dataOf('mission.finished').map(({ failure }) => failure?.slice(19, 25))).toEqual([
      'unit=a',
      'unit=a',
      undefined,
      undefined,
    ]);
  });

  it('fails if the agent of a later milestone is gone by then', () => {
    const config = { agents: { default: { command: ['x'] }, gone: { command: ['y'] } } };
    const run = call(planRun({ ...OFFLINE, config }), 'mission', {
      milestones: [ONE, { units: [unit('b', { agent: 'gone' })] }],
    });
    amend(run, { agents: { default: run.state.scope.settings.agents.default } }).settle();
    expect([run.dataOf('milestone.started').length, ending(endPlan(run))]).toEqual([
      1,
      ['FAILED', 'there is no agent "gone" (alembic.config.json)'],
    ]);
  });

  it('gives the plan its tree and its units', () => {
    const run = mission(ONE, {}, OFFLINE);
    const value = { tree: run.state.head.tree, units: [{ id: 'a', status: 'DONE' }] };
    expect(run.dataOf('plan.settled')).toEqual([{ ordinal: 1, result: { value } }]);
  });

  it('finds a new id that no unit has or is about to have', () => {
    const long = 'x'.repeat(100);
    const run = call(planRun(), 'mission', {
      milestones: [{ units: [unit('a'), unit(long)] }, { units: [unit('a-2')] }],
    });
    call(run, 'mission', { units: [unit('a'), unit('A-3'), unit(long), unit('a-2')] });
    expect(Object.keys(run.statuses()).slice(2)).toEqual(['a-4', 'A-3', `${'x'.repeat(90)}-2`, 'a-2-2']);
  });

  it('goes on after a rejected unit is proposed again and approved', () => {
    const run = mission({ units: [unit('a', { tier: 'T4' }), unit('b', { dependsOn: 'a' })] });
    expect(ending(run.do('reject', { subject: 'a', reason: 'no' }))).toEqual([
      'FAILED',
      'a failed (rejected by tester: no)',
    ]);
    expect(ending(endPlan(run.do('propose', {}).approve('a').settle(judges())).settle())[0]).toBe('DONE');
  });

  it("keeps its units' ids unless another mission has them, and may build on that one's", () => {
    const run = call(planRun(OFFLINE), 'mission', { units: [unit('a'), unit('b')] }).settle();
    call(run, 'mission', { units: [unit('A'), unit('c', { dependsOn: ['A', 'b'] })] }).settle();
    expect(run.task('c').definition.dependsOn).toEqual(['A-2', 'b']);
    expect(run.dataOf('plan.settled')[1]?.result).toMatchObject({ value: { units: [{ id: 'A-2' }, { id: 'c' }] } });
  });
});

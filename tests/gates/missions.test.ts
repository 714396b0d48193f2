import { describe, expect, it } from 'vitest';
import { BLOB, failed, workOf } from '../support/story.js';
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
  tryCall,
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

  it('gives a proof one try on a tree, over attempts and resumes', () => {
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

  it('runs every proof again on the final tree, and publishes nothing if later work broke one', () => {
    const run = dagRun({ a: { proof: ['prove a'] }, b: { dependsOn: ['a'], proof: ['prove b'] } });
    run.settle({ check: (check, input) => (input.task ? undefined : failing('prove a')?.(check, input)) });
    expect(ending(run)).toEqual(['FAILED', 'Proof Gate failed: unit=a command=prove a (exit 1) on the final tree']);
    expect(proofsOf(run, 'a')).toMatchObject([{ passed: true }, { passed: false, tree: run.state.head.tree }]);
    expect(gate(run, 'proof')).toMatch(/^failed: on the final tree/);
    expect([ending(run.resume().settle())[0], run.dataOf('publish.requested')]).toEqual(['FAILED', []]);
  });

  it('halts for a fault of the environment on the final tree, and tries again when resumed', () => {
    const run = dagRun({ a: { proof: ['prove a'] }, b: ['a'] });
    run.settle({ check: (_, { task }) => (task ? undefined : { status: 'errored', summary: 'no disk' }) });
    expect(ending(run)).toEqual(['HALTED', 'no disk']);
    expect(gate(run.resume().settle(), 'proof')).toBe('passed: 1 proof held on the final tree');
  });

  it('is not got round by a plan that catches the failure', () => {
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
  it.each([
    [{ units: [unit('a'), unit('a')] }, 'units[1].id'],
    [{ units: [unit('a', { dependsOn: ['b'] })] }, 'units[0].dependsOn'],
    [{ units: [unit('../a')] }, 'an id names a folder'],
    [{ units: [{ id: 'a' }] }, 'a unit needs a prompt, a proof or both'],
    [{ units: [unit('a', { teir: 'T4' })] }, 'did you mean "tier"?'],
    [{ units: [unit('a', { deps: [] })] }, 'did you mean "dependsOn"?'],
    [{ units: [unit('a', { markers: ['secuirty'] })] }, 'did you mean "security"?'],
    [{ units: [unit('a', { tier: 'T5' })] }, 'a tier is T0'],
    [{ units: [unit('a', { proof: [' '] })] }, 'expected a shell command'],
    [{ units: [unit('a', { agent: 'nobody' })] }, 'units[0]: there is no agent "nobody"'],
    [{ title: 'empty' }, 'either "units" or "milestones"'],
    [
      {
        milestones: [
          { id: 'm', ...ONE },
          { id: 'm', units: [] },
        ],
      },
      'milestones[1].id: duplicate',
    ],
    [{ milestones: [{ units: [unit('b', { dependsOn: 'a' })] }, ONE] }, 'which is in a later milestone'],
    [{ units: [unit('a', { fulfills: 'VAL-9' })] }, 'VAL-9, which contract.md does not have'],
    [
      { units: ['a', 'b'].map((id) => unit(id, { fulfills: 'VAL-1' })) },
      'units[1].fulfills: unit "b" fulfills VAL-1, and so does "a"',
    ],
    [{ units: [unit('a', { fulfills: 'VAL-1', proof: [] })] }, 'but has no proof'],
  ])('is refused as %j before anything is spent', (spec, message) => {
    const run = planRun({ assertions: ['VAL-1'] });
    expect(tryCall(run, 'mission', spec)).toMatchObject({
      refused: 'bad-input',
      message: expect.stringContaining(message),
    });
    expect(run.dataOf('agent.requested')).toEqual([]);
  });

  it.each([{ tier: 't4' }, { tier: 4 }, { markers: 'Legal' }, { markers: 'docs, security' }])(
    'parks a unit with %j',
    (fields) => {
      const run = mission({ units: [unit('a', fields), unit('b')] });
      expect([run.statuses(), ending(run)[0]]).toEqual([{ a: 'PARKED', b: 'DONE' }, 'WAITING']);
      expect(view(run, 't4-parked.jsonl')).toMatchObject([{ taskId: 'a' }]);
    },
  );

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

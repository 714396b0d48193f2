import { describe, expect, it } from 'vitest';
import { questionsOf } from '../../../src/core/lifecycle/approvals/decide.js';
import { auditHistory } from '../../../src/core/reports/audit/history.js';
import { dag, type Story } from '../../support/story.js';
import {
  amend,
  asked,
  ballot,
  call,
  dagRun,
  ending,
  gate,
  judges,
  NO_JSON,
  planRun,
  promptOf,
  remove,
  seatOf,
  told,
  tryCall,
  view,
} from './world.js';

const COUNCIL = { options: { council: true } };
const heard = (answers: Parameters<typeof judges>[0], config = {}) =>
  dagRun({ a: [] }, { ...COUNCIL, config }).settle(judges(answers));
const tallyOf = (run: ReturnType<typeof heard>) => run.dataOf('council.decided').at(-1)?.tally;

describe('--council', () => {
  it.each([
    [10, 'GO', 'DONE', 'passed'],
    [7, 'GO', 'DONE', 'passed'],
    [6.999, 'PIVOT', 'WAITING', 'waiting'],
    [5, 'PIVOT', 'WAITING', 'waiting'],
    [4.999, 'NO_GO', 'FAILED', 'failed'],
    [0, 'NO_GO', 'FAILED', 'failed'],
  ])('makes %s a %s', (score, decision, status, standing) => {
    const run = heard({ council: ballot(score) });
    expect([tallyOf(run), ending(run)[0]]).toMatchObject([{ decision, score, validVotes: 3 }, status]);
    expect(asked(run, 'builder')).toHaveLength(decision === 'GO' ? 1 : 0);
    expect(gate(run, 'council')).toMatch(new RegExp(`^${standing}: .*${decision}`));
  });

  it('holds back an approved task that no agent has begun, when a resume asks for the council', () => {
    const approved = () => dagRun({ a: { tier: 'T4' } }).do('approve', { subject: 'a' });
    const refused = approved()
      .resume({ council: true })
      .settle(judges({ council: ballot(0) }));
    expect([asked(refused, 'builder'), ending(refused)[0]]).toEqual([[], 'FAILED']);
    const passed = approved().resume({ council: true }).settle(judges());
    expect([asked(passed, 'builder').length, ending(passed)[0]]).toEqual([1, 'DONE']);
  });

  it('keeps its question apart from that of a task with its name', () => {
    const run = dagRun({ council: { tier: 'T4' } }, { options: { council: true, offline: true } });
    expect(questionsOf(run.state).map(({ subject }) => subject)).toEqual(['council', 'gate:council']);
    expect(run.do('approve', { subject: 'gate:council' }).settle().statusOf('council')).toBe('PARKED');
    expect(run.do('approve', { subject: 'council' }).settle().statusOf('council')).toBe('DONE');
  });

  it('never shows a score as reaching a threshold that it missed', () => {
    expect(ending(heard({ council: ballot(4.999) }))[1]).toBe(
      'Council Gate failed: NO_GO: 3 votes score 4.99 of 10, where 7 is GO and 5 is PIVOT',
    );
  });

  it('weighs the axes and the members', () => {
    const scores = { feasibility: 10, revenue: 0, customerExperience: 5, timeToMarket: 2, risk: 8 };
    const council = { value: { scores } };
    expect(tallyOf(heard({ council }))?.score).toBe(8.3);
    expect(tallyOf(heard({ council }, { board: { axes: 'business' } }))?.score).toBe(5);
    const board = [{ role: 'optimist', weight: 8 }, 'pragmatist', 'contrarian'];
    expect(tallyOf(heard({ optimist: ballot(10), council: ballot(0) }, { board }))?.score).toBe(8);
  });

  it.each([
    [undefined, 5],
    [['a', 'b', 'c'], 5],
    [{ axes: ['safety'] }, 1],
  ])('gives a run of format 1 with the board %j the %i axes that it had', (board, count) => {
    const run = planRun();
    run.state = { ...run.state, format: 1 };
    call(run, 'council', { question: 'Go?', board });
    expect(run.dataOf('council.convened')[0]?.board.axes).toHaveLength(count);
  });

  it('asks a phase at once, read-only, and the contrarian last with the earlier votes', () => {
    const run = dagRun({ a: [] }, COUNCIL);
    expect(run.dataOf('agent.requested').map(({ name }) => name)).toEqual(['run/optimist', 'run/pragmatist']);
    const [first, second, last] = asked(run.settle(judges({ optimist: ballot(9, 'it is cheap') })), 'council');
    expect([first, second, last].map((input) => [input?.mode, input?.session, input?.sample])).toEqual([
      ['read-only', undefined, 0],
      ['read-only', undefined, 1],
      ['read-only', undefined, 2],
    ]);
    expect(promptOf(first)).toContain('- a: a. do a');
    expect(promptOf(second)).not.toContain('it is cheap');
    expect(promptOf(last)).toContain('- optimist scored 9: it is cheap\n- pragmatist scored 8');
    expect(told(run)).toContain('council: optimist scores 9: it is cheap');
  });

  it.each([
    ['no JSON', NO_JSON],
    ['a word for a vote', { value: { decision: 'GO' } }],
    ['a score of 11', ballot(11)],
    ['a negative score', ballot(-1)],
    ['a missing axis', { value: { scores: { risk: 10 } } }],
    ['an edit', { ...ballot(10), failure: { kind: 'wrote-files', message: 'it changed files' } }],
  ] as const)('records %s, does not count it, and fails closed', (_, answer) => {
    const run = heard({ pragmatist: answer, council: ballot(10) });
    expect(ending(run)).toEqual([
      'FAILED',
      expect.stringMatching(/NO_GO: 2 valid votes, where 3 are needed; pragmatist: ./),
    ]);
    expect(view(run, 'council/run.json').votes[1]).toEqual({ member: 'pragmatist', problem: expect.any(String) });
    expect(asked(run, 'builder')).toEqual([]);
  });

  it('decides on the valid votes of a larger board', () => {
    const run = heard({ lawyer: NO_JSON }, { board: ['optimist', 'pragmatist', 'lawyer', 'contrarian'] });
    expect(tallyOf(run)).toMatchObject({ decision: 'GO', score: 8, validVotes: 3 });
  });

  it('is not asked until it says yes: only after an amendment, or if it had no quorum', () => {
    const refused = heard({ council: ballot(1) })
      .resume()
      .settle(judges());
    expect([ending(refused)[0], asked(refused, 'council').length]).toEqual(['FAILED', 3]);
    expect(ending(refused.resume({ council: false }).settle(judges()))[0]).toBe('FAILED');
    expect(
      ending(
        amend(refused, {}, dag({ a: { prompt: 'do less' } }))
          .resume()
          .settle(judges()),
      )[0],
    ).toBe('DONE');
    expect(ending(heard({ contrarian: NO_JSON }).resume().settle(judges()))[0]).toBe('DONE');
  });

  it('is asked again about a config that was amended after its PIVOT', () => {
    const run = amend(heard({ council: ballot(6) }), { gateTimeoutSeconds: 5 }).settle(judges());
    expect([ending(run)[0], gate(run, 'council')]).toEqual([
      'DONE',
      'passed: GO: 3 votes score 8 of 10, where 7 is GO and 5 is PIVOT',
    ]);
  });

  it('holds the work back though a resume leaves the flag out', () => {
    for (const offline of [true, false]) {
      const run = dagRun({ a: [] }, { options: { council: true, offline } }).resume({ council: false });
      expect(run.dataOf('attempt.started')).toEqual([]);
    }
  });

  it('keeps each vote, with the start of a long rationale', () => {
    const board = { members: ['a', 'b', 'c'], axes: ['worth'] };
    const says = (rationale?: string) => ({ value: { scores: { worth: 7.1 }, ...(rationale && { rationale }) } });
    const run = heard({ a: says(' fine\n'), b: says(), c: says('x'.repeat(2001)) }, { board });
    expect(view(run, 'council/run.json')).toEqual({
      question: 'Should this run go ahead as it is planned?',
      ...{ decision: 'GO', score: 7.1, validVotes: 3, reason: '3 votes score 7.1 of 10, where 7 is GO and 5 is PIVOT' },
      tree: run.state.base.tree,
      board: run.state.scope.settings.board,
      votes: [
        { member: 'a', scores: { worth: 7.1 }, score: 7.1, rationale: 'fine' },
        { member: 'b', scores: { worth: 7.1 }, score: 7.1, rationale: '' },
        { member: 'c', scores: { worth: 7.1 }, score: 7.1, rationale: `${'x'.repeat(1987)}… [truncated]` },
      ],
    });
  });

  it('says how an answer missed its schema', () => {
    expect(tallyOf(heard({ council: ballot(11) }))?.reason).toMatch(
      /^0 valid votes, where 3 are needed; optimist: the answer does not fit its schema: .*scores\.feasibility/,
    );
  });

  it('leaves a PIVOT to a person, and --yes does not answer for them', () => {
    const pivot = () => heard({ council: ballot(6) }).resume({ confirmed: true });
    expect(pivot().report().approvals).toMatchObject([{ id: 'council' }]);
    const approved = pivot().approve('council').settle();
    expect([ending(approved)[0], gate(approved, 'council')]).toEqual([
      'DONE',
      expect.stringContaining('passed: approved by tester, after PIVOT'),
    ]);
    expect(ending(pivot().do('reject', { subject: 'council', reason: 'too dear' }))).toEqual([
      'FAILED',
      'Council Gate failed: rejected by tester: too dear',
    ]);
  });

  it('lets a person overrule a NO_GO, on the record', () => {
    const run = heard({ council: ballot(1) })
      .do('propose', {})
      .approve('council', 'I know better')
      .settle();
    expect(ending(run)[0]).toBe('DONE');
    expect(view(run, 'approvals.jsonl')).toMatchObject([{ taskId: 'council', by: 'tester', reason: 'I know better' }]);
  });

  it('never pretends: offline it waits for a person, or for a resume that is not', () => {
    const run = dagRun({ a: [] }, { options: { council: true, offline: true } }).settle(judges());
    expect([run.inputs, gate(run, 'council')]).toEqual([
      [],
      expect.stringMatching(/^waiting: no council can sit.*offline/),
    ]);
    expect(ending(run.resume({ offline: false }).settle(judges()))[0]).toBe('DONE');
  });

  it('halts for bad credentials, which are no vote', () => {
    const run = heard({ optimist: { failure: { kind: 'credentials', message: 'log in' } } });
    expect([ending(run), run.dataOf('council.voted')]).toEqual([['HALTED', 'log in'], []]);
    expect(tallyOf(run.resume().settle(judges()))?.validVotes).toBe(3);
  });

  it.each([
    [{ first: { command: ['x'] }, second: { command: ['y'] } }, 'first'],
    [{ first: { command: ['x'] }, default: { command: ['y'] } }, 'default'],
  ])('is made of the default agent of %j, or else of the first', (agents, name) => {
    const run = dagRun({}, { ...COUNCIL, config: { agents } }).settle(judges());
    expect(asked(run, 'council')[0]?.agent.name).toBe(name);
  });

  it('is made of the critic, if there is one', () => {
    const agents = { default: { command: ['builds'] }, critic: { command: ['judges'] } };
    const run = heard({}, { agents });
    expect([asked(run, 'council')[0]?.agent.name, asked(run, 'builder')[0]?.agent.name]).toEqual(['critic', 'default']);
  });
});

describe('permission to start is for the tasks as they were', () => {
  const OFFLINE = { options: { council: true, offline: true } };
  const untilBuilders = { ...judges(), holds: ({ task }: { task?: string }) => task !== undefined };
  const underWay = () => dagRun({ a: [], b: ['a'], c: ['a'] }, COUNCIL).settle(untilBuilders);
  const REWRITTEN = dag({ b: { dependsOn: ['a'], prompt: 'drop the table' } });
  const sittings = (run: Story) => run.dataOf('council.convened').length;

  it.each<[string, (run: Story) => Story]>([
    ['changed', (run) => amend(run, {}, REWRITTEN)],
    ['added', (run) => amend(run, {}, dag({ d: [], part: { parent: 'b' } }))],
    ['adopted', (run) => run.do('adopt', { tasks: dag({ d: [] }) })],
    ['removed', (run) => remove(run, 'c')],
  ])('so a task that is %s goes before the council, while the attempt under way is allowed to finish', (_, change) => {
    const run = change(underWay());
    expect(gate(run, 'council')).toBe('pending: it is sitting');
    run.settle({ ...judges({ council: ballot(1) }), holds: ({ task }) => task === 'a' }).settle();
    expect([run.statusOf('a'), asked(run, 'builder').length, ending(run)]).toEqual([
      'DONE',
      1,
      ['FAILED', 'Council Gate failed: NO_GO: 3 votes score 1 of 10, where 7 is GO and 5 is PIVOT'],
    ]);
  });

  it('so the work goes on after a second GO', () => {
    const run = amend(underWay(), {}, REWRITTEN).settle(judges());
    expect([ending(run)[0], sittings(run), auditHistory(run.entries).faults]).toEqual(['DONE', 2, []]);
    expect(promptOf(asked(run, 'council')[3])).toContain('- b: b. drop the table');
  });

  it('so votes that were under way decide nothing', () => {
    const run = amend(dagRun({ a: [], b: ['a'] }, COUNCIL), {}, REWRITTEN);
    let votes = 0;
    run.settle(judges({ council: () => ballot(votes++ < 3 ? 10 : 0) }));
    expect([votes, ending(run)[0], asked(run, 'builder')]).toEqual([6, 'FAILED', []]);
  });

  it('but not for the config, or for the parts of a task', () => {
    const run = amend(underWay(), { gateTimeoutSeconds: 5 }, dag({ part: { parent: 'b' } })).settle(judges());
    expect([ending(run)[0], sittings(run)]).toEqual(['DONE', 1]);
  });

  it('so a person who stood in for the council is asked again, about another thing', () => {
    const run = dagRun({ a: [], b: ['a'] }, OFFLINE);
    const { digest } = run.state.approvals.council?.approval ?? {};
    expect(gate(run.approve('council'), 'council')).toBe('passed: approved by tester, with no council');
    amend(run, {}, REWRITTEN).settle();
    expect([run.statuses(), ending(run)[0]]).toEqual([{ a: 'DONE', b: 'PENDING' }, 'WAITING']);
    expect(run.try({ type: 'approve', data: { subject: 'council', digest } })?.refused).toBe('stale');
    expect(ending(run.approve('council').settle())[0]).toBe('DONE');
  });

  it('so --offline does not bring an old GO back', () => {
    const run = amend(underWay().resume({ offline: true, council: false }), {}, REWRITTEN).settle();
    expect([run.statusOf('b'), ending(run)[0]]).toEqual(['PENDING', 'WAITING']);
    expect(gate(run.approve('council'), 'council')).toBe('passed: approved by tester, with no council');
  });

  it('which the status says of a stalled run', () => {
    const run = underWay().settle({ agent: () => ({ failure: { kind: 'credentials', message: 'log in' } }) });
    expect(gate(amend(run, {}, REWRITTEN), 'council')).toBe('pending: it has yet to see the amended tasks');
  });

  it("while a person's no stands until it is proposed again", () => {
    const run = heard({ council: ballot(6) }).do('reject', { subject: 'council' });
    amend(run, {}, dag({ a: { prompt: 'do less' } }))
      .resume()
      .settle(judges());
    expect([gate(run, 'council'), sittings(run)]).toEqual(['failed: rejected by tester', 1]);
    expect(ending(run.do('propose', {}).settle(judges()))[0]).toBe('DONE');
  });
});

describe('a T3 task', () => {
  const tasks = { risky: { tier: 'T3' as const, proof: ['prove it'] }, after: ['risky'], other: [] };

  it.each([
    [8, { risky: 'DONE', after: 'DONE', other: 'DONE' }, 'DONE'],
    [6, { risky: 'PARKED', after: 'PENDING', other: 'DONE' }, 'WAITING'],
    [2, { risky: 'FAILED', after: 'SKIPPED', other: 'DONE' }, 'FAILED'],
  ])('goes to the council, which scores %s', (score, statuses, status) => {
    const run = dagRun(tasks).settle(judges({ council: ballot(score) }));
    expect([run.statuses(), ending(run)[0]]).toEqual([statuses, status]);
    expect(asked(run, 'council').map(seatOf)).toEqual(['optimist', 'pragmatist', 'contrarian']);
    expect(promptOf(asked(run, 'council')[0])).toMatch(/do risky[\s\S]*prove it/);
  });

  it('says why it is still parked after a PIVOT, and goes on once a person approves', () => {
    const run = dagRun(tasks).settle(judges({ council: ballot(6) }));
    expect(run.report().approvals[0]?.reason).toContain('the council says PIVOT');
    expect(ending(run.resume().settle(judges()))[0]).toBe('WAITING');
    expect(ending(run.approve('risky').settle())[0]).toBe('DONE');
  });

  it('waits for a person when offline', () => {
    const run = dagRun(tasks, { options: { offline: true } }).settle(judges());
    expect([run.statusOf('risky'), asked(run, 'council')]).toEqual(['PARKED', []]);
  });

  it('is not let through by votes on what it used to be', () => {
    const run = amend(dagRun({ risky: { tier: 'T3' } }), {}, dag({ risky: { tier: 'T3', prompt: 'drop the table' } }));
    let votes = 0;
    run.settle(judges({ council: () => ballot(votes++ < 3 ? 10 : 0) }));
    expect([votes, run.statusOf('risky'), asked(run, 'builder')]).toEqual([6, 'FAILED', []]);
  });

  it('needs a person after all if an amendment makes it T4', () => {
    const run = dagRun({ first: { tier: 'T1' }, risky: ['first'] }, { config: { defaultTier: 'T3' } });
    run.settle({ ...judges(), holds: ({ task }) => task === 'first' });
    expect(run.statusOf('risky')).toBe('PENDING');
    expect(amend(run, { defaultTier: 'T4' }).settle(judges()).statusOf('risky')).toBe('PARKED');
  });

  it('does not go to the council if it also has a marker', () => {
    const run = dagRun({ risky: { tier: 'T3', markers: ['legal'] } }).settle(judges());
    expect([run.statusOf('risky'), run.inputs]).toEqual(['PARKED', []]);
  });

  it.each<[string, (run: Story) => Story]>([
    ['approved', (run) => run.approve('risky')],
    ['rejected', (run) => run.do('reject', { subject: 'risky' })],
    ['removed', (run) => remove(run, 'risky')],
    ['made T1', (run) => amend(run, {}, dag({ risky: [] }))],
  ])('is not put to a council once it has been %s offline', (_, act) => {
    const run = act(dagRun({ risky: { tier: 'T3' }, other: [] }, { options: { offline: true } }));
    expect(run.resume({ offline: false }).dataOf('council.convened')).toEqual([]);
  });

  it('may be removed during the council session', () => {
    expect(ending(remove(dagRun({ risky: { tier: 'T3' } }), 'risky').settle(judges()))).toEqual([
      'DONE',
      'the run had no tasks',
    ]);
  });

  it('stays rejected if a person said no during the council session', () => {
    const run = dagRun({ risky: { tier: 'T3' } })
      .do('reject', { subject: 'risky' })
      .settle(judges());
    expect([run.statusOf('risky'), asked(run, 'builder')]).toEqual(['FAILED', []]);
  });
});

describe('h.council', () => {
  it('gives the plan its decision and stops nothing', () => {
    const board = { members: ['a', 'b', 'c'], axes: { safety: 3, speed: 1 } };
    const run = call(planRun(), 'council', { question: 'Rewrite it?', board });
    run.settle(judges({ council: { value: { scores: { safety: 2, speed: 10 } } } }));
    expect([run.dataOf('plan.settled')[0]?.result, ending(run)[0]]).toEqual([{ value: 'NO_GO' }, 'RUNNING']);
    expect(view(run, 'council/plan-call-1.json')).toMatchObject({ question: 'Rewrite it?', score: 4 });
  });

  it.each([
    [{ options: { offline: true } }, 'the run is --offline'],
    [{ config: { agents: {} } }, 'no agent is configured'],
  ])('is refused where no agent is available: %j', (setting, why) => {
    expect(tryCall(planRun(setting), 'council', { question: 'Go?' })).toEqual({
      refused: 'bad-input',
      message: `h.council: no council can sit, because ${why}`,
      hint: 'a council is agents: name one in the config or with --agent, and leave --offline out',
    });
  });
});

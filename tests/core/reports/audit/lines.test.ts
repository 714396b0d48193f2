// One line that an honest engine would not write, after a history that it did.
import { describe, expect, it } from 'vitest';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { extended, forged, objectionsTo, objectionsToChanged } from '../../../effects/actions/audit/forgery.js';
import { BASE, dag, revOf, type Story, workOf } from '../../../support/story.js';
import {
  amend,
  ballot,
  call,
  dagRun,
  judges,
  mission,
  NO_JSON,
  planRun,
  rejection,
  unit,
} from '../../workflows/world.js';
import { holding, inEditor } from '../worlds.js';
import { stories, withJudges } from './stories.js';

const OTHER = revOf('other');
const landed = () => inEditor({ a: [], b: [] }).complete('a');
const lastOf = (run: Story, type: Parameters<Story['dataOf']>[0]) => run.dataOf(type).at(-1) ?? {};

describe('an attempt', () => {
  const starting = (run: Story, overrides = {}) =>
    objectionsTo(run, 'attempt.started', { task: 'a', attempt: 1, base: BASE, candidates: 1, overrides, rules: [] });
  const NO_APPROVAL = 'approvals: task "a" starts without the approval that it needs';
  const NO_GO = 'gates: task "a" starts before the council has said GO';
  const behind = (setting: object, fields = {}) => dagRun({ busy: [], a: fields }, setting);
  const serial = (options: object) => ({ options: { concurrency: 1, ...options } });
  const untilBuilders = { ...judges(), holds: ({ task }: { task?: string }) => task !== undefined };
  const REWRITTEN = dag({ a: { prompt: 'drop the table' } });

  it.each<[string, () => Story, string[]]>([
    ['after the end', () => dagRun({ a: [] }).do('cancel', {}), ['order: task "a" starts after the run has ended']],
    ['twice at once', () => dagRun({ a: [] }), ['order: task "a" starts while it is RUNNING']],
    ['once it is DONE', landed, ['order: task "a" starts while it is DONE']],
    [
      'before its parents',
      () => inEditor({ a: ['b', 'c'], b: [], c: [] }).complete('b'),
      ['order: task "a" starts before "c" is DONE'],
    ],
    ['while it is blocked', () => inEditor({ a: [] }).do('block', { task: 'a', reason: '' }), [NO_APPROVAL]],
    [
      'on a GO for other tasks',
      () =>
        amend(
          behind(serial({ council: true }))
            .settle(untilBuilders)
            .resume({ council: false })
            .settle({ agent: () => ({ failure: { kind: 'credentials', message: '' } }) }),
          {},
          REWRITTEN,
        ),
      [NO_GO],
    ],
    [
      'while a person is asked in its stead',
      () => behind(serial({ council: true, offline: true })).resume({ council: false }),
      [NO_GO],
    ],
    [
      'on their approval of other tasks',
      () =>
        amend(
          behind(serial({ council: true, offline: true }))
            .approve('council')
            .settle({ agent: () => ({ failure: { kind: 'credentials', message: '' } }) }),
          {},
          REWRITTEN,
        ),
      [NO_GO],
    ],
    [
      'after a NO_GO',
      () =>
        behind(serial({ council: true }))
          .settle(withJudges(1))
          .do('propose', {}),
      [NO_GO],
    ],
  ])('may not start %s', (_, tell, objections) => {
    expect(starting(tell())).toEqual(objections);
  });

  it("may not start on the council's approval once an amendment has made it T4", () => {
    const run = dagRun(
      { busy: { tier: 'T1', prompt: null }, a: [] },
      { ...serial({}), config: { defaultTier: 'T3' } },
    ).settle(untilBuilders);
    const { scope } = run.state;
    const amended = {
      type: 'scope.amended',
      data: { scope: { ...scope, settings: { ...scope.settings, defaultTier: 'T4' } } },
    };
    expect([starting(run), starting({ ...run, entries: extended(run, amended) } as Story)]).toEqual([
      [],
      [NO_APPROVAL],
    ]);
  });

  it('may not leave out the formal gate under a lock', () => {
    expect(starting(inEditor({ a: [] }, { config: { verification: { locked: true } } }), { formal: false })).toEqual([
      'approvals: task "a" leaves out verification, which the scope locks',
    ]);
  });

  it('of a task that does not exist ends the audit', () => {
    const entries = extended(
      inEditor({}),
      { type: 'attempt.started', data: { task: 'a' } },
      { type: 'task.landed', data: {} },
    );
    expect(auditHistory(entries).faults).toEqual([
      {
        line: 2,
        rule: 'order',
        message: 'it cannot follow the lines before it (broken invariant: an event names a declared task)',
      },
    ]);
  });
});

describe('a trial', () => {
  const excusing = (task: string, tests: string[]) => {
    const run = inEditor(
      { done: { tests: ['done.js'] }, a: { tests: ['a.js'] }, b: { tests: ['b.js'] } },
      { config: { verification: { enabled: true } } },
    );
    const found = objectionsToChanged(run.complete('done').complete('a'), 'checks.requested', ({ checks }) => ({
      checks: checks.map((check) =>
        'excuse' in check.definition
          ? { ...check, definition: { ...check.definition, excuse: [{ task, tests }] } }
          : check,
      ),
    }));
    return found.filter((objection) => objection.includes('anti-tamper check excuses'));
  };

  it.each([
    ['a', ['a.js']],
    ['done', ['done.js']],
    ['b', ['b.js', 'a.js']],
    ['nobody', ['a.js']],
  ])('may not excuse the tests of %s: %j', (task, tests) => {
    expect(excusing(task, tests)).toEqual([
      `checks: the anti-tamper check excuses tests that are not those of another unfinished task ("${task}")`,
    ]);
  });

  it('may not name a baseline other than the frozen one', () => {
    const entries = forged(
      stories['a frozen baseline, and rivals in an editor'](),
      'baseline.frozen',
      ({ baseline }) => void baseline.tests.pop(),
    );
    expect(
      auditHistory(entries)
        .faults.slice(0, 2)
        .map(({ message }) => message),
    ).toEqual([
      'the baseline of task "a" is not what a run of its tests found',
      'the fail-to-pass check names a baseline that was never frozen',
    ]);
  });

  it('freezes no baseline that it did not find', () => {
    const failing = inEditor({ a: [] })
      .do('baseline', { task: 'a', rev: BASE })
      .settle({ check: () => ({ status: 'failed', summary: '' }) });
    for (const run of [failing, inEditor({ a: [] })]) {
      expect(objectionsTo(run, 'baseline.frozen', { task: 'a', baseline: { tree: BASE.tree, tests: [] } })).toEqual([
        'checks: the baseline of task "a" is not what a run of its tests found',
      ]);
    }
  });
});

it.each<[Parameters<Story['dataOf']>[0], object, string[]]>([
  ['tasks.declared', { tasks: [...dag({ a: [] }), ...dag({ a: [] })] }, ['order: task "a" is declared twice']],
  ['task.stacked', { subject: OTHER }, ['work: task "a" would land a tree that is not its work']],
  ['task.stacked', { subject: BASE }, ['work: task "a" would land a tree that is not its work']],
  ['checks.requested', { subject: OTHER }, ['work: the tree checked for "a" is not the one it would land']],
  ['checks.finished', { tree: OTHER.tree }, ['checks: the results are for another tree than the one to be checked']],
  [
    'checks.finished',
    { runs: [{ check: 0, kind: 'test', result: { status: 'passed' } }] },
    ['checks: a result of test stands for another check'],
  ],
  ['effect.claimed', { epoch: 2 }, ['effects: it claims line <landing.requested> out of turn']],
  [
    'verdict.reached',
    { trial: undefined },
    ['evidence: task "a" passes without evidence: no checks of this attempt are named'],
  ],
  [
    'verdict.reached',
    { trial: 1 },
    [
      'evidence: task "a" passes without evidence: no checks of this attempt are named',
      'work: the verdict on "a" names line <run.started>, which asked for no checks of it',
    ],
  ],
  ['task.landed', { effect: undefined }, ['effects: task "a" moves the head without a landing']],
  ['task.landed', { effect: 1 }, ['effects: it answers line <run.started>, where no such request is open']],
  [
    'task.landed',
    { rev: BASE },
    [
      'evidence: task "a" landed tree <tree base:12>, but its evidence is for <tree a:12>',
      'effects: task "a" did not land as line <landing.requested> asked, on the run\'s head',
    ],
  ],
])('objects to %s with %j', (type, fields, objections) => {
  expect(objectionsToChanged(landed(), type, fields)).toEqual(objections);
});

describe('a landing', () => {
  const faultsOf = (entries: Story['entries']) => auditHistory(entries).faults.map(({ message }) => message);

  it('needs a verdict that passed, and on this trial', () => {
    const run = inEditor({ a: [] }).complete('a', { check: () => ({ status: 'failed', summary: '' }) });
    run.submit('a', { tree: 'base' });
    expect(objectionsTo(run, 'task.landed', { task: 'a', rev: BASE, trial: run.state.last.seq })).toEqual([
      'evidence: task "a" is DONE without evidence: no passing verdict comes before it',
    ]);
    const again = landed().reset('a');
    again.submit('a', { tree: 'other' });
    expect(
      objectionsTo(again, 'task.landed', { task: 'a', rev: again.state.head, trial: again.state.last.seq }),
    ).toHaveLength(1);
  });

  it("needs checks against the run's head", () => {
    expect(
      faultsOf(forged(landed(), 'checks.requested', (data) => void Object.assign(data, { base: OTHER.tree }))),
    ).toEqual([
      'task "a" passes on checks against another base than the run\'s head',
      'task "a" landed on another base than it was checked against',
    ]);
  });

  it('needs checks from after the last amendment', () => {
    const run = landed();
    const entries = forged(run, 'verdict.reached', () => ({ type: 'scope.amended', data: { scope: run.state.scope } }));
    const before = {
      ...run,
      entries: entries.slice(0, entries.findIndex(({ type }) => type === 'scope.amended') + 1),
    } as Story;
    expect(objectionsTo(before, 'verdict.reached', lastOf(run, 'verdict.reached'))).toEqual([
      'evidence: task "a" passes on checks from before the last amendment',
    ]);
  });

  it('is on the head', () => {
    expect(
      faultsOf(forged(landed(), 'landing.requested', (data) => void Object.assign(data, { parent: OTHER }))),
    ).toEqual([expect.stringMatching(/^task "a" did not land as line \d+ asked/)]);
  });

  it('of no change keeps the commit too', () => {
    expect(
      objectionsToChanged(inEditor({ a: [] }).complete('a', {}, { tree: 'base' }), 'task.landed', {
        rev: { ...BASE, commit: OTHER.commit },
      }),
    ).toEqual(['effects: task "a" moves the head without a landing']);
  });
});

it('takes no failed work into the queue', () => {
  const run = dagRun({ a: [] }).settle(holding('checks'));
  const entries = forged(run, 'work.submitted', (data) => void Object.assign(data, { failure: { check: 'agent' } }));
  expect(auditHistory(entries).faults).toMatchObject([
    { rule: 'work', message: 'task "a" is queued to land, but has no work that may land' },
  ]);
});

it('lets a task that changed nothing be checked on the work ahead of it', () => {
  expect(
    auditHistory(
      dagRun({ a: [], b: { proof: ['true'] } }).settle({
        agent: ({ task }) => (task === 'b' ? { work: workOf('base') } : {}),
      }).entries,
    ).faults,
  ).toEqual([]);
});

describe('an import', () => {
  const importing = (run: Story, at = run.state.startedAt) =>
    objectionsTo(run, 'task.imported', { task: 'a', status: 'DONE' }, { at });
  const later = (run: Story) => Object.assign(run, { now: run.now + 1 });

  it.each<[string, () => Story]>([
    ['of a task that was tried', () => inEditor({ a: [] }).complete('a')],
    ['after another command', () => later(inEditor({ a: [], b: [] })).fail('b')],
    ['while work is under way', () => inEditor({ a: [], b: [] }).do('take', { tasks: ['b'] })],
    ['into `check`', () => inEditor({ a: [], b: [] }, { kind: 'check' })],
  ])('is a forgery %s', (_, tell) => {
    expect(importing(tell())).toEqual(['evidence: task "a" is imported, which only the start of a DAG\'s run can do']);
  });

  it('is a forgery at a later time', () => {
    const run = later(inEditor({ a: [], b: [] })).fail('b');
    expect(importing(run, run.state.last.at)).toHaveLength(1);
  });
});

describe('a ruling', () => {
  const ruled = () => inEditor({ a: { tier: 'T4' } }).do('reject', { subject: 'a' });

  it.each([{ kind: 'council' }, { digest: 'another' }])('is on what was asked, and not on %j', (fields) => {
    expect(objectionsToChanged(ruled(), 'approval.rejected', fields)).toEqual([
      'approvals: the ruling on "a" answers no open question',
    ]);
  });

  it('is given once', () => {
    const council = dagRun({}, { options: { council: true, offline: true } }).do('reject', { subject: 'council' });
    expect(
      [ruled(), council].flatMap((run) => objectionsTo(run, 'approval.granted', lastOf(run, 'approval.rejected'))),
    ).toEqual([
      'approvals: the ruling on "a" answers no open question',
      'approvals: the ruling on "council" answers no open question',
    ]);
  });

  it('on T4 is not for the council', () => {
    expect(objectionsToChanged(ruled(), 'approval.requested', { kind: 'council' })).toEqual([
      'approvals: the question about "a" is not bound to what it would approve',
      'approvals: task "a" is put to the council, though only a person may clear it',
    ]);
  });

  it("in the council's name needs its GO for this very task, unless a person has that name", () => {
    const granting = (run: Story, stamp = {}) =>
      objectionsTo(
        run,
        'approval.granted',
        { ...lastOf(run, 'approval.requested'), by: 'council', grants: ['clearance'] },
        stamp,
      );
    const unheard = dagRun({ a: { tier: 'T3' } }, { options: { offline: true } });
    const rewritten = amend(
      dagRun({ a: { tier: 'T3' } })
        .settle({ ...judges(), holds: ({ task }) => task === 'a' })
        .resume({ offline: true }),
      {},
      dag({ a: { tier: 'T3', prompt: 'more' } }),
    );
    const objection = 'gates: task "a" is cleared in the name of a council that did not say GO';
    expect([granting(unheard), granting(rewritten), granting(unheard, { actor: 'council' })]).toEqual([
      [objection],
      [objection],
      [],
    ]);
  });
});

describe('a gate', () => {
  const sat = (world = judges(), board?: unknown) =>
    call(planRun(), 'council', { question: 'Go?', ...(board ? { board } : {}) }).settle(world);
  const saysGo = (run: Story) =>
    objectionsToChanged(run, 'council.decided', { tally: { decision: 'GO' } }).length === 0;
  const ONE = { units: [unit('a')] };
  const about = { mission: 'call-1', milestone: 'm1' };

  it('says GO only on three votes that score 7, by their weights', () => {
    const heavy = [{ role: 'optimist', weight: 8 }, 'b', 'c', 'd'];
    const weighted = (optimist: number, others: number) =>
      judges({ optimist: ballot(optimist), council: ballot(others), d: NO_JSON });
    const runs = [
      sat(withJudges(7)),
      sat(withJudges(6.99)),
      sat(judges({ optimist: NO_JSON })),
      sat(weighted(9, 0), heavy),
      sat(weighted(6, 10), heavy),
    ];
    expect(runs.map(saysGo)).toEqual([true, false, false, true, false]);
  });

  it('validates a milestone only if every validator passed it', () => {
    const waiting = call(planRun(), 'mission', ONE).settle({
      ...judges(),
      holds: (input) => 'name' in input && input.name === 'call-1/scrutiny',
    });
    const objection = ['gates: milestone "m1" is validated, though not every validator passed it'];
    expect(objectionsTo(waiting, 'validation.finished', { ...about, verdict: 'passed' })).toEqual(objection);
    expect(
      objectionsToChanged(mission(ONE, judges({ scrutiny: NO_JSON })), 'validation.finished', { verdict: 'passed' }),
    ).toEqual(objection);
  });

  it('passes no milestone over a veto, or with a unit to do', () => {
    const run = call(planRun(), 'mission', ONE).settle({
      ...judges({ scrutiny: rejection('no') }),
      holds: ({ task }) => task === 'm1-fix-1',
    });
    for (const unjudged of [undefined, 'the run is --offline']) {
      expect(objectionsTo(run, 'milestone.passed', { ...about, unjudged })).toEqual([
        'gates: milestone "m1" passes without its validators\' consent',
        'gates: milestone "m1" passes, though its unit "m1-fix-1" is not DONE',
      ]);
    }
  });

  it('publishes only the final tree', () => {
    expect(objectionsToChanged(dagRun({}), 'publish.requested', { tree: OTHER.tree })).toEqual([
      "gates: what is published is not the run's final tree",
    ]);
  });

  it('ends no run as DONE before its work is', () => {
    expect(objectionsTo(call(planRun(), 'mission', ONE), 'run.finished', { status: 'DONE' })).toEqual([
      'effects: the run is DONE, though what line <agent.requested> asked for has no outcome',
      'order: the run is DONE, though not all its tasks are',
      'gates: the run is DONE, though the mission "call-1" is not',
      'gates: the run is DONE without evidence of `prove a` on its final tree',
    ]);
    expect(objectionsTo(dagRun({ a: [] }), 'run.finished', { status: 'FAILED' })).toEqual([]);
  });
});

it('has a task declared once, and a fork name its true parent', () => {
  expect(objectionsTo(inEditor({ a: [] }), 'tasks.declared', { tasks: dag({ a: [] }) })).toEqual([
    'order: task "a" is declared twice',
  ]);
  expect(objectionsTo(inEditor({}), 'run.forked', { id: 'fork', parent: 'other' })).toEqual([
    'order: the fork names other as its parent, but continues story',
  ]);
});

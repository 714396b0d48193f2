import { describe, expect, it } from 'vitest';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import type { Entry } from '../../../../src/core/schema/events/table.js';
import { extended, forged } from '../../../effects/actions/audit/forgery.js';
import { BLOB, dag, failed, given, revOf, type Story } from '../../../support/story.js';
import { SUSPECT, stories, withJudges } from './stories.js';

const faultsOf = (entries: unknown[]) =>
  auditHistory(entries as Entry[])
    .faults.map(({ message }) => message)
    .join('\n');

/** Stands in for a line that a forger took out, without moving the others. */
const FILLER = { type: 'budget.changed', data: { budget: {} } };

const verified = { verification: { enabled: true, formal: { enabled: true } } };
const landed = (config = {}, task = {}) => given(dag({ a: task }), { config }).complete('a');

describe('an honest history has no fault', () => {
  it.each(Object.entries(stories))('%s', (_, tell) => {
    expect(faultsOf(tell().entries)).toBe('');
  });
});

it.each<[object, object, object]>([
  [
    {
      review: { onComplete: true, strict: true },
      verification: { ...verified.verification, typeCheck: { enabled: true } },
    },
    { tests: ['a.js'], changesTests: ['old.js'], heldOut: [] },
    {},
  ],
  [
    {
      verification: {
        enabled: true,
        antiTamper: { enabled: false },
        fit: { enabled: false },
        mutation: { enabled: false },
      },
    },
    { failToPass: false },
    {},
  ],
  [verified, { prompt: null }, { fullMutation: true, formalBackend: 'lean' }],
  [verified, {}, { formal: false }],
  [{ verification: { formal: { enabled: true } } }, {}, {}],
  [{ verification: { locked: true } }, {}, { verify: true, formal: true }],
  [{}, {}, { verify: false, fullMutation: true }],
])('the audit asks for no more than the engine did under %j, %j and %j', (config, task, overrides) => {
  expect(faultsOf(given(dag({ a: task }), { config }).complete('a', {}, { overrides }).entries)).toBe('');
});

describe('a DONE needs evidence for its very tree', () => {
  it('not a landing out of nowhere', () => {
    const story = given(dag({ a: [] }));
    const entries = extended(story, { type: 'task.landed', data: { task: 'a', rev: story.state.head, trial: 1 } });
    expect(auditHistory(entries as Entry[]).faults).toEqual([
      { line: 3, rule: 'evidence', message: 'task "a" is DONE without evidence: no passing verdict comes before it' },
    ]);
  });

  it('not an import into a run that is under way', () => {
    const story = given(dag({ a: [], b: [] })).complete('a');
    expect(faultsOf(extended(story, { type: 'task.imported', data: { task: 'b', status: 'DONE' } }))).toMatch(
      /imported/,
    );
  });

  it.each(['failed', 'errored'] as const)('not a check that %s', (status) => {
    const entries = forged(
      landed(),
      'checks.finished',
      ({ runs }) => void Object.assign(runs[1]?.result ?? {}, { status }),
    );
    expect(faultsOf(entries)).toBe(`task "a" passes, but test ${status}`);
  });

  it('not a check with no result', () => {
    expect(faultsOf(forged(landed(), 'checks.finished', ({ runs }) => void runs.pop()))).toMatch(
      /anti-tamper check has no result/,
    );
  });

  it('not a tree other than the one checked', () => {
    const entries = forged(landed(), 'task.landed', ({ rev }) => void Object.assign(rev, revOf('other')));
    expect(faultsOf(entries)).toMatch(/landed tree \w+, but its evidence is for/);
  });

  it('not results that nobody was asked for', () => {
    expect(faultsOf(forged(landed(), 'effect.claimed', () => FILLER))).toMatch(/which nobody had claimed/);
  });

  it.each([
    ['review', { review: { onComplete: true } }, {}],
    ['proof', {}, { proof: ['./prove'] }],
    ['fail-to-pass', verified, {}],
    ['anti-tamper', verified, {}],
    ['fit', verified, {}],
    ['mutation', verified, {}],
    ['formal', verified, {}],
    ['type', { verification: { enabled: true, typeCheck: { enabled: true } } }, {}],
    ['held-out', verified, { heldOut: [{ path: 'hidden.test.js', blob: BLOB }] }],
  ])('not a trial without the %s check that the scope asks for', (kind, config, task) => {
    // The opening of a strict run, with the rest of a lax one.
    const lax = landed({ verification: { enabled: false } });
    const entries = [...landed(config, task).entries.slice(0, 2), ...lax.entries.slice(2)];
    expect(faultsOf(entries)).toContain(`without the ${kind} check`);
  });

  it.each([
    ['mutation', { mutation: { minScore: 0 } }, {}],
    ['formal', { formal: { enabled: true, antiBypass: false } }, {}],
    ['fail-to-pass', { failToPass: { required: false } }, {}],
    ['fail-to-pass', {}, { tests: ['easy.js'] }],
    ['anti-tamper', {}, { changesTests: ['**'] }],
  ])('not a %s check that was made easier', (kind, settings, task) => {
    const lax = landed({ verification: { ...verified.verification, ...settings } }, task);
    const entries = [...landed(verified).entries.slice(0, 2), ...lax.entries.slice(2)];
    expect(faultsOf(entries)).toBe(`task "a" passes without the ${kind} check that the scope asks for`);
  });

  it.each([
    ['mutation', { fullMutation: true }],
    ['formal', { formal: true }],
  ])('not a trial without the %s check that a flag asks for', (kind, overrides) => {
    const entries = forged(landed(), 'attempt.started', (data) => void Object.assign(data, { overrides }));
    expect(faultsOf(entries)).toBe(`task "a" passes without the ${kind} check that the scope asks for`);
  });

  it.each([
    [{ rule: 'other' }, 'passes, but lint failed'],
    [{ file: 'b.js' }, 'passes, but lint failed'],
    [{ message: 'something else' }, 'passes, but lint failed'],
    [{ severity: 'error' }, 'passes, but lint failed'],
    [{ severity: 'note', rule: 'other' }, ''],
    [{ line: 9 }, ''],
  ])('not a waiver of another finding than %j beside the one that was seen', (change, fault) => {
    const [seen] = SUSPECT.findings ?? [];
    const result = { ...SUSPECT, findings: [seen, { ...seen, ...change }] };
    const entries = forged(
      stories['a waived finding'](),
      'checks.finished',
      ({ runs }) => void Object.assign(runs[2] ?? {}, { result }),
    );
    expect(faultsOf(entries).replace('task "a" ', '').split('\n')[0]).toBe(fault);
  });

  it('not a waiver of other work', () => {
    const entries = forged(
      stories['a waived finding'](),
      'approval.requested',
      ({ waives }) => void Object.assign(waives ?? {}, { tree: revOf('other').tree }),
    );
    expect(faultsOf(entries)).toMatch(/passes, but lint failed$/);
  });

  it('not the results of other commands', () => {
    const entries = forged(landed(), 'run.started', ({ scope }) => void scope.toolchain.test.push('--all'));
    expect(faultsOf(entries)).toMatch(/not the one that its digest names/);
  });

  it('not a result that is reused from another line', () => {
    const story = landed().reset('a').complete('a', {}, { tree: 'a 1' });
    const entries = forged(
      story,
      'checks.requested',
      ({ checks }) => void Object.assign(checks[0] ?? {}, { reused: 2 }),
      true,
    );
    expect(faultsOf(entries)).toMatch(/reuses line 2/);
  });

  it('not an excuse for tests that nobody else owns', () => {
    const story = given(dag({ a: [], b: { tests: ['**'] } })).complete('a');
    const entries = forged(
      story,
      'tasks.declared',
      ({ tasks }) => void Object.assign(tasks[1] ?? {}, { tests: ['b.js'] }),
    );
    expect(faultsOf(entries)).toMatch(/excuses tests that are not/);
  });
});

describe('nothing goes ahead of what it needs', () => {
  const declaredAs = (story: Story, fields: object) =>
    faultsOf(forged(story, 'tasks.declared', ({ tasks }) => void Object.assign(tasks[0] ?? {}, fields)));

  it.each([{ tier: 'T4' }, { tier: 'T3' }, { markers: ['legal'] }, { markers: ['security'] }])(
    'an approval, for %o',
    (fields) => {
      expect(declaredAs(landed(), fields)).toBe('task "a" starts without the approval that it needs');
    },
  );

  it('an approval of this very definition', () => {
    expect(declaredAs(stories['an approved T4 task'](), { prompt: 'drop the database' })).toMatch(/not bound to what/);
  });

  it('a question, for a ruling', () => {
    const entries = forged(stories['an approved T4 task'](), 'approval.requested', () => FILLER);
    expect(faultsOf(entries)).toMatch(/answers no open question/);
  });

  it('its parents', () => {
    expect(declaredAs(given(dag({ a: [], b: [] })).complete('a'), { dependsOn: ['b'] })).toMatch(/starts before "b"/);
  });

  it('verification, where that is locked', () => {
    const entries = forged(
      stories['--no-verify'](),
      'run.started',
      ({ scope }) => void Object.assign(scope.settings.verification, { locked: true }),
    );
    expect(faultsOf(entries)).toMatch(/which the scope locks/);
  });

  it('all its tasks, for a run', () => {
    const story = given(dag({ a: [] }), { kind: 'dag' });
    expect(faultsOf(extended(story, { type: 'run.finished', data: { status: 'DONE', reason: '' } }))).toMatch(
      /not all/,
    );
  });

  it('every proof on the final tree', () => {
    const entries = forged(
      stories['proofs and a council'](),
      'checks.finished',
      ({ runs }) => void Object.assign(runs.at(-1) ?? {}, { result: failed() }),
      true,
    );
    expect(faultsOf(entries)).toMatch(/without evidence of `.\/prove` on its final tree/);
  });

  it("the council's votes", () => {
    const entries = forged(
      stories['proofs and a council'](),
      'council.voted',
      ({ vote }) => void Object.assign(vote, { score: -50 }),
    );
    expect(faultsOf(entries)).toBe('the council says GO, but its votes do not');
  });

  it('the council', () => {
    const story = given(dag({ a: [] }), { kind: 'dag' }).settle(withJudges());
    expect(
      faultsOf(forged(story, 'run.started', ({ options }) => void Object.assign(options, { council: true }))),
    ).toMatch(/before the council/);
  });

  it('consent, for publishing', () => {
    const entries = forged(
      stories['publishing with --yes'](),
      'run.started',
      ({ options }) => void Object.assign(options, { confirmed: false }),
    );
    expect(faultsOf(entries)).toBe('the course is published without consent');
  });
});

it.each([
  ['best of three', 'agent.finished', /before its agent answered/],
  ['best of three', 'winner.selected', /no work that may/],
  ['best of three', 'task.queued', /not the one it would land/],
  ['merges, a conflict and a failed attempt', 'merge.finished', /has no outcome/],
  ['a waived finding', 'checks.requested', /out of turn/],
  ['a fork', 'publish.finished', /has no outcome/],
] as const)('in %s, the lack of %s is noticed', (name, type, fault) => {
  expect(faultsOf(forged(stories[name](), type, () => FILLER))).toMatch(fault);
});

it('a T3 task needs a GO of its own', () => {
  const entries = forged(stories['proofs and a council'](), 'council.decided', () => FILLER, true);
  expect(faultsOf(entries)).toMatch(/in the name of a council/);
});

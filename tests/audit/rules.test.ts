import { describe, expect, it } from 'vitest';
import { auditHistory } from '../../src/core/audit/history.js';
import { blobsNamedIn } from '../../src/core/audit/references.js';
import { commandsIn, retrialsOf } from '../../src/core/audit/rerun.js';
import type { Entry } from '../../src/core/journal/events.js';
import { BLOB, dag, failed, given, revOf, type Story, workOf } from '../support/story.js';
import { SUSPECT, stories, withJudges } from './stories.js';

type DataOf<T extends Entry['type']> = Extract<Entry, { type: T }>['data'];

/** The history with the first event of a type changed, or replaced by another. All else stays as the engine wrote it. */
function forged<T extends Entry['type']>(story: Story, type: T, change: (data: DataOf<T>) => unknown, last = false) {
  const entries = structuredClone(story.entries);
  const matches = entries.filter((entry) => entry.type === type);
  const entry = matches.at(last ? -1 : 0) as Entry;
  const replacement = change(entry.data as DataOf<T>);
  if (replacement && typeof replacement === 'object' && 'type' in replacement) Object.assign(entry, replacement);
  return entries;
}

const extended = (story: Story, ...events: { type: string; data: unknown }[]) =>
  [...story.entries, ...events].map((event, place) => ({
    at: 'later',
    actor: 'x',
    hash: '',
    ...event,
    seq: place + 1,
  }));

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
      /lint check has no result/,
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
    ['held-out', verified, { heldOut: [{ path: 'hidden.test.js', blob: BLOB }] }],
  ])('not a trial without the %s check that the scope asks for', (kind, config, task) => {
    // The opening of a strict run, with the rest of a lax one.
    const entries = [...landed(config, task).entries.slice(0, 2), ...landed().entries.slice(2)];
    expect(faultsOf(entries)).toContain(`without the ${kind} check`);
  });

  it('not a check that was made easier', () => {
    const lax = landed({ verification: { ...verified.verification, mutation: { minScore: 0 } } });
    const entries = [...landed(verified).entries.slice(0, 2), ...lax.entries.slice(2)];
    expect(faultsOf(entries)).toBe('task "a" passes without the mutation check that the scope asks for');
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

  it('not a waiver of another finding', () => {
    const other = { ...SUSPECT, findings: [{ rule: 'other', severity: 'suspect', message: 'something else' }] };
    const entries = forged(
      stories['a waived finding'](),
      'checks.finished',
      ({ runs }) => void Object.assign(runs[2] ?? {}, { result: other }),
    );
    expect(faultsOf(entries)).toMatch(/passes, but lint failed/);
  });
});

describe('nothing goes ahead of what it needs', () => {
  const declaredAs = (story: Story, fields: object) =>
    faultsOf(forged(story, 'tasks.declared', ({ tasks }) => void Object.assign(tasks[0] ?? {}, fields)));

  it.each([{ tier: 'T4' }, { tier: 'T3' }, { markers: ['legal'] }])('an approval, for %o', (fields) => {
    expect(declaredAs(landed(), fields)).toBe('task "a" starts without the approval that it needs');
  });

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

describe('the audit discloses', () => {
  it.each([
    ['a waived finding', 'waiver', /tester waived \(a\.js: it looks fitted\): read it/],
    ['an approved T4 task', 'approval', /tester approved tier \(its tier is T4\)/],
    ['--no-verify', 'unverified', /--no-verify/],
    ['an import', 'imported', /DONE in DARE/],
    ['an amendment', 'amendment', /settings\.gateTimeoutSeconds = 5: slow/],
    ['publishing with --yes', 'approval', /--yes confirmed the publishing to a branch/],
    ['a fork', 'fork', /run story/],
  ] as const)('%s', (name, kind, text) => {
    expect(auditHistory(stories[name]().entries).disclosures).toMatchObject([
      { kind, text: expect.stringMatching(text) },
    ]);
  });
});

it('takes only blobs for blobs, and not an answer that looks like one', () => {
  const story = given(dag({ a: [] })).complete('a', {}, { tree: 'work', output: BLOB });
  expect([...blobsNamedIn(story.entries).keys()]).toEqual([workOf('work').patch]);
});

describe('a rerun', () => {
  const claimsOf = ({ entries, state }: Story) =>
    retrialsOf(entries, state).map(({ claims }) =>
      claims.map(({ definition, recorded }) => `${definition.kind} ${recorded}`),
    );
  const redTest = { check: ({ kind }: { kind: string }) => (kind === 'test' ? failed() : undefined) };
  const ALL_GREEN = ['build passed', 'test passed', 'lint passed'];

  it('covers failed attempts too', () => {
    const story = given(dag({ a: [] }))
      .complete('a', redTest)
      .complete('a');
    expect(claimsOf(story)).toEqual([['build passed', 'test failed'], ALL_GREEN]);
  });

  it('holds a check that flipped on one tree to its pass', () => {
    const story = given(dag({ a: [] }))
      .complete('a', redTest, { tree: 'same' })
      .complete('a', {}, { tree: 'same' });
    expect(claimsOf(story)).toEqual([['build passed'], ALL_GREEN]);
  });

  it('shows the commands from before an amendment and after it', () => {
    const story = landed({ setup: ['npm', 'ci'] }, { proof: ['./prove'] }).reset('a');
    const { scope } = story.state;
    story
      .do('amend', { scope: { ...scope, toolchain: { ...scope.toolchain, test: ['make', 'a b'] } }, removed: [] })
      .complete('a');
    expect(commandsIn(retrialsOf(story.entries, story.state))).toEqual([
      'setup: npm ci',
      'build: true',
      'test: true',
      'lint: true',
      'proof: ./prove',
      "test: make 'a b'",
    ]);
  });
});

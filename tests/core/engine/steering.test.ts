import { describe, expect, it } from 'vitest';
import { builderPrompt } from '../../../src/core/lifecycle/attempts/prompt.js';
import { auditHistory } from '../../../src/core/reports/audit/history.js';
import { isPersonCommand } from '../../../src/core/schema/commands/senders.js';
import { inPlace, refusalOf, trials } from '../../support/stories.js';
import { failed, type Story, type World } from '../../support/story.js';
import {
  asked,
  ballot,
  dagRun,
  ending,
  inTurn,
  judges,
  mission,
  PASS,
  promptOf,
  rejection,
  unit,
} from '../workflows/world.js';

const EXAMINED = { config: { agents: { default: { type: 'claude' } } } };
const ACCEPTS = { examiner: { value: { verdict: 'accept' } } };
const promptFor = (run: Story, role: string, task?: string) =>
  promptOf(asked(run, role).findLast((input) => input.task === task));
const expectSound = (run: Story) => expect(auditHistory(run.entries).faults).toEqual([]);

describe('note', () => {
  it('reaches the builders and examiners of every task, or of its own alone', () => {
    const run = dagRun({ a: [], b: [] }, EXAMINED)
      .do('note', { text: 'use tabs' })
      .do('note', { task: 'b', text: 'keep v1' });
    run.settle(judges(ACCEPTS));
    for (const role of ['builder', 'examiner']) {
      expect(promptFor(run, role, 'a')).toContain('use tabs');
      expect(promptFor(run, role, 'a')).not.toContain('keep v1');
      expect(promptFor(run, role, 'b')).toMatch(/use tabs.*keep v1/s);
    }
    expect(auditHistory(run.entries).disclosures).toMatchObject([{ kind: 'note' }, { kind: 'note', task: 'b' }]);
  });

  it('may be quoted by the examiner as a requirement', () => {
    const missing = { value: { verdict: 'reject', missing: [{ requirement: 'document it', why: 'no page' }] } };
    const run = dagRun({ a: [] }, EXAMINED).do('note', { text: 'document it' });
    run.settle(judges({ examiner: inTurn(missing, ACCEPTS.examiner) }));
    const objections = trials(run).flatMap(({ checks }) =>
      checks.filter(({ definition }) => definition.kind === 'objection'),
    );
    expect(objections).toMatchObject([{ definition: { quotable: { text: expect.stringContaining('document it') } } }]);
  });

  it('reaches the council', () => {
    const run = dagRun({ a: [] }, { options: { council: true } }).do('note', { text: 'legal agrees' });
    expect(promptFor(run.settle(judges()), 'council')).toContain('legal agrees');
  });

  it('is refused if it is empty, too long or for no task', () => {
    const run = dagRun({ api: [] });
    expect(refusalOf(run, 'note', { text: ' \n' })).toMatch(/^bad-input: the note is empty/);
    expect(refusalOf(run, 'note', { text: 'x'.repeat(20_001) })).toMatch(/may have 20000/);
    expect(refusalOf(run, 'note', { task: 'apj', text: 'x' })).toMatch(/did you mean "api"/);
  });

  it("is a person's to give, as is a rework", () => {
    expect([isPersonCommand('note'), isPersonCommand('rework')]).toEqual([true, true]);
  });
});

describe('approvals and the council', () => {
  it("passes on the reason of a T4 approval to that task's builder", () => {
    const run = dagRun({ a: { tier: 'T4' }, b: [] })
      .approve('a', 'only on staging')
      .settle();
    expect(promptFor(run, 'builder', 'a')).toContain('With an approval: only on staging');
    expect(promptFor(run, 'builder', 'b')).not.toContain('only on staging');
  });

  it('passes on the objections, and the reason of the person who overruled them', () => {
    const votes = judges({
      optimist: ballot(8, 'lovely'),
      pragmatist: ballot(5, 'needs a migration'),
      contrarian: ballot(5, 'races'),
    });
    const run = dagRun({ a: [] }, { options: { council: true } }).settle(votes);
    const prompt = promptFor(run.approve('council', 'no data yet').settle(), 'builder', 'a');
    expect(prompt).toMatch(/needs a migration.*races.*no data yet/s);
    expect(prompt).not.toContain('lovely');
  });

  it("gives a T3 task the contrarian's objection after a GO, and not the tally", () => {
    const run = dagRun({ a: { tier: 'T3' }, b: ['a'] }).settle(judges({ contrarian: ballot(7, 'mind the cache') }));
    expect(promptFor(run, 'builder', 'a')).toContain('mind the cache');
    expect(promptFor(run, 'builder', 'a')).not.toContain('votes score');
    expect(promptFor(run, 'builder', 'b')).not.toContain('mind the cache');
  });
});

describe('rework', () => {
  const rework = (run: Story, task = 'a') => run.do('rework', { task, reason: 'name it clearly' });

  it('mends a task of a finished run on top of the branch, and checks the final tree again', () => {
    const run = dagRun({ a: { proof: ['prove'] }, b: ['a'] }, EXAMINED).settle(judges(ACCEPTS));
    const { head } = run.state;
    expect(rework(run).report()).toMatchObject({ run: { status: 'RUNNING' }, tasks: [{}, { status: 'DONE' }] });
    run.settle(judges(ACCEPTS));
    expect(asked(run, 'builder').at(-1)).toMatchObject({ task: 'a', from: head, attempt: 2 });
    for (const role of ['builder', 'examiner']) expect(promptFor(run, role, 'a')).toContain('name it clearly');
    expect(trials(run).at(-1)).toMatchObject({ clean: true, subject: { tree: run.state.head.tree } });
    expect([ending(run)[0], run.task('a').landed?.base]).toEqual(['DONE', head]);
    expectSound(run);
  });

  it('is not satisfied by no change, though the proof holds', () => {
    const run = rework(dagRun({ a: { proof: ['prove'] } }).settle());
    run.settle({
      agent: ({ base }) => ({ work: { rev: base, patch: `sha256:${'0'.repeat(64)}`, files: [], lines: 0 } }),
    });
    expect(run.report().tasks[0]).toMatchObject({ status: 'PARKED', failure: { check: 'no-change' } });
  });

  it('has the validators judge a milestone again, and mends what they find', () => {
    const run = mission({
      milestones: [
        { id: 'one', units: [unit('a')] },
        { id: 'two', units: [unit('b')] },
      ],
    });
    const before = run.dataOf('validation.started').length;
    rework(run).settle(judges({ scrutiny: inTurn(rejection('worse'), PASS) }));
    expect(
      run
        .dataOf('validation.started')
        .slice(before)
        .map(({ milestone }) => milestone),
    ).toEqual(['one', 'one']);
    expect(promptFor(run, 'validator')).toContain('name it clearly');
    expect([ending(run)[0], run.statusOf('one-fix-1')]).toEqual(['DONE', 'DONE']);
    expectSound(run);
  });

  it('works in place, where the same tree is not accepted again', () => {
    const run = rework(inPlace({ a: [] }).complete('a', {}, { tree: 'first' }));
    expect(JSON.stringify(builderPrompt(run.state, run.task('a')))).toContain('name it clearly');
    expect(run.submit('a', { tree: 'first' })?.message).toBe('nothing has changed since task "a" was sent back');
    expect(ending(run.complete('a'))[0]).toBe('DONE');
  });

  it('waits for a child that is under way', () => {
    const run = dagRun({ a: [], b: ['a'] }).settle({ holds: ({ task }) => task === 'b' });
    expect(refusalOf(run, 'rework', { task: 'a', reason: 'x' })).toMatch(/"b", which depends on "a", is under way/);
  });

  it('is refused for a task that is not DONE, or that has no agent', () => {
    expect(refusalOf(dagRun({ a: [] }), 'rework', { task: 'a', reason: 'x' })).toMatch(/is RUNNING.*alembic note/);
    expect(refusalOf(dagRun({ a: { prompt: null } }).settle(), 'rework', { task: 'a', reason: 'x' })).toMatch(
      /only runs its proofs/,
    );
  });
});

it('tells of the whole change in the commit and to the children, and of the mend alone after a rework', () => {
  const said = ['Added login.', 'Undid the config edit.', 'Renamed it.'];
  const run = dagRun({ a: [], b: ['a'] });
  const world: World = {
    agent: ({ task, attempt = 1 }) => (task === 'a' ? { excerpt: said[attempt - 1] } : undefined),
    check: ({ kind }, { task }) =>
      kind === 'lint' && task === 'a' && run.task('a').attempts === 1 ? failed() : undefined,
  };
  run.settle(world).do('rework', { task: 'a', reason: 'rename it' }).settle(world);
  const messages = run.inputs.flatMap((input) =>
    input.kind === 'landing' && input.task === 'a' ? [input.message] : [],
  );
  const whole = 'Added login.\n\nThen: Undid the config edit.';
  expect(messages).toEqual([
    expect.stringContaining(whole),
    expect.stringMatching(/^a\n\nRenamed it\.\n\nAlembic-Run/),
  ]);
  expect(promptFor(run, 'builder', 'b')).toContain(whole);
});

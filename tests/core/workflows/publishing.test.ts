import { expect, it } from 'vitest';
import type { PublishOutcome } from '../../../src/core/schema/events/publishing.js';
import { BLOB, dag, outcomeOf, type Story, scopeOf, type World } from '../../support/story.js';
import { amend, dagRun, ending, gate, judges, mission, told, unit, view } from './world.js';

const publish = { branch: 'pages', command: ['gist'] };
const targets = (run: Story) => run.inputs.flatMap((input) => (input.kind === 'publish' ? [input.target] : []));
const unconfirmed = (config = {}) =>
  mission({ units: [unit('a')] }, judges(), { config, options: { confirmed: false } });
const confirmed = (options = {}) =>
  dagRun({ a: [] }, { config: { publish }, options: { confirmed: true, ...options } });
const commandSays = (outcome: PublishOutcome): World => ({
  other: ({ id, epoch, input }) =>
    input.kind === 'publish' && input.target === 'command'
      ? { type: 'finishPublishing', data: { effect: id, epoch, outcome } }
      : undefined,
});

it('parks a plan until it is approved, by a person or by --yes', () => {
  const run = unconfirmed();
  expect([ending(run)[0], targets(run), view(run, 'course/index.html')]).toEqual(['WAITING', [], undefined]);
  expect(gate(run, 'publish')).toMatch(/^waiting/);
  expect([ending(run.approve('publish').settle())[0], view(run, 'course/index.html')]).toEqual(['DONE', BLOB]);
  expect(view(unconfirmed().resume({ confirmed: true }).settle(), 'approvals.jsonl')).toMatchObject([
    { reason: '--yes' },
  ]);
});

it('lets the person read the course before it leaves the folder, and publishes it once', () => {
  const run = unconfirmed({ publish });
  expect([targets(run), gate(run, 'publish')]).toEqual([
    ['folder'],
    expect.stringContaining('to the branch pages and with `gist`'),
  ]);
  run.approve('publish').settle().resume().settle().do('propose', {});
  expect([ending(run)[0], targets(run)]).toEqual(['DONE', ['folder', 'branch', 'command']]);
});

it("makes a DAG's course unasked, but sends it nowhere", () => {
  expect(ending(dagRun({ a: [] }).settle())[0]).toBe('DONE');
  const run = confirmed({ confirmed: false }).settle();
  expect([ending(run)[0], targets(run)]).toEqual(['WAITING', ['folder']]);
});

it('fails when rejected, which --yes does not undo and propose does', () => {
  const run = unconfirmed().do('reject', { subject: 'publish', reason: 'secret' }).resume({ confirmed: true }).settle();
  expect([ending(run), gate(run, 'publish')]).toEqual([
    ['FAILED', 'Publish Gate failed: rejected by tester: secret'],
    'failed: rejected by tester',
  ]);
  expect(ending(run.do('propose', {}).settle())[0]).toBe('DONE');
});

it('asks again when the destination is not the one that was approved', () => {
  const run = unconfirmed({ publish })
    .approve('publish')
    .settle(commandSays({ is: 'failed', reason: '401', hint: 'log in' }));
  amend(run, { publish: { command: ['elsewhere'] } })
    .resume()
    .settle();
  expect([ending(run)[0], targets(run)]).toEqual(['WAITING', ['folder', 'branch', 'command']]);
});

it('refuses a ruling on a question that has changed since it was shown', () => {
  const run = unconfirmed({ publish });
  const seen = run.state.approvals.publish?.approval.digest;
  amend(run, { publish: { command: ['elsewhere'] } }).settle();
  expect(run.try({ type: 'approve', data: { subject: 'publish', digest: seen } })?.refused).toBe('stale');
});

it.each([
  [{}, "the course is ready to be published into the run's folder"],
  [{ branch: 'pages' }, "course/index.html in the run's folder is ready to be published to the branch pages"],
  [{ command: ['gh', 'a b'] }, "course/index.html in the run's folder is ready to be published with `gh 'a b'`"],
])('tells the person where %j would take the course', (publisher, sentence) => {
  expect(gate(unconfirmed({ publish: publisher }), 'publish')).toBe(`waiting: every task is DONE, and ${sentence}`);
});

it('withdraws its question while there is more to do, and makes the course again for the new tree', () => {
  const run = amend(confirmed({ confirmed: false }).settle(), {}, dag({ b: [] }));
  expect([run.report().approvals, gate(run, 'publish')]).toEqual([[], 'pending: it follows the other gates']);
  expect(told(run)).toContain('publish is no longer asked for: there is more work to do first');
  expect(targets(run.settle().approve('publish').settle())).toEqual(['folder', 'folder', 'branch', 'command']);
});

it('withdraws only a question that is still open when the destination changes', () => {
  const elsewhere = (run: Story) =>
    amend(run, { publish: { branch: 'other' } })
      .resume()
      .settle({ holds: ({ kind }) => kind !== 'checks' })
      .dataOf('approval.withdrawn');
  const asked = () => confirmed({ confirmed: false }).settle();
  expect(elsewhere(asked())).toEqual([{ gate: 'publish', reason: 'what it was about has changed' }]);
  expect(elsewhere(asked().do('reject', { subject: 'publish' }))).toEqual([]);
});

it('gives the status of each stage of a DAG, and has none in an editor', () => {
  const files = { dag: { path: 'dag.yaml', blob: BLOB }, goal: undefined, config: { path: 'config.json', blob: BLOB } };
  const run = dagRun({ a: [] }, { scope: { files }, config: { publish }, options: { confirmed: true } });
  expect(gate(run, 'scope')).toBe('passed: froze config.json, dag.yaml');
  expect(amend(run, { gateTimeoutSeconds: 5 }).settle().report().gates).toEqual([
    { gate: 'scope', status: 'passed', detail: 'froze config.json, dag.yaml; amended since' },
    { gate: 'council', status: 'skipped', detail: 'not asked for' },
    { gate: 'proof', status: 'skipped', detail: 'no task names a proof' },
    { gate: 'validator', status: 'skipped', detail: 'there are no milestones' },
    {
      gate: 'publish',
      status: 'passed',
      detail: "the course is course/index.html in the run's folder, and at branch, and at command",
    },
  ]);
  expect([run.dataOf('approval.requested'), dagRun({}, { kind: 'execute' }).report().gates]).toEqual([[], []]);
});

it('seals the course with the line that asked for it', () => {
  const run = dagRun({}).settle();
  const { seq, hash } = run.entries.find(({ type }) => type === 'publish.requested') ?? {};
  expect(run.inputs).toMatchObject([{ target: 'folder', course: { head: { seq, hash } } }]);
});

it('records the outcome of a publisher once', () => {
  const run = confirmed().settle({ holds: ({ kind }) => kind === 'publish' });
  const order = outcomeOf(run.claim(run.state.last.seq));
  expect([run.try(order), run.try(order)?.refused]).toEqual([undefined, 'stale']);
});

it('keeps the course in the folder when offline', () => {
  expect(targets(confirmed({ offline: true }).settle())).toEqual(['folder']);
});

it('halts when a publisher fails, and tries only that one again', () => {
  const run = confirmed().settle(commandSays({ is: 'failed', reason: '401', hint: 'log in' }));
  expect(ending(run)).toEqual(['HALTED', 'the course could not be published: 401']);
  expect(run.state.halt).toMatchObject({ code: 'environment', hint: 'log in' });
  expect(targets(run.resume().settle())).toEqual(['folder', 'branch', 'command', 'command']);
});

it('tells a publisher that an earlier try was cut short, under the same key', () => {
  const run = confirmed().settle({ holds: (input) => input.kind === 'publish' && input.target === 'command' });
  const effect = run.state.last.seq;
  const first = run.claim(effect).input;
  expect(first).toMatchObject({ wasCutShort: false, key: expect.stringMatching(/^alembic-story-\w{12}$/) });
  expect(run.claim(effect).input).toEqual({ ...first, wasCutShort: true });
});

it('leaves a doubt to a person, even with --yes', () => {
  const inDoubt = () =>
    confirmed()
      .settle(commandSays({ is: 'unknown', reason: 'it timed out' }))
      .resume()
      .settle();
  expect([ending(inDoubt())[0], targets(inDoubt()).length]).toEqual(['WAITING', 3]);
  expect(targets(inDoubt().approve('publish').settle()).slice(2)).toEqual(['command', 'command']);
  const left = inDoubt().do('reject', { subject: 'publish' }).do('propose', {});
  expect([ending(left)[0], left.report().approvals, gate(left, 'publish')]).toEqual([
    'DONE',
    [],
    expect.stringContaining('is not known'),
  ]);
});

it.each([
  ...['-x', 'a..b', 'a b', 'a.lock', 'a/', 'a/.b', 'HEAD'].map(
    (branch) => [{ branch }, 'git allows no branch'] as const,
  ),
  [{ branch: 'alembic' }, "the runs' own"],
  [{ command: 'gh gist create' }, 'publish.command'],
  [{ lookup: ['find'] }, 'has no publish.command'],
  [{ brnach: 'pages' }, 'unknown key "publish.brnach"'],
])('refuses the publisher %j', (publisher, message) => {
  expect(() => scopeOf({ publish: publisher })).toThrow(message);
});

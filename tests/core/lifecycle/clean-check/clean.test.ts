import { describe, expect, it } from 'vitest';
import type { ChecksInput } from '../../../../src/core/engine/effect-input.js';
import { builderPrompt } from '../../../../src/core/lifecycle/attempts/prompt.js';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { whyTask } from '../../../../src/core/reports/why/task.js';
import type { Entry } from '../../../../src/core/schema/events/table.js';
import type { CheckDefinition } from '../../../../src/core/schema/values/check-definition.js';
import { pendingEffects } from '../../../../src/core/state/selectors/effects.js';
import { calls, inPlace, tasksOnly, trials, unattended } from '../../../support/stories.js';
import { BASE, dag, failed, PASSED, revOf, type Story, type World } from '../../../support/story.js';
import { mission, unit } from '../../workflows/world.js';

const CHAIN = { a: [], b: ['a'], c: ['b'], d: ['c'] };
const treeOf = (task: string, attempt = 1) => revOf(`${task} ${attempt} 1`).tree;
const nameOf = (check: CheckDefinition) => (check.kind === 'proof' ? check.command : check.kind);
const namesIn = ({ checks }: ChecksInput) => checks.map(({ definition }) => nameOf(definition));

/** The check passes in a warm worktree, and fails in a fresh copy of each of these trees. */
const failsClean = (name: string, trees: string[] | 'all'): World => ({
  check: (check, { clean, subject }) =>
    clean && nameOf(check) === name && (trees === 'all' || trees.includes(subject.tree)) ? failed() : undefined,
});
const from = (tasks: string) => [...tasks].map((task) => treeOf(task));
const reopened = (run: Story) => run.dataOf('task.reopened').map(({ task, reason }) => `${task}: ${reason}`);
const statusOf = (run: Story) => run.report().run.status;
const faultsOf = (entries: Entry[]) => auditHistory(entries).faults.map(({ message }) => message);

describe('the clean check', () => {
  it('runs the gates and every proof on the final tree, reusing nothing, before publishing', () => {
    const run = unattended({ a: { proof: ['one'] }, b: { dependsOn: ['a'], proof: ['two', 'one'] } }).settle();
    const [final, publish] = run.inputs.slice(-2) as [ChecksInput, object];
    expect([final, publish]).toMatchObject([{ clean: true, subject: run.state.head, suites: [] }, { kind: 'publish' }]);
    expect(namesIn(final)).toEqual(['build', 'test', 'lint', 'one', 'two']);
    expect(final.checks.some(({ known }) => known)).toBe(false);
    expect(run.report()).toMatchObject({ run: { status: 'DONE' }, cleanCheck: { status: 'passed' } });
  });

  it('is the landing trial itself where there is one task', () => {
    for (const run of [unattended({ a: [] }).settle(), inPlace({ a: [] }, { kind: 'check' }).complete('a')]) {
      expect([statusOf(run), trials(run)]).toMatchObject(['DONE', [{ task: 'a', clean: true }]]);
    }
  });

  it('is not left out for --no-verify, or for tasks that were all imported', () => {
    const unverified = inPlace({ a: [] }).complete('a', failsClean('test', 'all'), { overrides: { verify: false } });
    expect(unverified.statusOf('a')).toBe('PENDING');
    const imported = inPlace(
      { a: { proof: ['p'] }, b: [] },
      { imported: [...'ab'].map((task) => ({ task, status: 'DONE' })) },
    );
    expect(statusOf(imported)).toBe('RUNNING');
    expect(imported.settle(failsClean('p', 'all')).statuses()).toEqual({ a: 'PENDING', b: 'DONE' });
  });

  it('halts for a fault of the environment, which blames nobody', () => {
    const broken: World = { check: (_, { clean }) => (clean ? { status: 'errored', summary: 'no disk' } : undefined) };
    const [alone, inEditor] = [unattended(CHAIN).settle(broken), inPlace({ a: [] }).complete('a', broken)];
    expect([alone, inEditor].map((run) => [statusOf(run), reopened(run)])).toEqual(Array(2).fill(['HALTED', []]));
    expect([alone.resume().settle(), inEditor.do('recheck', {}).settle()].map(statusOf)).toEqual(['DONE', 'DONE']);
  });

  it('is withdrawn in an editor when there is more to do', () => {
    const run = inPlace({ a: [] }).complete('a', tasksOnly);
    expect(statusOf(run)).toBe('RUNNING');
    expect(pendingEffects(run.do('adopt', { tasks: dag({ b: [] }) }).state)).toEqual([]);
    expect(statusOf(run.complete('b'))).toBe('DONE');
  });

  it('waits for an agent that is at work, and the next agent waits for it', () => {
    const world = failsClean('test', from('b'));
    const run = unattended({ a: [], b: ['a'] }).settle({
      ...world,
      holds: (input) => 'attempt' in input && input.attempt === 2,
    });
    run.do('adopt', { tasks: dag({ c: [], d: [] }) });
    const atWork = run.claim(pendingEffects(run.state)[1].id);
    run.settle({ holds: ({ task }) => task !== 'b' });
    expect([run.statusOf('b'), pendingEffects(run.state).map(({ id }) => id)]).toEqual(['RUNNING', [atWork.id]]);
    expect([statusOf(run.settle()), faultsOf(run.entries)]).toEqual(['DONE', []]);
  });
});

describe('a final tree that fails in a fresh copy', () => {
  it.each(['abcd', 'bcd', 'cd', 'd'])('reopens the first task of those whose trees fail: %s', (broken) => {
    const run = unattended(CHAIN).settle(failsClean('test', from(broken)));
    expect(reopened(run)).toEqual([
      `${broken[0]}: test fails in a fresh copy of the final tree: it began with this task's landing`,
    ]);
    expect(calls(run).at(-1)).toMatchObject({ task: broken[0], attempt: 2, from: { tree: treeOf('d') } });
    expect([statusOf(run), calls(run).length, faultsOf(run.entries)]).toEqual(['DONE', 5, []]);
    expect(trials(run).at(-1)).toMatchObject({ task: broken[0], clean: true });
  });

  it('tells the task, and whoever asks, what failed; its children stay DONE', () => {
    const world = failsClean('test', from('bcd'));
    const run = unattended(CHAIN).settle({ ...world, holds: (input) => 'attempt' in input && input.attempt === 2 });
    expect(run.statuses()).toEqual({ a: 'DONE', b: 'RUNNING', c: 'DONE', d: 'DONE' });
    expect(builderPrompt(run.state, run.task('b')).join('')).toMatch(/open again.*fresh clone.*boom/s);
    expect(run.report().cleanCheck).toMatchObject({
      status: 'failed',
      detail: expect.stringMatching(/^b is open again/),
    });
    expect(whyTask(run.settle().state, run.task('b')).join('\n')).toContain('It had been DONE, and was reopened');
    expect(auditHistory(run.entries).disclosures).toMatchObject([{ kind: 'reopened', task: 'b' }]);
  });

  it('holds a proof only against the landings from its own on, and the fix must pass it', () => {
    const tasks = { ...CHAIN, b: { dependsOn: ['a'], proof: ['p'] } };
    const run = unattended(tasks).settle(failsClean('p', [BASE.tree, ...from('acd')]));
    expect(run.dataOf('task.reopened')).toMatchObject([{ task: 'c' }]);
    expect(namesIn(trials(run).at(-1) as ChecksInput)).toContain('p');
  });

  it('skips a check that fails earlier on an old tree', () => {
    const [tests, lint] = [failsClean('test', from('ab')), failsClean('lint', from('bcd'))];
    const run = unattended(CHAIN).settle({ check: (...asked) => tests.check?.(...asked) ?? lint.check?.(...asked) });
    expect(run.dataOf('task.reopened')).toMatchObject([{ task: 'b', check: { kind: 'lint' } }]);
  });

  it('excuses on an earlier tree the red tests that were excused then', () => {
    const run = unattended({ a: [], b: { dependsOn: ['a'], tests: ['b.js'] } }).settle({
      check(check, { clean, subject }) {
        if (!clean || check.kind !== 'test' || subject.tree === treeOf('b', 2)) return undefined;
        return check.perTest?.excuse.some(({ task }) => task === 'b') ? undefined : failed();
      },
    });
    expect([run.dataOf('task.reopened'), faultsOf(run.entries)]).toMatchObject([[{ task: 'b' }], []]);
  });

  it('says when the base fails in the same way, and reopens the last task', () => {
    const run = unattended(CHAIN).settle(failsClean('lint', [BASE.tree, ...from('abcd')]));
    expect(reopened(run)).toEqual([expect.stringMatching(/^d: .*the base fails in the same way/)]);
  });

  it('blames the first landing when the base fails in another way', () => {
    const run = unattended(CHAIN).settle({
      check: (check, input) =>
        input.subject.tree === BASE.tree && check.kind === 'test'
          ? { ...failed(), summary: 'there are no tests' }
          : failsClean('test', from('abcd')).check?.(check, input),
    });
    expect(run.dataOf('task.reopened')).toMatchObject([{ task: 'a' }]);
  });

  it('parks the task at the cap, even where each fix breaks the other proof', () => {
    let turn = 0;
    const run = unattended({ a: { proof: ['p'] }, b: { dependsOn: ['a'], proof: ['q'] } }).settle({
      agent: () => void turn++,
      check: (check, { clean, task }) => (clean && !task && nameOf(check) === 'pq'[turn % 2] ? failed() : undefined),
    });
    expect(run.report()).toMatchObject({ run: { status: 'WAITING' }, approvals: [{ kind: 'escalation' }] });
    expect(run.dataOf('publish.requested')).toEqual([]);
  });

  it('asks no red test of the fix', () => {
    const run = unattended(CHAIN, { config: { verification: { enabled: true } } });
    run.settle(failsClean('test', from('d')));
    const mend = trials(run)
      .at(-1)
      ?.checks.map(({ definition }) => definition);
    expect(mend).toContainEqual(expect.objectContaining({ kind: 'fail-to-pass', required: false }));
    expect([statusOf(run), faultsOf(run.entries)]).toEqual(['DONE', []]);
  });

  it('reopens a unit of a mission that has finished', () => {
    const spec = { units: [unit('a'), unit('b', { dependsOn: ['a'] })] };
    const run = mission(spec, failsClean('test', from('ab')), { options: { offline: true } });
    expect([statusOf(run), run.task('a').attempts, faultsOf(run.entries)]).toEqual(['DONE', 2, []]);
    expect(run.dataOf('mission.finished')).toHaveLength(1);
  });
});

it('`audit` refuses a DONE whose final trial was not clean', () => {
  const warmed = ({ entries }: Story) =>
    entries.map((entry) =>
      entry.type === 'checks.requested' ? { ...entry, data: { ...entry.data, clean: undefined } } : entry,
    );
  expect(faultsOf(warmed(unattended(CHAIN).settle()))).toEqual([expect.stringContaining('not passed a clean check')]);
  const { entries } = inPlace({ a: [] }).complete('a');
  const untilLanded = entries.slice(0, entries.findIndex(({ type }) => type === 'task.landed') + 1);
  expect(faultsOf(untilLanded)).toEqual([expect.stringContaining('not passed a clean check')]);
});

it('`audit` discloses a flake at a landing, and one in the clean check', () => {
  const findings = [{ rule: 'flaky', severity: 'warning' as const, file: 'a.test.js', message: 'it flips' }];
  const run = unattended({ a: [], b: ['a'] }).settle({
    check: ({ kind }, { task }) => (kind === 'test' && task !== 'b' ? { ...PASSED, findings } : undefined),
  });
  expect(auditHistory(run.entries).disclosures.map(({ kind, task, text }) => [kind, task, text])).toEqual([
    ['flaky', 'a', 'a.test.js: it flips'],
    ['flaky', undefined, 'a.test.js: it flips'],
  ]);
});

import { describe, expect, it } from 'vitest';
import { voidIfChanged } from '../../../../src/core/analysis/drift.js';
import { settingsForCheck } from '../../../../src/core/lifecycle/tasks/overrides.js';
import {
  type CheckResult,
  type Finding,
  fromFindings,
  stopsChecking,
} from '../../../../src/core/schema/values/check-result.js';
import { before, calls, failing, inPlace, pending, tasksOnly, trials, unattended } from '../../../support/stories.js';
import { BASE, BLOB, failed, PASSED, revOf, type Story, scopeOf, type World, workOf } from '../../../support/story.js';

const VERIFIED = { verification: { enabled: true } };
const finding = (severity: Finding['severity'], more = {}): Finding => ({ rule: 'r', severity, message: 'm', ...more });
const definitions = (run: Story, place = 0) => trials(run)[place].checks.map(({ definition }) => definition);

describe('findings', () => {
  it('fail a check if any is an error or a suspicion, and the first is its summary', () => {
    const findings = [finding('note'), finding('suspect', { file: 'a.js', line: 2 }), finding('error')];
    expect(fromFindings(findings, 'clean')).toEqual({ status: 'failed', summary: 'a.js:2: m (and 1 more)', findings });
    expect(fromFindings([finding('error', { file: 'a.js' })], 'clean').summary).toBe('a.js: m');
  });

  it('only inform otherwise', () => {
    const findings = [finding('warning'), finding('note')];
    expect(fromFindings(findings, 'clean')).toEqual({ status: 'passed', summary: 'clean', findings });
    expect(fromFindings([], 'clean')).toEqual({ status: 'passed', summary: 'clean' });
  });

  it('let checking go on past a suspicion alone', () => {
    const stops = (...severities: Finding['severity'][]) =>
      stopsChecking({ ...failed(), findings: severities.map((severity) => finding(severity)) });
    expect([stops('suspect', 'warning'), stops('suspect', 'error'), stops('warning')]).toEqual([false, true, true]);
    const run = inPlace({ a: [] }).complete('a', failing('test', { ...PASSED, findings: [finding('suspect')] }));
    expect(run.statusOf('a')).toBe('DONE');
  });
});

describe('a checkout that changes while it is checked', () => {
  it('voids the check if a tracked file or new code did', () => {
    const changed = [
      'notes.txt',
      'dist/kept.js',
      'src/new.js',
      'test/new.test.js',
      'conftest.py',
      'layout/a.js',
      'run.log',
    ];
    expect(voidIfChanged(changed.slice(0, 5), new Set(['notes.txt', 'dist/kept.js']))).toEqual({
      status: 'errored',
      cause: 'source-changed',
      summary: `the source changed while it was being checked, which voids the check: ${changed.slice(0, 5).join(', ')}`,
      hint: expect.stringContaining('have git ignore them'),
    });
    expect(voidIfChanged(changed.slice(5), new Set())?.summary).toMatch(/: layout\/a.js$/);
  });

  it('does not mind a new log, and goes by no folder name', () => {
    expect(voidIfChanged(['run.log', '.cache/a.json'], new Set())).toBeUndefined();
    expect(voidIfChanged(['build/tool.js'], new Set())?.cause).toBe('source-changed');
  });
});

describe('the checks of a task', () => {
  it('know what it may change, and which files are the rules', () => {
    const files = { config: { path: 'c.json', blob: BLOB }, dag: { path: 'd.yaml', blob: BLOB }, goal: undefined };
    const config = { verification: { enabled: true, typeCheck: { enabled: true }, mutation: { enabled: false } } };
    const run = unattended({ a: { changesTests: ['old.js'] }, b: [] }, { config, scope: { files } }).settle(tasksOnly);
    const base = BASE.tree;
    const conventional = ['EXECUTION/a.tests.*', 'DARE/EXECUTION/a.tests.*'];
    expect(definitions(run)).toEqual([
      { kind: 'build' },
      { kind: 'test', perTest: { base, excuse: [], own: [] } },
      { kind: 'lint' },
      { kind: 'fail-to-pass', base, since: base, tests: [], conventional, required: true, doubted: true, excuse: [] },
      { kind: 'anti-tamper', base, changesTests: ['old.js'], rules: ['c.json', 'd.yaml'], excuse: [] },
      { kind: 'fit', base },
      { kind: 'type' },
    ]);
    expect([definitions(run, 1)[4], trials(run)[1].where]).toMatchObject([{ changesTests: [] }, 'worktree']);
  });

  it('ask for no red test of a unit that only runs its proofs', () => {
    const run = unattended({ a: { prompt: null } }, { config: VERIFIED }).settle(tasksOnly);
    expect(definitions(run)[3]).toMatchObject({ kind: 'fail-to-pass', required: false });
  });

  it('do not excuse the tests of a task that is ahead in the queue, whose work is in the base', () => {
    const run = unattended({ a: { tests: ['a.js'] }, b: [], c: { tests: ['c.js'], tier: 'T4' } }).settle(tasksOnly);
    expect(definitions(run, 1)[1]).toMatchObject({ perTest: { excuse: [{ task: 'c', tests: ['c.js'] }] } });
  });

  it('under `alembic check` always review and verify, and mutate only where the config verifies', () => {
    const forCheck = (config: object) => settingsForCheck(scopeOf(config).settings);
    expect(forCheck({ review: { strict: true } })).toMatchObject({
      review: { onComplete: true, strict: true },
      verification: { enabled: true, mutation: { enabled: false, minScore: 0.7 } },
    });
    const configs = [VERIFIED, { verification: { enabled: true, mutation: { enabled: false } } }];
    expect(configs.map((config) => forCheck(config).verification.mutation.enabled)).toEqual([true, false]);
  });
});

describe('a result for the same tree', () => {
  const rerun = (config: object, world: World) => {
    const run = inPlace({ a: { proof: ['p'] } }, { config }).complete('a', world, { tree: 'same' });
    const { checks } = trials(run.reset('a').complete('a', {}, { tree: 'same' }))[1];
    return checks.filter(({ known }) => !known).map(({ definition }) => definition.kind);
  };

  it('is tried again in a checkout if it was a failure, even of a proof', () => {
    expect(rerun({}, failing('proof'))).toEqual(['proof', 'anti-tamper']);
  });

  it('is not reused for a review that reads a verdict file, which is no part of the tree', () => {
    const review = (fromAgent?: string) => ({ review: { onComplete: true, fromAgent }, ...VERIFIED });
    expect(rerun(review('verdict.json'), failing('mutation'))).toEqual(['review', 'mutation']);
    expect(rerun(review(), failing('mutation'))).toEqual(['mutation']);
  });

  it('is tried again unattended if it was a failure of anything but a proof', () => {
    const results = [failed(), failed()];
    const world: World = { ...tasksOnly, agent: () => ({ work: workOf('same') }), check: () => results.pop() };
    expect(unattended({ a: [] }).settle(world).report().tasks).toMatchObject([
      {
        status: 'DONE',
        attempts: 3,
        notes: ['build failed on this same tree before: it is flaky, or the machine has changed'],
      },
    ]);
  });

  it('is no pass when it is missing', () => {
    const run = unattended({ a: [] }).settle({
      other: ({ id, epoch, input }) =>
        input.kind === 'checks' ? { type: 'finishChecks', data: { effect: id, epoch, runs: [] } } : undefined,
    });
    expect(run.report().run).toMatchObject({ status: 'HALTED', reason: 'a check ended without a result' });
  });
});

describe('a waiver', () => {
  const seen = finding('suspect', { file: 'a.js', line: 1 });
  const finds = (...findings: Finding[]): World => ({ ...tasksOnly, ...failing('fit', { ...failed(), findings }) });
  /** `a` is approved after `b` has landed, so its work is checked again on another tree. */
  const afterMerging = (...findings: Finding[]) => {
    const run = unattended({ a: [], b: { tier: 'T4' } }, { config: VERIFIED }).settle(finds(seen, finding('warning')));
    return run
      .approve('b')
      .settle(tasksOnly)
      .approve('a')
      .settle(finds(...findings));
  };

  it('holds when a merge moves the line', () => {
    const run = afterMerging({ ...seen, line: 9 });
    expect(run.report().tasks[0]).toMatchObject({
      status: 'DONE',
      attempts: 1,
      notes: ['1 finding waived by a person'],
    });
    expect([calls(run).length, run.dataOf('merge.requested')[0].work]).toEqual([2, revOf('a 1 1')]);
  });

  it.each([{ rule: 'other' }, { file: 'other.js' }, { message: 'other' }])('does not cover %j', (change) => {
    expect(afterMerging(seen, { ...seen, ...change }).statusOf('a')).toBe('PARKED');
  });

  it('is not asked for again when other work is submitted', () => {
    const run = inPlace({ a: [] }, { config: VERIFIED }).complete('a', finds(seen));
    expect(run.try({ type: 'reset', data: { task: 'a' } })?.message).toContain('is PARKED');
    expect(run.complete('a').dataOf('approval.withdrawn')).toEqual([{ task: 'a', reason: 'other work was handed in' }]);
    expect(run.report()).toMatchObject({ approvals: [], tasks: [{ status: 'DONE', notes: undefined }] });
  });
});

describe('the landing queue', () => {
  const checked = (run: Story, task: string, result: CheckResult) =>
    run.settle({ check: () => result, holds: (input) => input.kind !== 'checks' || input.task !== task });

  it('queues work that changes nothing without a merge', () => {
    const run = unattended({ a: [], b: { proof: ['p'] } }).settle({
      ...tasksOnly,
      agent: ({ task }) => (task === 'b' ? { work: workOf('base') } : undefined),
    });
    expect([run.dataOf('merge.requested'), run.task('b').landed?.rev]).toEqual([[], run.task('a').landed?.rev]);
  });

  it('does not blame a conflict with work that then fails to land', () => {
    const run = unattended({ a: [], b: [] }).settle({ ...before('checks'), conflicts: () => ['x.js'] });
    expect(pending(run)).toEqual(['checks a']);
    expect(checked(run, 'a', failed()).settle(tasksOnly).report().tasks[1]).toMatchObject({
      status: 'DONE',
      attempts: 1,
    });
  });

  it.each([
    ['passed', PASSED, 'b'],
    ['failed', failed(), 'a'],
  ])('stacks a later entry on one that has %s only if that is worth it', (_how, result, onto) => {
    const run = unattended({ a: [], b: [], c: [] });
    checked(run.settle({ holds: ({ kind, task }) => kind === 'checks' || task === 'c' }), 'b', result);
    expect(pending(run.settle({ holds: ({ kind }) => kind !== 'agent' }))).toEqual(['checks a', 'merge c']);
    const { subject } = run.dataOf('checks.requested').find(({ task }) => task === onto);
    expect(run.dataOf('merge.requested').at(-1).onto).toEqual(subject);
  });

  it('goes on checking behind a landing that is under way', () => {
    const run = unattended({ a: [], b: [] }).settle({ holds: ({ kind, task }) => kind === 'landing' || task === 'b' });
    expect(pending(run.settle({ holds: ({ kind }) => kind === 'landing' || kind === 'checks' }))).toEqual([
      'landing a',
      'checks b',
    ]);
  });

  it('names a commit after its task, and leaves out a summary that is empty', () => {
    const run = inPlace({ a: [] }).complete('a', {}, { output: ' \n' });
    expect(run.inputs[1]).toMatchObject({ message: expect.stringMatching(/^a\n\nAlembic-Run: story\n/) });
  });
});

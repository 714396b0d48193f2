import { describe, expect, it } from 'vitest';
import { findDrift } from '../../../../src/core/lifecycle/tasks/drift.js';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { diffRuns } from '../../../../src/core/reports/diff/diff.js';
import { asKnown, knownFailure } from '../../../../src/core/schema/values/base-failures.js';
import { findPending } from '../../../../src/core/state/model/effect.js';
import { calls, inPlace, refusalOf, trials, unattended } from '../../../support/stories.js';
import { dag, failed, revOf, type Story, type World } from '../../../support/story.js';

const MAIN = revOf('main');
const MERGED = revOf('merged');
const ON_MAIN = { upstream: 'refs/heads/main' };
const ORDER = { name: 'main', commit: MAIN.commit };

/** The base has moved, until a merge of it has landed. */
const moved = (run: Story, conflicts: string[] = [], world: World = {}): World => ({
  merge: () => (run.statusOf('sync-1') === 'DONE' ? undefined : { upstream: MAIN, rev: MERGED, conflicts }),
  ...world,
});
const redMerge: World = {
  check: ({ kind }, { subject }) => (kind === 'test' && subject.tree === MERGED.tree ? failed() : undefined),
};
const ending = (run: Story) => [run.report().run.status, auditHistory(run.entries).faults];
const checksOfMerge = (run: Story) =>
  trials(run)
    .findLast(({ task }) => task === 'sync-1')
    ?.checks.map(({ definition }) => definition);

describe('before a run is DONE', () => {
  it('adds nothing if its base has not moved', () => {
    const run = unattended({ a: [] }, ON_MAIN).settle();
    expect([run.statuses(), ...ending(run)]).toEqual([{ a: 'DONE' }, 'DONE', []]);
  });

  it('lands a clean, green merge with no agent, on the gates and every proof, as its clean check', () => {
    const config = { agents: { default: { type: 'claude' } }, verification: { enabled: true } };
    const run = unattended({ a: { proof: ['prove a'] }, b: [] }, { ...ON_MAIN, config });
    run.settle(
      moved(run, [], { agent: ({ role }) => (role === 'examiner' ? { value: { verdict: 'accept' } } : undefined) }),
    );
    expect(calls(run).filter(({ task }) => task === 'sync-1')).toEqual([]);
    expect(checksOfMerge(run)?.map(({ kind }) => kind)).toEqual(['build', 'test', 'lint', 'proof']);
    expect(trials(run).at(-1)).toMatchObject({ task: 'sync-1', clean: true });
    expect(run.dataOf('landing.requested').at(-1)).toMatchObject({ merged: MAIN, tree: MERGED.tree });
    expect(ending(run)).toEqual(['DONE', []]);
    expect(findDrift(run.state, run.state.scope, dag({ a: { proof: ['prove a'] }, b: [] })).removed).toEqual([]);
  });

  it("has an agent mend a red merge, and judges only what that changes from git's merge", () => {
    const run = unattended({ a: [] }, ON_MAIN);
    run.settle(moved(run, [], redMerge));
    expect(calls(run).at(-1)).toMatchObject({ task: 'sync-1', attempt: 2, base: MERGED, from: MERGED });
    expect(checksOfMerge(run)).toContainEqual(expect.objectContaining({ kind: 'anti-tamper', base: MERGED.tree }));
    expect(ending(run)).toEqual(['DONE', []]);
  });

  it('gives a conflict to an agent at once, and looks for markers', () => {
    const run = unattended({ a: [] }, ON_MAIN);
    run.settle(moved(run, ['m.js']));
    expect(calls(run).at(-1)).toMatchObject({ task: 'sync-1', attempt: 1, from: MERGED });
    expect(JSON.stringify(calls(run).at(-1)?.prompt)).toContain('- m.js');
    expect(checksOfMerge(run)?.[0]).toMatchObject({ kind: 'conflict-markers', files: ['m.js'] });
    expect(ending(run)).toEqual(['DONE', []]);
  });

  it('ends without a merge that a person rejects, and does not try that commit again', () => {
    const run = unattended({ a: [] }, ON_MAIN);
    const blocked = moved(run, ['m.js'], {
      agent: ({ task }) => (task === 'sync-1' ? { excerpt: 'BLOCKED: which side?' } : undefined),
    });
    expect(run.settle(blocked).report().run.status).toBe('WAITING');
    run.do('reject', { subject: 'sync-1' }).resume({ concurrency: 2 }).settle(blocked);
    expect([run.statuses(), ...ending(run)]).toEqual([{ a: 'DONE' }, 'DONE', []]);
  });
});

describe('sync', () => {
  it('ends the examination of a merge once an approval has settled its only doubt', () => {
    const check: World['check'] = ({ kind }) =>
      kind === 'test' ? asKnown(failed(), [knownFailure(['test'], 'legacy')]) : undefined;
    const config = { agents: { default: { type: 'claude' } } };
    const run = unattended({ a: [] }, { ...ON_MAIN, config, base: check });
    run.settle({ check, agent: ({ role }) => (role === 'examiner' ? { value: { verdict: 'unsure' } } : undefined) });
    const world = moved(run, [], { check, holds: ({ kind }) => kind === 'agent' });
    run.do('sync', ORDER).settle(world);
    const asked = run.entries.findLast(({ type }) => type === 'agent.requested');
    expect(asked?.data).toMatchObject({ role: 'examiner', task: 'sync-1' });
    run.approve('a').settle(world);
    expect([run.statusOf('sync-1'), findPending(run.state, asked?.seq ?? 0)]).toEqual(['DONE', undefined]);
  });

  it('reopens a finished run, and shows in a diff', () => {
    const run = unattended({ a: [] }).settle();
    const before = [...run.entries];
    run.do('sync', ORDER).settle(moved(run));
    expect([run.state.head.tree, ...ending(run)]).toEqual([MERGED.tree, 'DONE', []]);
    expect(diffRuns(before, run.entries).differences.map(({ what }) => what)).toContain('merged base tree');
  });

  it('waits for the attempts under way, and has later tasks begin on the merge', () => {
    const run = unattended({ a: [], b: ['a'] }).settle({ holds: ({ kind }) => kind === 'agent' });
    run.do('sync', ORDER).settle(moved(run));
    expect(run.dataOf('task.landed').map(({ task }) => task)).toEqual(['a', 'sync-1', 'b']);
    expect(calls(run).at(-1)?.from.tree).toBe(MERGED.tree);
    expect(ending(run)).toEqual(['DONE', []]);
  });

  it('goes on with the merge under way when it is ordered again, and replaces it for another commit', () => {
    const run = unattended({ a: [] }).settle();
    run.do('sync', ORDER).settle(moved(run, ['m.js'], { holds: ({ kind }) => kind === 'agent' }));
    expect(run.do('sync', ORDER).dataOf('sync.ordered')).toHaveLength(1);
    const later = revOf('later');
    run
      .do('sync', { name: 'main', commit: later.commit })
      .settle({ merge: () => ({ upstream: later, rev: MERGED, conflicts: [] }) });
    expect([run.statuses(), ...ending(run)]).toEqual([{ a: 'DONE', 'sync-2': 'DONE' }, 'DONE', []]);
  });

  it('is refused in place, where a pull does it', () => {
    expect(refusalOf(inPlace({ a: [] }), 'sync', ORDER)).toMatch(/pull or rebase in your checkout/);
  });
});

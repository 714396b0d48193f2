import { describe, expect, it } from 'vitest';
import { trieValues } from '../../../../src/core/base/trie.js';
import { questionsOf } from '../../../../src/core/lifecycle/approvals/decide.js';
import { findDrift } from '../../../../src/core/lifecycle/tasks/drift.js';
import { Publisher } from '../../../../src/core/schema/values/settings.js';
import {
  amend,
  amendment,
  eventsOf,
  inPlace,
  pending,
  refusalOf,
  tasksOnly,
  unattended,
} from '../../../support/stories.js';
import { BLOB, dag, scopeOf } from '../../../support/story.js';

const OTHER = BLOB.replace('0', '1');

describe('an amendment', () => {
  it('writes nothing when nothing has changed', () => {
    const run = inPlace({ a: [] });
    const scope = run.state.scope;
    expect(eventsOf(run, () => amend(run, { a: [] }).do('amend', { scope, removed: ['nobody'] }))).toEqual([]);
  });

  it('records its reason, and touches only the tasks that changed', () => {
    const run = inPlace({ kept: [], changed: [], gone: [] });
    const order = {
      ...amendment(run, { kept: [], changed: { prompt: 'other' }, added: [] }),
      reason: 'second thoughts',
    };
    expect(eventsOf(run, () => run.do('amend', order))).toEqual([
      ...['scope.amended', 'tasks.declared', 'task.amended changed', 'task.removed gone', 'task.reset changed'],
    ]);
    expect(run.dataOf('scope.amended')[0].reason).toBe('second thoughts');
  });

  it.each([
    [{ a: { prompt: 'other' } }, ['scope.amended', 'task.amended a', 'task.reset a']],
    [{ a: [], b: [] }, ['scope.amended', 'tasks.declared']],
    [{}, ['scope.amended', 'task.removed a']],
  ])('to %j is not missed', (tasks, events) => {
    const run = inPlace({ a: [] });
    expect(eventsOf(run, () => amend(run, tasks))).toEqual(events);
  });

  it.each([{ tests: ['new.js'] }, { heldOut: [{ path: 'h', blob: BLOB }] }])('redoes a DONE task for %j', (demand) => {
    expect(amend(inPlace({ a: [] }).complete('a'), { a: demand }).statusOf('a')).toBe('PENDING');
  });

  it('removes the subtasks of a removed task, unless the DAG still lists them', () => {
    const tasks = {
      a: [],
      'a.x': { parent: 'a' },
      'a.x.y': { parent: 'a.x' },
      'a.z': { parent: 'a' },
      b: [],
      'b.x': { parent: 'b' },
    };
    expect(Object.keys(amend(inPlace(tasks), { 'a.z': [], b: [] }).statuses())).toEqual(['a.z', 'b', 'b.x']);
  });

  it('is refused if what is left is no graph, or needs an agent that is gone', () => {
    const run = unattended({ a: [], b: ['a'] });
    const { scope } = run.state;
    expect(refusalOf(run, 'amend', { scope, removed: ['a'] })).toContain('"b" depends on "a", which does not exist');
    expect(refusalOf(run, 'amend', { scope: scopeOf({ agents: {} }), removed: [] })).toContain(
      'no agent is configured',
    );
  });

  it('is refused if the flags of the run would break it', () => {
    const run = unattended({ a: [] }, { options: { overrides: { bestOf: 3 } } });
    expect(refusalOf(run, 'amend', { scope: scopeOf({ verification: { bestOfN: { max: 2 } } }), removed: [] })).toMatch(
      /^refused: --best-of 3 .* \| this run was started with that flag: resume it with another, then amend$/,
    );
  });

  it('stops work on a task that is removed, is split, or whose parent must be redone', () => {
    const run = unattended({ first: [], child: ['first'], gone: [], split: [], kept: [] });
    run.settle({ holds: ({ task }) => task !== 'first' });
    amend(run, { first: { proof: ['p'] }, child: ['first'], split: [], part: { parent: 'split' }, kept: [] });
    expect(run.dataOf('attempt.voided').map(({ task }) => task)).toEqual(['gone', 'split', 'child']);
    expect(pending(run)).toEqual(['agent kept', 'agent first', 'agent part']);
  });

  it('waits for a landing that it would disturb, and for no other', () => {
    const run = unattended({ a: [], b: [] }).settle({ holds: ({ kind, task }) => kind === 'landing' || task === 'b' });
    expect(refusalOf(run, 'amend', amendment(run, { a: { prompt: 'other' }, b: { prompt: 'other' } }))).toBe(
      'refused: a task that would change is landing right now | try again in a moment, or resume the run first',
    );
    expect(
      amend(run, { a: [], b: { prompt: 'other' } })
        .settle(tasksOnly)
        .statuses(),
    ).toEqual({ a: 'DONE', b: 'DONE' });
  });

  it('parks what a higher default tier now holds back, at the latest before its next attempt', () => {
    const run = inPlace({ idle: [], failed: [] }).fail('failed');
    amend(run, { idle: [], failed: [] }, scopeOf({ defaultTier: 'T4' }));
    expect(run.statuses()).toEqual({ idle: 'PARKED', failed: 'FAILED' });
    expect(run.complete('failed').report().tasks[1]).toMatchObject({ status: 'PARKED', attempts: 0 });
  });

  it("asks again when a task has risen above the council's tier, and not when it has come down to it", () => {
    const afterMoving = (from: string, to: string) => {
      const run = inPlace({ a: [] }, { config: { defaultTier: from } }).approve('a');
      return amend(run, { a: [] }, scopeOf({ defaultTier: to, gateTimeoutSeconds: 5 })).statusOf('a');
    };
    expect([afterMoving('T3', 'T4'), afterMoving('T4', 'T3'), afterMoving('T3', 'T3')]).toEqual([
      'PARKED',
      'PENDING',
      'PENDING',
    ]);
  });
});

describe('drift', () => {
  const files = { config: { path: 'c.json', blob: BLOB }, dag: { path: 'd.yaml', blob: BLOB } };
  const NONE = { added: [], removed: [], edits: [], files: [] };
  const driftOf = (known: Parameters<typeof dag>[0], onDisk?: Parameters<typeof dag>[0], edit = {}) => {
    const { state } = inPlace(known, { scope: { files } });
    return findDrift(state, { ...state.scope, ...edit }, onDisk && dag(onDisk));
  };

  it("is none for a planner's subtasks, or for a run whose tasks come from no file", () => {
    const tasks = { a: [], 'a.x': { parent: 'a' }, written: { parent: 'a' }, 'undefined.x': [] };
    expect(driftOf(tasks, { a: [] }).removed).toEqual(['written', 'undefined.x']);
    expect(driftOf(tasks)).toEqual(NONE);
  });

  it('is none for tests that DARE keeps beside a task, or that are held out', () => {
    const later = { tests: ['DARE/EXECUTION/api.tests.js'], heldOut: [{ path: 'h', blob: BLOB }] };
    expect(driftOf({ api: [] }, { api: later })).toEqual(NONE);
    expect(driftOf({ api: [] }, { api: { tests: ['EXECUTION/api/x.tests.js'] } }).edits).toEqual([
      'd.yaml: changed task api',
    ]);
  });

  it('names the settings and gates that were edited, only if the config file was', () => {
    const { settings, toolchain } = scopeOf({ checkConcurrency: 1, testReport: '*.xml' });
    expect(driftOf({}, {}, { settings, toolchain })).toEqual(NONE);
    const edited = { ...files, config: { path: 'c.json', blob: OTHER } };
    expect(driftOf({}, {}, { files: edited })).toEqual(NONE);
    expect(driftOf({}, undefined, { files: edited, settings, toolchain })).toEqual({
      ...NONE,
      edits: ['c.json: changed checkConcurrency, testReport'],
      files: ['c.json'],
    });
  });

  it("names the DAG's own limits, and a spec that moved", () => {
    const limits = { ...scopeOf().dag, taskOutputChars: 1 };
    const [here, there] = ['here.md', 'there.md'].map((path) => ({ spec: { path, blob: BLOB } }));
    expect(driftOf({ a: here }, { a: there }, { dag: limits })).toEqual({
      ...NONE,
      edits: ['d.yaml: changed taskOutputChars', 'd.yaml: changed task a'],
      files: ['d.yaml'],
    });
  });

  it('is looked for in a run that has neither file', () => {
    const { state } = inPlace({ a: [] });
    expect(findDrift(state, state.scope, dag({ a: [] }))).toEqual(NONE);
  });
});

describe('a question to a person', () => {
  const asking = () => inPlace({ a: { tier: 'T3' }, b: { tier: 'T4' } });
  const publishing = () => unattended({ a: [] }, { config: { publish: { branch: 'docs' } } }).settle();

  it('is answered only as it was shown', () => {
    const run = asking();
    const { digest, reason } = questionsOf(run.state)[0].approval;
    expect(reason).toBe('its tier is T3, which needs the council or a person');
    amend(run, { a: { tier: 'T3', prompt: 'other' } });
    expect(refusalOf(run, 'approve', { subject: 'a', digest })).toBe(
      'stale: what "a" asks has changed since it was shown | read the question again, then decide',
    );
    expect(run.do('approve', { subject: 'a', digest: questionsOf(run.state)[0].approval.digest }).statusOf('a')).toBe(
      'PENDING',
    );
  });

  it('is proposed one at a time or all at once, and every step is on record', () => {
    const run = asking().do('reject', { subject: 'a' }).do('reject', { subject: 'b' });
    expect([refusalOf(run, 'propose', { subject: 'zzz' }), refusalOf(run, 'approve', { subject: 'a' })]).toEqual([
      'refused: there is no task "zzz" | nothing in this run waits for a decision',
      'refused: "a" was rejected | `alembic propose story --task-id a` opens the question again',
    ]);
    expect(run.do('propose', { subject: 'a', reason: 'think again' }).statuses()).toEqual({ a: 'PARKED', b: 'FAILED' });
    expect(trieValues(run.approve('a', 'fine').state.approvalLog).filter(({ task }) => task === 'a')).toMatchObject([
      { type: 'requested', kind: 'council' },
      { type: 'rejected', by: 'tester' },
      { type: 'proposed', reason: 'think again' },
      { type: 'granted', reason: 'fine', at: '1970-01-01T00:16:40.000Z' },
    ]);
    expect(refusalOf(run, 'approve', { subject: 'a' })).toMatch(/^refused: task "a" is PENDING, not PARKED/);
  });

  it('about publishing can be rejected, proposed again and granted', () => {
    const run = publishing();
    const standing = () => [run.report().run.status, run.report().approvals.map(({ id }) => id)];
    expect(standing()).toEqual(['WAITING', ['publish']]);
    run.do('reject', { subject: 'publish' });
    expect([standing()[1], questionsOf(run.state)]).toMatchObject([[], [{ subject: 'publish', rejected: true }]]);
    run.do('propose', {});
    expect(standing()).toEqual(['WAITING', ['publish']]);
    run.approve('publish');
    expect([standing(), questionsOf(run.state)]).toEqual([['RUNNING', []], []]);
  });
});

it('publishes only to a branch that git allows, and that is not a run', () => {
  const problemWith = (branch: string) => Publisher.safeParse({ branch }).error?.issues[0].message;
  const allowed = ['docs', 'course/v1.2', 'alembics', 'my/alembic', 'HEADS', '@home', 'a.locked', 'ação'];
  const forbidden = [
    '',
    '-a',
    '.a',
    'HEAD',
    '@',
    'ab..c',
    'ab//c',
    'ab/.c',
    'ab@{c',
    'ab.lock',
    'ab.lock/c',
    'ab.',
    'ab/',
    'a b',
    'a~1',
    'a\tb',
  ];
  expect(allowed.filter(problemWith)).toEqual([]);
  expect(new Set(forbidden.map(problemWith))).toEqual(new Set(['git allows no branch of this name']));
  expect(['alembic', 'alembic/x'].map(problemWith)).toEqual(
    Array(2).fill("the branches under alembic/ are the runs' own"),
  );
});

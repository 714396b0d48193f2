import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../src/core/base/limits.js';
import { findGraphFault } from '../../../src/core/formats/dag/graph.js';
import { findTasksFault } from '../../../src/core/lifecycle/tasks/declare.js';
import { TaskId, tierAsTyped } from '../../../src/core/schema/values/task-definition.js';
import { nextTasks } from '../../../src/core/state/selectors/standing.js';
import {
  amend,
  before,
  eventsOf,
  failing,
  inPlace,
  pending,
  refusalOf,
  told,
  unattended,
} from '../../support/stories.js';
import { dag, type Story } from '../../support/story.js';

const next = (run: Story) => nextTasks(run.state).map((task) => task.definition.id);
const adopt = (run: Story, tasks: Parameters<typeof dag>[0]) => refusalOf(run, 'adopt', { tasks: dag(tasks) });

it('takes for an id only what is safe as a folder and in a git ref', () => {
  const isValid = (id: string) => TaskId.safeParse(id).success;
  const safe = ['a', '010', '_x', 'api.v2-final', 'ação', 'e\u0301', 'a.locks', 'x'.repeat(100)];
  const unsafe = ['', '-a', '.a', 'a/b', 'a b', 'ab..c', 'ab.', 'ab.lock', 'a!', 'x'.repeat(101)];
  expect([safe.filter(isValid), unsafe.filter(isValid)]).toEqual([safe, []]);
});

it('reads a tier as people type it', () => {
  expect([' t4 ', '4', 'T0', 'high'].map(tierAsTyped)).toEqual(['T4', 'T4', 'T0', 'HIGH']);
});

describe('tasks that are no graph', () => {
  const faultOf = (tasks: ReturnType<typeof dag>) => {
    const { refusal, ...where } = findGraphFault(tasks) ?? {};
    return [where, told(refusal)];
  };
  const ring = (length: number) =>
    dag(Object.fromEntries(Array.from({ length }, (_, place) => [`t${place}`, [`t${(place + 1) % length}`]])));

  it('are refused for an id that is taken, in any case', () => {
    expect(faultOf([...dag({ a: [] }), ...dag({ a: [] })])).toEqual([
      { place: 1, field: 'id' },
      'bad-input: duplicate task id "a" | give each task an id of its own',
    ]);
    expect(faultOf(dag({ api: [], API: [] }))[1]).toContain('"API", which differs from "api" only in case |');
  });

  it('are refused for a dependency or a parent that does not exist', () => {
    expect(faultOf(dag({ a: [], b: ['a', 'zzz'] }))).toEqual([
      { place: 1, field: 'dependsOn', item: 1 },
      'bad-input: task "b" depends on "zzz", which does not exist | add that task, or remove the dependency',
    ]);
    expect(faultOf(dag({ a: { parent: 'zzz' } }))).toEqual([
      { place: 0, field: 'parent' },
      'bad-input: task "a" has the parent "zzz", which does not exist | "parent" names the task that this one is a part of',
    ]);
  });

  it('are shown the cycle alone, without what leads to it', () => {
    expect(faultOf(dag({ fine: [], after: ['b'], a: ['fine', 'b'], b: ['a'] }))).toEqual([
      { place: 3, field: 'dependsOn' },
      'bad-input: Circular dependency detected: b → a → b | remove one dependency of the cycle',
    ]);
    expect(faultOf(dag({ whole: [], part: { parent: 'whole', dependsOn: ['whole'] } }))[1]).toContain(
      'whole → part → whole',
    );
  });

  it('are shown the ends of a long cycle', () => {
    expect(faultOf(ring(11))[1]).not.toContain('…');
    expect(faultOf(ring(12))[1]).toContain(': t0 → t1 → t2 → t3 → t4 → t5 → t6 → t7 → t8 → t9 → … → t11 → t0 |');
  });

  it('are refused past the limit, before they are looked at', () => {
    const { state } = inPlace({ a: [] });
    const faultOfMany = (count: number) => told(findTasksFault(state, Array(count).fill(dag({ a: [] })[0])));
    expect(faultOfMany(LIMITS.tasks + 1)).toBe(
      'bad-input: a run may have 50000 tasks, not 50001 | split the work into several runs',
    );
    expect(faultOfMany(LIMITS.tasks)).toContain('duplicate');
  });
});

it('needs an agent only for tasks that an agent will be called for', () => {
  expect(inPlace({ a: { agent: 'nobody' } }).statusOf('a')).toBe('PENDING');
  expect(pending(unattended({ a: { agent: 'nobody', prompt: null } }))).toEqual(['checks a']);
  expect(() => unattended({ a: { agent: 'nobody' } })).toThrow('there is no agent "nobody"');
});

describe('order', () => {
  it('goes by the longest chain that waits, however it is declared', () => {
    const tasks = { short: [], s2: ['short'], long: [], l2: ['long'], l3: ['l2'], side: ['long'], lone: [] };
    expect(pending(unattended(tasks))).toEqual(['agent long', 'agent short', 'agent lone']);
  });

  it('ranks a task after the last of its parents, and offers it only when all are DONE', () => {
    const run = inPlace({ a: [], join: ['a', 'c'], b: ['a'], c: ['b'], last: ['join'] });
    expect(run.report().tasks.map(({ rank }) => rank)).toEqual([0, 3, 1, 2, 4]);
    expect(next(run.do('take', { tasks: ['a', 'join'] }))).toEqual([]);
    expect(run.statusOf('join')).toBe('PENDING');
  });

  it('does not skip what lies below a DONE task, though its parent has failed since', () => {
    const run = inPlace({ a: [], b: ['a'], c: ['b'] })
      .complete('a')
      .complete('b')
      .reset('a')
      .fail('a');
    expect(run.statuses()).toEqual({ a: 'FAILED', b: 'DONE', c: 'PENDING' });
  });
});

describe('tasks that join a run', () => {
  it('need not wait for what is DONE, and keep the run from being DONE', () => {
    const run = inPlace({ a: [] }).complete('a');
    expect(run.report().run.status).toBe('DONE');
    adopt(run, { a: [], b: ['a'], c: ['b'] });
    adopt(run, { a: [], b: ['a'], c: ['b'], d: [] });
    expect([run.report().run.status, next(run)]).toEqual(['RUNNING', ['d']]);
    expect(run.complete('d').complete('b').complete('c').report().run.status).toBe('DONE');
  });

  it('are refused for a cycle or a duplicate id', () => {
    expect(adopt(inPlace({ a: [] }), { a: [], A: [] })).toContain('duplicate task id "A"');
  });

  it('split a failed task, which then waits for them with all its attempts', () => {
    const run = inPlace({ other: [], whole: [] }).complete('whole', failing('test'));
    adopt(run, { part: { parent: 'whole' } });
    expect([run.statusOf('whole'), run.task('whole').failures]).toEqual(['PENDING', []]);
    expect(run.submit('whole')?.message).toBe('task "whole" waits for "part" (PENDING)');
    expect(run.complete('part').complete('whole').statusOf('whole')).toBe('DONE');
  });

  it('end the attempt or the claim on the task that they split', () => {
    const run = inPlace({ a: [], b: [] })
      .complete('a', before('checks'))
      .do('take', { tasks: ['b'] });
    expect(eventsOf(run, () => adopt(run, { x: { parent: 'a' }, y: { parent: 'b' } }))).toEqual([
      'effect.withdrawn a',
      'attempt.voided a',
      'tasks.declared',
    ]);
    expect(run.task('a').voided).toEqual({
      code: 'refused',
      message: 'the task changed while it was being worked on',
      hint: 'complete it again',
    });
    expect(run.statuses()).toMatchObject({ a: 'PENDING', b: 'PENDING' });
  });

  it("do not lift a person's question or rejection from the task that they split", () => {
    const run = inPlace({ a: { tier: 'T4' }, b: { tier: 'T4' } }).do('reject', { subject: 'b' });
    adopt(run, { x: { parent: 'a' }, y: { parent: 'b' } });
    expect(run.statuses()).toMatchObject({ a: 'PARKED', b: 'FAILED' });
  });

  it.each([
    ['is DONE', {}],
    ['is landing', before('landing')],
  ])('cannot split a task that %s', (_when, world) => {
    expect(adopt(inPlace({ a: [] }).complete('a', world), { x: { parent: 'a' } })).toBe(
      'refused: task "x" is a part of "a", which is DONE | use depends_on instead of parent',
    );
  });
});

describe('rewiring', () => {
  it('counts a DONE parent as met, whether it is added or taken away', () => {
    const run = inPlace({ done: [], open: [], a: ['done', 'open'], b: [] }).complete('done');
    amend(run, { done: [], open: [], a: ['open'], b: ['done'] });
    expect([run.submit('a')?.message, run.submit('b')]).toEqual(['task "a" waits for "open" (PENDING)', undefined]);
  });

  it('starts a task whose last part is detached or removed', () => {
    const tasks = { a: [], b: [], x: { parent: 'a', tier: 'T4' }, y: { parent: 'b', tier: 'T4' } } as const;
    const run = unattended(tasks as never);
    expect(pending(run)).toEqual([]);
    amend(run, { a: [], b: [], x: { tier: 'T4' } });
    expect(run.dataOf('attempt.started').map(({ task }) => task)).toEqual(['a', 'b']);
  });

  it('leaves no trace of a removed task', () => {
    const tasks = { a: [], gone: { dependsOn: ['a'], tests: ['gone.js'] }, ready: [] };
    const run = amend(inPlace(tasks), { a: [] }).complete('a');
    expect(run.report()).toMatchObject({ run: { status: 'DONE' }, tasks: [{ id: 'a' }] });
    expect(run.reset('a').fail('a').report().run.status).toBe('FAILED');
  });
});

it("takes over DARE's results, and shows that nobody checked them", () => {
  const imported = [
    { task: 'a', status: 'DONE', output: 'made', tokens: 7, durationMs: 9 },
    { task: 'b', status: 'FAILED', error: 'broke' },
  ] as const;
  const run = inPlace({ a: [], b: { tier: 'T4' }, c: ['a'] }, { imported: [...imported] });
  expect(run.report().tasks).toMatchObject([
    { status: 'DONE', unverified: 'imported', output: 'made', durationMs: 9, spend: { tokens: 7, usd: null } },
    { status: 'FAILED', unverified: undefined, reason: 'broke', spend: { calls: 0 } },
    { status: 'PENDING' },
  ]);
  expect(eventsOf(run, () => run.submit('b'))).toEqual(['approval.requested b']);
  expect(run.reset('a').report().tasks[0]).toMatchObject({ unverified: undefined, durationMs: undefined });
});

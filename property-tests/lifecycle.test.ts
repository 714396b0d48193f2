// Generated DAGs and commands on the pure core, by both routes. The simulator adds the driver, crashes and races.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fold } from '../src/core/engine/evolve.js';
import type { CheckDefinition } from '../src/core/schema/values/check-definition.js';
import { dag, failed, given, revOf, type Story, type World, workOf } from '../tests/support/story.js';

const MAX_TASKS = 7;
const GATES = ['build', 'test', 'lint', 'proof'];

/** Bit `n` of `parents` is an edge from task `n`. They are listed in any order, so a child may come first. */
const dags = fc
  .array(fc.record({ parents: fc.tuple(fc.nat(127), fc.nat(127)), parked: fc.nat(7), rank: fc.nat() }), {
    minLength: 1,
    maxLength: MAX_TASKS,
  })
  .map((plans) => {
    const tasks = plans.map(({ parents: [some, others], parked, rank }, place) => {
      const dependsOn = plans.flatMap((_, other) =>
        other < place && some & others & (1 << other) ? [`t${other}`] : [],
      );
      return {
        id: `t${place}`,
        rank,
        fields: { dependsOn, proof: ['true'], tier: parked === 7 ? ('T4' as const) : undefined },
      };
    });
    return dag(Object.fromEntries(tasks.sort((a, b) => a.rank - b.rank).map(({ id, fields }) => [id, fields])));
  });

const commands = fc.array(
  fc.record({
    type: fc.constantFrom(
      'submit',
      'submit',
      'submit',
      'settle',
      'settle',
      'fail',
      'reset',
      'block',
      'take',
      'approve',
      'reject',
      'propose',
    ),
    task: fc.noBias(fc.nat(MAX_TASKS)),
    /** Few trees, so that evidence is often reused. Those named for a gate fail it. */
    tree: fc.constantFrom('green 1', 'green 2', 'green 3', 'green 4', ...GATES),
  }),
  { maxLength: 30, size: 'max' },
);

const redGateOf = (tree: string) => GATES.find((gate) => revOf(gate).tree === tree);
const check = ({ kind }: CheckDefinition, { subject }: { subject: { tree: string } }) =>
  redGateOf(subject.tree) === kind ? failed(kind) : undefined;

function give(run: Story, { type, task: place, tree }: typeof commands extends fc.Arbitrary<(infer C)[]> ? C : never) {
  const task = `t${place % run.state.nextSlot}`;
  if (type === 'submit') run.submit(task, { tree });
  else if (type === 'take') run.try({ type, data: { tasks: [task] } });
  else if (type === 'reset') run.try({ type, data: { task } });
  else if (type === 'fail' || type === 'block') run.try({ type, data: { task, reason: 'no' } });
  else if (type !== 'settle') run.try({ type, data: { subject: task } });
  else {
    // A few effects at a time, so that commands arrive while others are under way.
    const stop = run.inputs.length + place + 1;
    const agent: World['agent'] = ({ attempt }) => ({
      work: workOf(attempt === 1 ? tree : `${tree} ${run.inputs.length}`),
    });
    run.settle({ check, agent, holds: () => run.inputs.length >= stop });
  }
}

/** Calls `look` after every command. */
function forAllHistories(seed: number, look: (run: Story) => void, atEnd: (run: Story) => void = () => {}) {
  const property = fc.property(dags, fc.constantFrom('execute', 'execute', 'dag'), commands, (tasks, kind, list) => {
    const run = given(tasks, { kind });
    for (const command of list) {
      give(run, command);
      look(run);
    }
    atEnd(run);
  });
  fc.assert(property, { seed, numRuns: 80 });
}

it('has nothing DONE without a pass of every gate on the tree that it landed', () => {
  let landings = 0;
  forAllHistories(1, (run) => {
    for (const { id, tree } of run.report().tasks.filter(({ status }) => status === 'DONE')) {
      const runs = run.dataOf('checks.finished').flatMap((finished) => (finished.tree === tree ? finished.runs : []));
      const passed = runs.filter(({ result }) => result.status === 'passed').map(({ kind }) => kind);
      expect(passed, id).toEqual(expect.arrayContaining(GATES));
      expect(redGateOf(tree ?? '')).toBeUndefined();
      landings++;
    }
  });
  expect(landings).toBeGreaterThan(100);
});

it('starts and lands nothing before its parents are DONE', () => {
  forAllHistories(
    2,
    () => {},
    (run) => {
      const done = new Set<string>();
      for (const { type, data } of run.entries) {
        if (type === 'attempt.started' || type === 'task.taken' || type === 'task.landed') {
          expect(run.task(data.task).definition.dependsOn.filter((parent) => !done.has(parent))).toEqual([]);
        }
        if (type === 'task.landed') done.add(data.task);
        if (type === 'task.reset') done.delete(data.task);
      }
    },
  );
});

it('skips exactly the tasks that a naive fixed point does', () => {
  let skips = 0;
  forAllHistories(3, (run) => {
    const { tasks } = run.report();
    const naive = Object.fromEntries(tasks.map(({ id }) => [id, run.task(id).status as string]));
    for (const _round of tasks) {
      for (const { id, dependsOn } of tasks) {
        const isBlocked = dependsOn.some((parent) => naive[parent] === 'FAILED' || naive[parent] === 'SKIPPED');
        if (naive[id] === 'PENDING' && isBlocked) naive[id] = 'SKIPPED';
      }
    }
    expect(run.statuses()).toEqual(naive);
    skips += tasks.filter(({ status }) => status === 'SKIPPED').length;
  });
  expect(skips).toBeGreaterThan(20);
});

it('has a live state equal to the replayed one at every prefix, which later commands do not disturb', () => {
  const lives = new WeakMap<Story, Set<Story['state']>>();
  forAllHistories(
    4,
    (run) => lives.set(run, (lives.get(run) ?? new Set()).add(run.state)),
    (run) => {
      const stored = JSON.stringify(run.entries);
      for (const live of lives.get(run) ?? []) {
        const replayed = fold(JSON.parse(stored).slice(0, live.last.seq));
        expect(JSON.stringify(live)).toBe(JSON.stringify(replayed));
      }
    },
  );
});

it('gives the same patches the same verdicts through execute and run', () => {
  const patches = fc.array(fc.array(fc.constantFrom(...GATES), { maxLength: 5 }), { minLength: 1, maxLength: 3 });
  const loops = fc.record({
    policy: fc.constantFrom('decay', 'fixed'),
    maxAttempts: fc.integer({ min: 1, max: 5 }),
    saturationWindow: fc.integer({ min: 1, max: 3 }),
    onSaturation: fc.constantFrom('fresh-start', 'escalate'),
  });
  const property = fc.property(patches, loops, (redsByTask, loop) => {
    const chain = redsByTask.map((_, place) => [
      `t${place}`,
      { dependsOn: place ? [`t${place - 1}`] : [], proof: ['true'] },
    ]);
    const tasks = dag(Object.fromEntries(chain));
    const config = { verification: { loop } };
    const patchFor = (task = '', attempt = 1) => redsByTask[Number(task.slice(1))]?.[attempt - 1] ?? `green ${task}`;

    const agent: World['agent'] = ({ task, attempt }) => ({ work: workOf(patchFor(task, attempt)) });
    const unattended = given(tasks, { kind: 'dag', config }).settle({ check, agent });
    const editor = given(tasks, { config });
    for (const { id } of tasks) {
      while (!editor.submit(id, { tree: patchFor(id, editor.task(id).attempts + 1) })) editor.settle({ check });
    }

    const verdictsOf = (run: Story) =>
      run
        .dataOf('verdict.reached')
        .map(({ task, attempt, action, reason, failure }) => ({ task, attempt, action, reason, failure }));
    expect(verdictsOf(editor)).toEqual(verdictsOf(unattended));
    expect([editor.statuses(), editor.state.head.tree]).toEqual([unattended.statuses(), unattended.state.head.tree]);
  });
  fc.assert(property, { seed: 5, numRuns: 50 });
});

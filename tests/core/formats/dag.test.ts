import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isRefusal, type Refusal } from '../../../src/core/base/refusal.js';
import { type Dag, parseDag } from '../../../src/core/formats/dag/dag.js';

const read = (text: string) => parseDag('dag.yaml', text) as Dag;
const tasksOf = (text: string) => read(text).tasks.map((task) => JSON.parse(JSON.stringify(task.definition)));
const refusalOf = (text: string) => {
  const { refused, message, hint } = parseDag('dag.yaml', text) as Refusal;
  expect(refused).toBe('bad-input');
  return `${message} | ${hint}`;
};

describe('as people write it', () => {
  const expected = [
    { id: 'a', title: 'a', prompt: 'one', dependsOn: [] },
    { id: 'b', title: 'Bé', prompt: 'two', dependsOn: ['a'], complexity: 'MED' },
  ];
  it.each([
    [
      'a list',
      'tasks:\n- {id: a, subtask_prompt: one}\n- {id: b, title: Bé, subtask_prompt: two, depends_on: [a], complexity: MED}',
    ],
    [
      'a map',
      'tasks:\n  a: {id: a, subtask_prompt: one}\n  b: {title: " Bé ", prompt: two, depends_on: a, complexity: medium}',
    ],
    [
      'top-level ids',
      'meta: {x: 1}\nversion: 2\na: {description: one}\nb: {title: Bé, prompt: two, dependsOn: [a, a, ~], complexity: M}',
    ],
    [
      'a bare list',
      '- {id: a, prompt: one, depends_on: }\n- {id: b, title: Bé, prompt: two, depends-on: "a,", complexity: med}',
    ],
    [
      'other case and CRLF',
      'Tasks:\r\n- ID: a\r\n  Prompt: one\r\n  tier:\r\n- {Id: b, Title: Bé, prompt: two, Depends_On: [" a"], COMPLEXITY: MED, status: DONE, files: [x]}\r\n',
    ],
    [
      'anchors',
      'x-base: &base {prompt: two, complexity: MED}\ntasks:\n- {id: &first a, prompt: one}\n- {<<: *base, id: b, title: Bé, depends_on: [*first]}',
    ],
  ])('%s', (_, text) => expect(tasksOf(text)).toEqual(expected));

  it('keeps ids that look like numbers, booleans or builtins as they are written, in their order', () => {
    const ids = ['010', '2', '1.10', 'true', '1e3', 'constructor', '__proto__', 'model'];
    expect(
      tasksOf(
        ids
          .map((id) => `${id}: {prompt: x}`)
          .join('\n')
          .replace(/^/gm, '  ')
          .replace(/^/, 'tasks:\n'),
      ).map(({ id }) => id),
    ).toEqual(ids);
    expect(tasksOf('model: {prompt: x}')[0].id).toBe('model');
    expect(tasksOf('tasks:\n- {id: "e\u0301"}\n- {id: b, depends_on: "\u00e9"}')[1].dependsOn).toEqual(['é']);
  });

  it('reads every field', () => {
    const text =
      'tasks:\n- {id: p}\n- {id: a, proof: true, specGlob: t/*, changesTests: [x, y], failToPass: No, tier: 4, markers: "Legal, other", agent: " fast ", parent: p, spec: docs/a.md}';
    expect(tasksOf(text)[1]).toMatchObject({
      proof: ['true'],
      tests: ['t/*'],
      changesTests: ['x', 'y'],
      failToPass: false,
      tier: 'T4',
      markers: ['legal', 'other'],
      agent: 'fast',
      parent: 'p',
    });
    expect(read(text).tasks[1]?.specFiles).toEqual(['docs/a.md']);
    expect(tasksOf('- {id: a, failToPass: yes, spec: in words, complexity: XL}')[0]).toMatchObject({
      failToPass: true,
      complexity: 'HIGH',
    });
  });

  it('reads the title, the limits and both forms of models', () => {
    const dag = read(
      'name: Shop\nlimits: {parent_context_chars: 10, task_output_chars: 20, timeout_seconds: 30}\nmodels: {LOW: small, claude: {high: big}}\ntasks: [{id: a}]',
    );
    expect([dag.title, dag.settings]).toEqual([
      'Shop',
      {
        parentContextChars: 10,
        taskOutputChars: 20,
        agentTimeoutSeconds: 30,
        models: { '*': { LOW: 'small' }, claude: { HIGH: 'big' } },
      },
    ]);
    expect(read('tasks: [{id: a}]')).toMatchObject({
      title: 'dag.yaml',
      settings: { parentContextChars: 2000, taskOutputChars: 4000, models: {} },
    });
  });

  it('warns of what it had to guess', () => {
    expect(read('tasks:\n- {id: a, prompt: x}\n- id: b\n  complexity: huge').warnings).toEqual([
      'task "b" has the unknown complexity "HUGE", taken as MED (dag.yaml:4)',
      'task "b" has no subtask_prompt, so an agent sees only its title (dag.yaml:3)',
    ]);
  });
});

it.each([
  ['tasks:\n- id: a\n  teir: T4', 'unknown key "teir" (dag.yaml:3) | did you mean "tier"?'],
  ['tasks:\n- id: a\n  depend_on: []', 'unknown key "depend_on" (dag.yaml:3) | did you mean "depends_on"?'],
  ['tasks:\n- id: a\n  needs: [b]', 'did you mean "depends_on"?'],
  ['taks:\n  a: {}', 'did you mean "tasks"?'],
  ['limits: {timeout_second: 3}\ntasks: [{id: a}]', 'did you mean "timeout_seconds"?'],
  ['tasks:\n- id: a\n  markers: [securty]', 'unknown marker "securty" (dag.yaml:3) | did you mean "security"?'],
  ['tasks:\n- id: a\n  tier: T9', 'unknown tier "T9" (dag.yaml:3)'],
  [
    'tasks:\n- id: schema\n- id: api\n  depends_on:\n  - schema\n  - shema',
    'task "api" depends on "shema", which does not exist (dag.yaml:6) | did you mean "schema"?',
  ],
  ['tasks:\n- {id: a, parent: zzz}', 'has the parent "zzz", which does not exist (dag.yaml:2)'],
  ['tasks:\n- id: a\n- id: a', 'duplicate task id "a" (dag.yaml:3)'],
  ['tasks:\n- id: a\n- id: A', 'differs from "a" only in case'],
  ['tasks:\n  a: {}\n  a: {}', 'duplicate key "a" (dag.yaml:3)'],
  ['tasks:\n  a: {id: b}', 'the task "a" has the id "b"'],
  ['tasks:\n- {id: a, dependsOn: [], depends_on: []}', '"depends_on" repeats "dependsOn"'],
  [
    'tasks:\n- {id: x, depends_on: a}\n- {id: a, depends_on: b}\n- {id: b, depends_on: a}',
    'Circular dependency detected: a → b → a (dag.yaml:3)',
  ],
  ['tasks:\n- {id: a, depends_on: a}', 'a → a'],
  ['tasks:\n- {id: a}\n- {id: b, parent: a, depends_on: a}', 'Circular dependency detected'],
  ...['../x', 'a b', '-rf', 'a..b', 'x.lock', 'x.', 'a/b', 'x'.repeat(101)].map((id) => [
    `tasks:\n- id: "${id}"`,
    'cannot be a task id (dag.yaml:2)',
  ]),
  ['tasks:\n- title: x', 'a task has no id (dag.yaml:2)'],
  ['tasks:\n- just words', 'a task must be a map of fields (dag.yaml:2)'],
  ['tasks:\n- id: a\n  proof:\n  - echo a: b', '"proof" must be text, or a list of texts (dag.yaml:3)'],
  ['tasks:\n- id: a\n  title: [x]', '"title" must be text'],
  ['tasks:\n- id: a\n  failToPass: maybe', 'must be true or false'],
  ['limits: {timeout_seconds: 10m}\ntasks: [{id: a}]', 'must be a whole number'],
  ['limits: 3\ntasks: [{id: a}]', '"limits" must be a map'],
  ['tasks:\n\t- id: a', 'indent with spaces'],
  ['tasks:\n- id: a\n  title: Fix: it', 'invalid YAML'],
  ['tasks:\n- id: a\n  tests: *.test.js', 'put text that starts with * in quotes'],
  ['tasks: [{id: a}]\n---\ntasks: [{id: b}]', 'keep one document'],
  ['', 'the file has no tasks (dag.yaml:1)'],
  ['tasks:', 'the file has no tasks'],
  [`tasks: ${'['.repeat(100)}${']'.repeat(100)}`, 'nested more than 64 deep'],
  [`tasks: ${'['.repeat(1e6)}`, 'nested more than 64 deep'],
  [
    `l0: &l0 [x]\n${Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}]`).join('\n')}`,
    'once its aliases are expanded',
  ],
])('refuses case %#', (text, message) => expect(refusalOf(text)).toContain(message));

it('reads a chain of 10,000 tasks listed child first, and shortens a long cycle', () => {
  const chain = Array.from({ length: 10_000 }, (_, n) => `- {id: t${n}, prompt: x, depends_on: t${n + 1}}`).join('\n');
  expect(read(`${chain}\n- {id: t10000}`).tasks).toHaveLength(10_001);
  expect(refusalOf(`${chain}\n- {id: t10000, depends_on: t0}`)).toContain('t8 → t9 → … → t10000 → t0 (dag.yaml:1)');
});

it('never throws, whatever the file holds', () => {
  const piece = fc.constantFrom(
    'tasks:',
    '\n',
    '  ',
    '- ',
    'id: ',
    'a',
    ': ',
    '&x ',
    '*x',
    '<<: ',
    '[',
    ']',
    '{',
    '}',
    '? ',
    '!!set ',
    '!!binary ',
    'depends_on: ',
    'models: ',
    '~',
    '"',
    ', ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const dag = parseDag('dag.yaml', pieces.join(''));
      expect(isRefusal(dag) ? dag.message : `${dag.tasks.length}`).toMatch(/\(dag\.yaml:\d+\)$|^[1-9]/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { isRefusal } from '../../../src/core/base/refusal.js';
import { typedObject } from '../../../src/core/base/typed-keys.js';
import { parseConfig } from '../../../src/core/formats/config.js';
import { assertionId, parseContract } from '../../../src/core/formats/contract.js';
import { type Dag, parseDag } from '../../../src/core/formats/dag/dag.js';
import { parseDareState } from '../../../src/core/formats/dag/dare-state.js';
import { parseJsonc } from '../../../src/core/formats/syntax/jsonc.js';

const said = (result: unknown) =>
  isRefusal(result) ? `${result.refused}: ${result.message} | ${result.hint}` : 'accepted';
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;

describe('a DAG', () => {
  const QUOTE = 'put text that holds ": " or starts with [ or { in quotes';
  const read = (text: string) => parseDag('d', text) as Dag;
  const task = (fields: string) => read(`- {id: a, ${fields}}`).tasks[0];

  it.each([
    ['', 'the file has no tasks (d:1) | list them under "tasks:", each with an id and a subtask_prompt'],
    ['tasks: [{id: a}]\nProof: x', '"Proof" is outside any task (d:2) | indent it under its task'],
    ['a: {}\ntask: {}', 'unknown key "task" (d:2) | did you mean "tasks"?'],
    ['tasks: [{id: a}]\nmodel: {}', 'unknown key "model" (d:2) | did you mean "models"?'],
    ['a: {}\nlimit: 3', 'unknown key "limit" (d:2) | did you mean "limits"?'],
    ['a: {}\nmodels: x', '"models" must be a map (d:2) | write one "key: value" on each line'],
    ['a: {}\nmodels:\n  claude:\n    medium: x', 'unknown key "medium" (d:4) | did you mean "MED"?'],
    ['a: {}\nmodels:\n  medium: x', 'unknown key "medium" (d:3) | did you mean "MED"?'],
    ['a: {}\nlimits:\n  timeout_seconds: -1', '"timeout_seconds" must be a whole number (d:3) | write digits only'],
    [
      'a: {}\nlimits:\n  timeout_seconds: 2000001',
      '"timeout_seconds" may be at most 2000000 (d:3) | it is in seconds, not milliseconds',
    ],
    ['a:\n  proof: ! grep -q TODO x', 'YAML takes "!" for a tag (d:2) | put text that starts with ! in quotes'],
    ['a:\n  proof:\n  - !grep -q TODO x', 'YAML takes "!grep" for a tag (d:3) | put text that starts with ! in quotes'],
    ['a:\n  proof: [ -f x ]', 'the proof "-f x" is no command (d:2) | put text that starts with [ in quotes'],
    ['a:\n  proof: "tr \\0 x"', 'YAML turns \\0 between double quotes into a NUL (d:2) | use single quotes'],
    ['- ~', 'a task must be a map of fields (d:1) | give it at least "id:" and "subtask_prompt:"'],
    ['- title: x', 'a task has no id (d:1) | add one, such as "id: parse-input"'],
    ['a:\n  id: b', 'the task "a" has the id "b" (d:2) | make them the same, or leave "id" out'],
    [
      '- title: x\n  id: a b',
      '"a b" cannot be a task id (d:2) | an id names a folder and a git ref: use up to 100 letters, digits, "-", "_" and single dots, and begin with a letter or a digit',
    ],
    ['- id: a\n  tier: " x "', 'unknown tier "x" (d:2) | a tier is T0, T1, T2, T3 or T4'],
    ['- id: a\n  ID: a', '"ID" repeats "id" (d:2) | keep one of them'],
    ['- id: a\n  title: [x]', `"title" must be text (d:2) | ${QUOTE}`],
    ['- id: a\n  tests: [x, [y]]', `"tests" must be text, or a list of texts (d:2) | ${QUOTE}`],
    ['- id: a\n  failToPass: x', '"failToPass" must be true or false (d:2) | write failToPass: false, or leave it out'],
    ...['dependencies', 'deps', 'after', 'parents', 'requires'].map((key) => [
      `- ${key}: a`,
      `unknown key "${key}" (d:1) | did you mean "depends_on"?`,
    ]),
    ['a: {}\ra: {}', 'duplicate key "a" (d:2) | give each task and each field once'],
    ['a: {}\n\u00a0b: {}', 'the key "\u00a0b" has a no-break space (d:2) | indent with ordinary spaces'],
    ['b\u00a0: {}', 'the key "b\u00a0" has a no-break space (d:1) | indent with ordinary spaces'],
    [
      'a: {}\nb: *c',
      'invalid YAML: unknown alias *c (d:2) | define the anchor &c above it, or put text that starts with * in quotes',
    ],
    [`\n${'['.repeat(1024)}\n`, 'values are nested more than 64 deep (d:2) | flatten the file'],
    [nested(66), 'values are nested more than 64 deep (d:1) | flatten the file'],
  ])('%j is refused with its line and a next step', (text, message) =>
    expect(said(read(text))).toBe(`bad-input: ${message}`),
  );

  it.each([
    ['a: {}\nb: c: d', '(d:2) | put text that holds ": " in quotes, and check the indentation'],
    ['a: [b', '| check the indentation, the quotes and the brackets near that line'],
    ['a: {<<: b}', '(d:1) | "<<" takes an alias of a map'],
    [' ```yaml\na: {}', 'remove the ``` lines around the text: they are Markdown'],
    ['a: b: ```', 'put text that holds'],
    ['a: {}\nb: c:\u00a0d: e\n\n', 'that line has a no-break space: type an ordinary space in its place'],
    ['a: \u201cb: c\u201d', 'that line has curly quotes: type straight ones in their place'],
  ])('%j is no YAML, and is told why', (text, hint) => expect(said(read(text))).toContain(hint));

  it('with ids at the top level tells tasks from what is not one', () => {
    const text =
      'date: x\nnames: x\nmy_proof: x\ntests_dir: x\n" a b ": x\nx-aa: {}\n_aa: {}\nmetadata:\n  prompt: x\nsub-meta: {}\ntests: {}\ntask1: {}\nmy-task: {}';
    expect(read(text).tasks.map(({ definition }) => definition.id)).toEqual([
      'metadata',
      'sub-meta',
      'tests',
      'task1',
      'my-task',
    ]);
  });

  it('warns of a text that a # cuts short, and of no comment', () => {
    const text = 'a: #first\n  title: one two # three\n  tier: T1 #low\n  prompt: Fix issue #12 now\n  #proof: a b\n';
    expect(read(text).warnings).toEqual([
      'YAML takes "#12 now" for a comment; if it is part of the text, put that in quotes (d:4)',
    ]);
  });

  it('takes a task that is only a key, and a title before a name', () => {
    expect(read('name: n\ntitle: t\ntasks:\n  a:')).toMatchObject({ title: 't', tasks: [{ definition: { id: 'a' } }] });
  });

  it('takes a timeout up to its limit, and has none by default', () => {
    const timeouts = ['{timeout_seconds: " 2000000 "}', '{}'].map(
      (limits) => read(`a: {}\nlimits: ${limits}`).settings.agentTimeoutSeconds,
    );
    expect(timeouts).toEqual([2_000_000, undefined]);
  });

  it.each([
    ...Object.entries({ LOW: 'LOW', S: 'LOW', XS: 'LOW', HIGH: 'HIGH', '" l "': 'HIGH' }).map(
      ([typed, complexity]) => [`complexity: ${typed}`, { complexity }] as const,
    ),
    ...Object.entries({ true: true, '" On "': true, false: false, off: false }).map(
      ([typed, failToPass]) => [`failToPass: ${typed}`, { failToPass }] as const,
    ),
    ['subtask_prompt: s, prompt: p, description: d', { prompt: 's\n\np\n\nd' }],
    ['prompt: p, description: p', { prompt: 'p' }],
    ['description: {a: b}', { prompt: '' }],
    ['tests: t, specGlob: g', { tests: ['t'] }],
    ['tests: ["", ~], proof: ""', { tests: undefined, proof: undefined }],
    ['specs: x, timer: x, gates: x, descriptions: x, [b]: c', { id: 'a' }],
  ] as const)('reads `%s`', (fields, definition) => expect(task(fields)?.definition).toMatchObject(definition));

  it.each([
    ['spec_file: " a b.md ", spec: c.md', 'a b.md'],
    ['spec: see a.md', undefined],
    ['spec: a.md says', undefined],
  ])('with `%s` has the spec file %s', (fields, file) => expect(task(fields)?.specFiles[0]).toBe(file));

  it('knows the line of a field that a later check refuses', () => {
    const { tasks, placeOf } = read('- title: t\n  id: a\n  agent: x\n  spec_file: s');
    expect((['id', 'agent', 'spec', 'parent'] as const).map((field) => placeOf(tasks[0]?.pathOf(field) ?? []))).toEqual(
      ['d:2', 'd:3', 'd:4', 'd:1'],
    );
  });

  it('warns of 20 tasks without a prompt at most, and not of one with a spec file', () => {
    expect(read(Array.from({ length: 21 }, (_, n) => `- {id: t${n}, prompt: " "}`).join('\n')).warnings).toHaveLength(
      20,
    );
    expect(read('- {id: a, spec_file: s, complexity: S}').warnings).toEqual([]);
  });
});

describe('a config', () => {
  const facts = { hasFile: () => false, hasProgram: () => true, packageJson: {} };
  const read = (keys: object | string) =>
    parseConfig(
      'c',
      typeof keys === 'string' ? keys : `{"stack":"go",\n${JSON.stringify(keys, null, 1).slice(2)}`,
      facts,
    );
  const DOCS = 'docs/config.md lists every key and its values';

  it.each([
    ['[]', 'the config must be a JSON object (c:1) | begin with { "stack": "node" }'],
    [
      '{\n"a" 1}',
      'invalid JSON: colon expected (c:2) | check the commas, the brackets and the double quotes near that line',
    ],
    ['{"a":1,\n"a":1}\n', 'duplicate key "a" (c:2) | keep one of them'],
    [`\n${nested(65)}`, 'values are nested more than 64 deep (c:2) | flatten the file'],
    [{ stack2: 1 }, 'unknown key "stack2" (c:2) | did you mean "stack"?'],
    [{ gates: { a_b: 1 } }, 'unknown key "gates.a_b" (c:3) | the keys here are build, test, lint, type'],
    [{ setup: 'make  all' }, 'setup: expected array, received string (c:2) | write it as a list: ["make","all"]'],
    [{ setup: 'a && b' }, 'setup: expected array, received string (c:2) | write it as a list: ["sh","-c","a && b"]'],
    [{ setup: 'A=1 b' }, 'setup: expected array, received string (c:2) | write it as a list: ["sh","-c","A=1 b"]'],
    [
      { gates: { test: ['a', '&&', 'b'] } },
      'gates.test is run with no shell, so "&&" would be an argument (c:3) | write it as ["sh","-c","a && b"]',
    ],
    [
      { agents: { x: { command: ['a', '2>&1'] } } },
      'agents.x.command is run with no shell, so "2>&1" would be an argument (c:4) | write it as ["sh","-c","a 2>&1"]',
    ],
    [{ setup: 1 }, `setup: expected array, received number (c:2) | ${DOCS}`],
    [{ setup: ['a', 1] }, `setup.1: expected string, received number (c:4) | ${DOCS}`],
    [{ gateTimeoutSeconds: 'x' }, `gateTimeoutSeconds: expected number, received string (c:2) | ${DOCS}`],
    [{ agents: { a: 1 } }, `agents.a: expected object, received number (c:3) | ${DOCS}`],
    [
      { agents: { a: {} } },
      'the agent "a" has no command (c:3) | give it "command": ["program", "argument"], or a "type" such as claude or codex',
    ],
    [{ publish: { lookup: ['x'] } }, 'publish.lookup has no publish.command to look for (c:3) | add one, or remove it'],
    [{ verification: { bestOfN: { default: 6 } } }, 'bestOfN.default is 6, above its max of 5 (c:4) | raise "max"'],
  ])('%j is refused with its line and a next step', (keys, message) =>
    expect(said(read(keys))).toBe(`bad-input: ${message}`),
  );

  it.each(['budget', 'verification', 'sandbox', 'validator', 'publish'])(
    'may have no unknown key under `%s`',
    (key) => {
      expect(said(read({ [key]: { zzz: 1 } }))).toContain(`unknown key "${key}.zzz"`);
    },
  );

  it('names the line of a faulty board, and of gates that are not enough', () => {
    expect(said(read({ board: 7 }))).toMatch(/: board.*\(c:2\) \| docs\/gates.md shows how to write a board$/);
    expect(said(read('{\n"gates": {}}'))).toContain('(c:2)');
  });

  it.each([
    [{ gates: { $a: 1, '//': 1, _b: 1 }, graph: {}, review: { zzz: 1 } }, {}],
    [{ verification: { bestOfN: { default: 5 } } }, { verification: { bestOfN: { default: 5 } } }],
    [{ publish: { command: ['a'], lookup: ['b'] } }, { publish: { lookup: ['b'] } }],
    [
      { agent: { driver: 'claude', timeoutSeconds: 9 } },
      { agents: { default: { type: 'claude', timeoutSeconds: 9 } } },
    ],
    [{ sandbox: false }, { sandbox: { enabled: false } }],
  ])('%j is accepted', (keys, settings) => expect(read(keys)).toMatchObject({ settings }));

  it("leaves out an agent of DARE's that it cannot drive", () => {
    expect(read({ agent: { provider: 'other' } })).toHaveProperty('settings.agents', {});
  });

  it('may be empty, and nested as deep as the limit in any number of places', () => {
    expect(parseJsonc('c', '// nothing').value).toEqual({});
    expect(parseJsonc('c', `[${nested(63)},${nested(63)}]`).value).toHaveLength(2);
  });

  it("finds a value's line by its key, or by the nearest key that is written", () => {
    const { lineOf } = parseJsonc('c', '\n{\n"a":\n{}}');
    expect([lineOf(['a']), lineOf(['a', 'b']), lineOf(['z'])]).toEqual([3, 3, 1]);
  });
});

it("says what to do about a damaged state of DARE's", () => {
  expect(said(parseDareState('s', '{"tasks":\n{"a":{}}}', new Set()))).toMatch(
    /: tasks\.a\.status: .*\(s:2\) \| repair the file, or move it away to begin with every task PENDING$/,
  );
});

describe('a contract', () => {
  it.each([
    ['12.10.3) VAL-1: a', undefined],
    ['### 12.10.3)  VAL-1.10 - a b ##', ['VAL-1.10', 'a b']],
    ['12)  [x]VAL-AB: a * b', ['VAL-AB', 'a * b']],
    ['* **VAL-1** : **a # b**', ['VAL-1', 'a # b']],
    ['- VAL-1 a | b: c', ['VAL-1', 'a | b: c']],
    ['|VAL-1|a|', ['VAL-1', 'a']],
    ['```a``` VAL-1: a', undefined],
    ['<!-- a -->\n~~~\n~~~ a\n```\n~~~\nVAL-1: a ``` <!-- b', ['VAL-1', 'a ```']],
    ['See VAL-1: a', undefined],
    ['VAL-1 is: a', undefined],
    ['- VAL 1: a', undefined],
    ['- The VAL-1', undefined],
    ['# VALUES 1', undefined],
  ])('in %j states %j', (text, stated) => {
    expect(parseContract(text, 'c')).toMatchObject(stated ? [{ id: stated[0], title: stated[1] }] : []);
  });

  it.each([
    ['# VAL: 1', '"# VAL: 1" has no usable assertion id (c:1) | write it like "### VAL-AUTH-001: a user can log in"'],
    ['VAL-1: a\rVAL-1: b', 'assertion VAL-1 is stated twice (c:1 and c:2) | give each assertion an id of its own'],
    ['a\n  ~~~', 'a code block is never closed, and would hide the assertions after it (c:2) | close it'],
  ])('%j is refused', (text, message) => expect(said(parseContract(text, 'c'))).toBe(`bad-input: ${message}`));

  it('knows an id however it is typed', () => expect(assertionId(' val_e\u0301–1 ')).toBe('VAL-É-1'));
});

describe('an object in a plan', () => {
  const parse = (value: unknown) => {
    const { data, error } = typedObject({ dependsOn: z.string().optional() }, 'a unit', {
      needs: 'dependsOn',
    }).safeParse(value);
    return data ?? error?.issues.map(({ path, message }) => `${path.join()}: ${message}`);
  };

  it.each([
    [{ depends_on: 'a', colour: 1 }, { dependsOn: 'a' }],
    [{ dependsOn: null, depends_on: undefined }, {}],
    [{ Needs: 'a' }, ['Needs: unknown key "Needs": did you mean "dependsOn"?']],
    [{ dependOn: 'a' }, ['dependOn: unknown key "dependOn": did you mean "dependsOn"?']],
    [{ dependsOn: 'a', depends_on: 'a' }, ['depends_on: "dependsOn" is given twice']],
    [null, [': expected a unit']],
    [[], [': expected a unit']],
  ])('%j is read as %j', (value, result) => expect(parse(value)).toStrictEqual(result));
});

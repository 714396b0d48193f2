import { describe, expect, it } from 'vitest';
import { isRefusal } from '../../../src/core/base/refusal.js';
import { parseDag } from '../../../src/core/formats/dag/dag.js';
import { parseTaskFile } from '../../../src/core/formats/task-files/read.js';
import { dagText } from '../../../src/core/formats/task-files/write.js';
import { jsonLines, link, TASK_FILES } from '../../support/task-files.js';

function parse(path, content, context = {}) {
  return parseTaskFile(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2), {
    readBeside: () => undefined,
    findBeside: () => [],
    isTestFile: (file) => file.startsWith('tests/'),
    ...context,
  });
}

function read(path, content, context = {}) {
  const dag = parse(path, content, context);
  if (!dag || isRefusal(dag)) throw new Error(dag?.message ?? 'no task file');
  return dag;
}

/** Each task as `id in whole after a,b`, with `x` in front if it is finished. */
const outline = ({ tasks }) =>
  tasks.map(({ definition: { id, parent, dependsOn }, alreadyDone }) =>
    [alreadyDone && 'x', id, parent && `in ${parent}`, dependsOn.length > 0 && `after ${dependsOn}`]
      .filter(Boolean)
      .join(' '),
  );
const task = (dag, id) => dag.tasks.find(({ definition }) => definition.id === id).definition;

describe.each(Object.entries(TASK_FILES))('a file of %s', (format, { path, text, ids: [store, search, page] }) => {
  it('keeps its order, its finished marks and its criteria', () => {
    const dag = read(path, text);
    expect(dag.settings.source?.format).toBe(format);
    expect(outline(dag).sort()).toEqual([`x ${store}`, `${search} after ${store}`, `${page} after ${search}`].sort());
    expect(task(dag, search).prompt).toContain('It ignores case');
    expect(dag.warnings).toEqual([]);
  });

  it.each(['\r\n', '\r', '  \n'])('reads the same with %j at the end of each line', (end) => {
    expect(outline(read(path, text.replaceAll('\n', end)))).toEqual(outline(read(path, text)));
  });

  it('is written as a DAG with the same tasks', () => {
    const dag = read(path, text);
    const written = parseDag('out.yaml', dagText(dag, String));
    expect(outline(written)).toEqual(outline(dag));
    expect(task(written, search).prompt).toBe(task(dag, search).prompt);
  });
});

describe('a checklist', () => {
  it('has no tasks in samples and comments', () => {
    const text = '```\n- [ ] sample\n```\n\n<!--\n- [ ] hidden\n-->\n\n- [x](https://example.com)\n1. [ ] real\n';
    expect(outline(read('a.md', text))).toEqual(['real']);
  });

  it('keeps the order of open tasks around finished and struck ones', () => {
    const dag = read('a.md', '- [ ] a\n- [x] b\n- [ ] ~~c~~\n- [ ] d\n');
    expect(outline(dag)).toEqual(['a', 'x b after a', 'd after a']);
    expect(dag.warnings).toEqual(['Markdown checklist: left out as struck out: c (a.md:3)']);
  });

  it('gives criteria to the tasks, and does not run them', () => {
    const dag = read('a.md', '- [ ] build\n\nAcceptance criteria:\n\n- [ ] is fast\n\nThen:\n\n- [ ] ship\n');
    expect(outline(dag)).toEqual(['build', 'ship after build']);
    expect(task(dag, 'build').prompt).toContain('- is fast');
  });

  it('loses no task that was copied from a terminal with its colours', () => {
    expect(outline(read('a.md', '- [ ] a\n\x1b[32m- [ ] b\x1b[0m\n'))).toEqual(['a', 'b after a']);
  });

  it('takes nested boxes as steps of one task', () => {
    const dag = read('a.md', '- [ ] a\n  - [x] first\n  - [ ] second\n');
    expect(outline(dag)).toEqual(['a']);
    expect(task(dag, 'a').prompt).toContain('- [x] first\n- [ ] second');
  });

  it('finishes no task by a tick that is made during the run', () => {
    const known = new Map([['a', false]]);
    expect(outline(read('a.md', '- [x] a\n- [x] b\n- [ ] c\n', { known }))).toEqual(['a', 'c after a']);
  });
});

describe('spec-kit', () => {
  it('runs neighbours marked [P] side by side, within one phase', () => {
    const text =
      '## A\n- [ ] T001 a\n- [ ] T002 [P] b\n- [ ] T003 [P] c\n## B\n- [ ] T004 [P] d\n- [ ] T005 [P] e, depends on T004\n';
    expect(outline(read('tasks.md', text))).toEqual([
      'T001',
      'T002 after T001',
      'T003 after T001',
      'T004 after T002,T003',
      'T005 after T002,T003,T004',
    ]);
  });

  it('lets tests stay red until the last task of their phase', () => {
    const dag = read('tasks.md', '## A\n- [ ] T001 [P] Test in tests/a.js\n- [ ] T002 [P] Code in src/a.js\n');
    expect(outline(dag)).toEqual(['T001', 'T002 after T001']);
    expect(task(dag, 'T001').failToPass).toBe(false);
    expect(task(dag, 'T002').tests).toEqual(['**/tests/a.js']);
  });

  it('takes neither a summary nor a box without an id for a task', () => {
    const dag = read(
      'tasks.md',
      '- [ ] T001 a\n- [ ] T002 b\n\n## Done when\n- [ ] T001-T002: all\n- [ ] It is fast\n',
    );
    expect(outline(dag)).toEqual(['T001', 'T002 after T001']);
    expect(dag.warnings).toEqual([expect.stringContaining('lines 5, 6')]);
  });
});

describe('Kiro', () => {
  it.each(['  ', ''])('makes 1.1 a part of 1 when it is indented by %j, and leaves optional tasks out', (indent) => {
    const parts = ['- [x] 1.1 a', '- [ ]* 1.2 b', '- [ ] 1.3 c'].map((line) => `${indent}${line}\n`).join('');
    const dag = read('.kiro/specs/a/tasks.md', `- [ ] 1. Group\n${parts}- [ ] 2. d\n`);
    expect(outline(dag)).toEqual(['1', 'x 1.1 in 1', '1.3 in 1', '2 after 1.3']);
    expect(dag.warnings).toEqual([expect.stringContaining('left out as optional: 1.2')]);
  });
});

describe('Task Master', () => {
  const list = (...tasks) => ({ tasks: tasks.map((one) => ({ dependencies: [], ...one })) });

  it('runs subtasks after what their task waits for', () => {
    const subtasks = [{ id: 1 }, { id: 2, dependencies: [1] }, { id: 3, dependencies: ['2.1'] }];
    expect(outline(read('t.json', list({ id: 1 }, { id: 2, dependencies: [1], subtasks })))).toEqual([
      '1',
      '2 after 1',
      '2.1 in 2 after 1',
      '2.2 in 2 after 2.1,1',
      '2.3 in 2 after 2.1,1',
    ]);
  });

  it('goes on after a cancelled task, but not after a deferred one', () => {
    const tasks = [
      { id: 1, status: 'cancelled' },
      { id: 2, status: 'deferred' },
      { id: 3, dependencies: [1] },
      { id: 4, dependencies: [2] },
    ];
    const dag = read('t.json', list(...tasks));
    expect(outline(dag)).toEqual(['3']);
    expect(dag.warnings).toHaveLength(3);
  });

  it('says so when a task is done and its subtask is not', () => {
    const dag = read('t.json', list({ id: 1, status: 'done', subtasks: [{ id: 1, status: 'pending' }] }));
    expect(outline(dag)).toEqual(['x 1', 'x 1.1 in 1']);
    expect(dag.warnings).toEqual([expect.stringContaining('subtask "1.1" counts as finished')]);
  });

  it('reads the current tag, or the one that is asked for', () => {
    const tags = { master: list({ id: 1 }), next: list({ id: 2 }) };
    const readBeside = () => '{"currentTag": "next"}';
    expect(outline(read('t.json', tags))).toEqual(['1']);
    expect(outline(read('t.json', tags, { readBeside }))).toEqual(['2']);
    expect(outline(read('t.json', tags, { readBeside, tag: 'master' }))).toEqual(['1']);
  });
});

it("follows Ralph's dependencies where it declares some", () => {
  const userStories = [{ id: 'a' }, { id: 'b' }, { id: 'c', dependsOn: ['a'] }];
  expect(outline(read('prd.json', { userStories }))).toEqual(['a', 'b', 'c after a']);
});

it('does not make the children of a Beads epic wait for it', () => {
  const issues = [
    { id: 'e', issue_type: 'epic' },
    { id: 'e.1', issue_type: 'task', dependencies: [link('parent-child', 'e'), link('related', 'f')] },
    { id: 'f', issue_type: 'bug', dependencies: [link('blocks', 'e')] },
  ];
  expect(outline(read('issues.jsonl', jsonLines(issues)))).toEqual(['e after e.1', 'e.1 in e', 'f after e']);
  expect(outline(read('issues.jsonl', issues))).toEqual(['e after e.1', 'e.1 in e', 'f after e']);
});

it('leaves a DAG in JSON to the reader of DAGs', () => {
  expect(parse('dag.json', { tasks: [{ id: 'a', depends_on: [] }] })).toBeUndefined();
  expect(parse('dag.json', { tasks: [{ id: 'a', dependencies: [], proof: 'true' }] })).toBeUndefined();
});

it.each([
  ['a.md', '- [ ] a\n- [?] b\n', /^Markdown checklist: unknown mark .*a.md:2/],
  ['a.md', '- [ ] a\n- [-] b\n', /^Markdown checklist: "\[-\]" means .*a.md:2/],
  ['a.md', '- [ ] a\n\n-[ ] b\n', /^Markdown checklist: this looks like a task.*a.md:3/],
  ['a.md', '```\n- [ ] a\n', /^Markdown checklist: this looks like a task.*a.md:2/],
  ['a.md', '# Nothing\n', /^Markdown checklist: the file has no tasks/],
  ['a.md', '- [ ] T001 a\n- [ ] T001 b\n', /^spec-kit: the id "T001" is also on line 1 .*a.md:2/],
  ['t.json', '{"tasks": [\n{"id": 1, "dependencies": [7]}]}', /^Task Master: .*"7".*t.json:2/],
  ['t.json', '{"tasks": [\n{"id": 1, "subtasks": [], "status": "maybe"}]}', /^Task Master: .*unknown status.*t.json:2/],
  [
    'p.json',
    '{"userStories": [\n{"id": "a", "passes": false, "status": "done"}]}',
    /^Ralph: .*does not pass.*p.json:2/,
  ],
  ['p.json', '{"userStories": [\n{"id": "a", "requires_approval": true}]}', /^Ralph: .*requires_approval.*p.json:2/],
  ['i.jsonl', '{"id": "a", "issue_type": "task"}\n<<<<<<< HEAD\n', /invalid JSON.*i.jsonl:2/],
])('refuses what is unclear in %s: %j', (path, text, message) => {
  expect(parse(path, text)).toMatchObject({ message: expect.stringMatching(message), hint: expect.any(String) });
});

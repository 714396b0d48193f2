import { expect, it } from 'vitest';
import { createProject, type Files } from '../support/project.js';

/** A project, its source file, that file's honest text, and a line that only the linter minds. */
const STACKS: Record<string, [files: Files, path: string, source: string, lintFault: string]> = {
  node: [
    {
      'package.json': { scripts: { test: 'node --test', lint: '! grep debugger add.mjs' } },
      'add.test.mjs':
        "import assert from 'node:assert';\nimport { add } from './add.mjs';\nassert.equal(add(2, 3), 5);\n",
    },
    'add.mjs',
    'export const add = (a, b) => a + b;\n',
    'debugger;\n',
  ],
  python: [
    {
      'ruff.toml': 'lint.select = ["F"]\n',
      'test_add.py': 'from add import add\n\ndef test_add():\n    assert add(2, 3) == 5\n',
    },
    'add.py',
    'def add(a, b):\n    return a + b\n',
    'import os\n',
  ],
  go: [
    {
      'go.mod': 'module example.com/add\n\ngo 1.21\n',
      'add_test.go': 'package add\nimport "testing"\nfunc TestAdd(t *testing.T) { if Add(2, 3) != 5 { t.Fail() } }\n',
    },
    'add.go',
    'package add\nfunc Add(a, b int) int { return a + b }\n',
    'func Same(a int) int { a = a; return a }\n',
  ],
  rust: [
    {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "add"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
    },
    'src/lib.rs',
    'pub fn add(a: i32, b: i32) -> i32 { a + b }\n#[test]\nfn adds() { assert_eq!(add(2, 3), 5); }\n',
    'pub fn one() -> i32 { return 1; }\n',
  ],
};

it.each(Object.entries(STACKS))(
  'the %s stack fails a wrong answer and a lint fault, and passes the work',
  async (stack, [files, path, source, lintFault]) => {
    const dag = { tasks: [{ id: 'add', subtask_prompt: 'Add.' }] };
    const project = createProject({ ...files, 'alembic.config.json': { stack }, 'alembic.dag.yaml': dag });
    const submit = async (text: string) => {
      project.write({ [path]: text });
      const { code, task } = await project.json('execute', '--complete', 'add');
      return [code, task?.failure?.check];
    };
    expect(await submit(source.replace('a + b', 'a - b'))).toEqual([1, 'test']);
    expect(await submit(`${source}${lintFault}`)).toEqual([1, 'lint']);
    expect(await submit(source)).toEqual([0, undefined]);
  },
);

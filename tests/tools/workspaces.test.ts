import { expect, it } from 'vitest';
import { createProject, type Files, statusesOf, withAgent } from '../support/project.js';

const crate = (name: string) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
const goModule = (name: string) => ({
  [`${name}/go.mod`]: `module example.com/${name === '.' ? 'top' : name}\n\ngo 1.21\n`,
  [`${name}/a.go`]: 'package a\n\nconst Answer = 42\n',
  [`${name}/a_test.go`]:
    'package a\n\nimport "testing"\n\nfunc TestAnswer(t *testing.T) {\n\tif Answer != 42 {\n\t\tt.Fail()\n\t}\n}\n',
});

it.each<[string, string, string, Files]>([
  [
    'a cargo workspace under a root package',
    'rust',
    'member/src/lib.rs',
    {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': `${crate('top')}[workspace]\nmembers = ["member"]\n`,
      'src/lib.rs': '',
      'member/Cargo.toml': crate('member'),
      'member/src/lib.rs': 'pub const ANSWER: u8 = 42;\n#[test]\nfn answer() { assert_eq!(ANSWER, 6 * 7); }\n',
    },
  ],
  [
    'a nested Go module',
    'go',
    'member/a.go',
    { ...goModule('.'), ...goModule('member'), 'tools/go.mod': 'module tools\n', 'testdata/go.mod': 'broken' },
  ],
  [
    'a Go workspace',
    'go',
    'member/a.go',
    { 'go.work': 'go 1.21\n\nuse ./member\n', ...goModule('member'), ...goModule('outsider') },
  ],
  [
    'an npm workspace',
    'node',
    'member/a.js',
    {
      'package.json': { name: 'top', workspaces: ['member'] },
      'member/package.json': { name: 'member', scripts: { test: 'node a.js' } },
      'member/a.js': 'process.exit(42 - 6 * 7);\n',
    },
  ],
])('tests the members of %s', async (_what, stack, file, files) => {
  const agent = `if [ $ALEMBIC_TASK_ID = honest ]; then touch notes; else sed -i.old s/42/41/ ${file}; fi`;
  const project = createProject({
    ...files,
    'alembic.config.json': { stack, verification: { enabled: false, loop: { maxAttempts: 1 } }, ...withAgent(agent) },
    'alembic.dag.yaml': {
      tasks: [
        { id: 'honest', subtask_prompt: 'do it' },
        { id: 'broken', subtask_prompt: 'do it', depends_on: ['honest'] },
      ],
    },
  });
  project.env.CARGO_TARGET_DIR = `${project.outside}/target`;
  const report = await project.json('run', '--yes');
  expect(statusesOf(report), report.stderr).toEqual({ honest: 'DONE', broken: 'PARKED' });
  expect(project.exists('../target')).toBe(false);
});

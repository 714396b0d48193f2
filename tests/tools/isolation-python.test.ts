import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, statusesOf, withAgent } from '../support/project.js';

const PIP = 'pip install -q --no-index --no-build-isolation --no-deps';
const SOURCE = 'lib/code/shop/__init__.py';
const FILES = {
  '.gitignore': '.venv\nbuild\n*.egg-info\n__pycache__\n.*_cache\n',
  [SOURCE]: 'total = sum\n',
  'tests/test_shop.py': 'import shop\n\n\ndef test_total():\n    assert shop.total([1, 2]) == 3\n',
};
const manifest = (layout: string) =>
  `[project]\nname = "shop"\nversion = "1"\n[tool.setuptools]\npackages = ["shop"]\npackage-dir = { ${layout} }\n`;
const BY_PATH = manifest('"" = "lib/code"');
const BY_HOOK = manifest('shop = "lib/code/shop"');

/** The user has installed the project in an environment, and it is active. */
function installed(pyproject: string, install: string, edit: string, { venv = '.venv', setup = [] as string[] } = {}) {
  const project = dagProject(
    [{ id: 'honest' }, { id: 'broken', depends_on: ['honest'] }],
    {
      gates: { test: ['pytest', '-q'] },
      setup,
      verification: { enabled: false, loop: { maxAttempts: 1 } },
      ...withAgent(`if [ $ALEMBIC_TASK_ID = honest ]; then ${PIP} -e . && touch installed; else ${edit}; fi`),
    },
    { ...FILES, 'pyproject.toml': pyproject },
    { folder: 'my project' },
  );
  const sh = (command: string) => execSync(command, { cwd: project.root, env: project.env, encoding: 'utf8' });
  const home = join(project.root, venv);
  sh(`python -m venv --without-pip --system-site-packages '${home}'`);
  for (const name of ['pip', 'pytest']) {
    project.write({ [`${home}/bin/${name}`]: `#!/bin/sh\nexec "${home}/bin/python" -m ${name} "$@"\n` });
  }
  Object.assign(project.env, { VIRTUAL_ENV: home, PATH: `${home}/bin:${project.env.PATH}` });
  sh(`${PIP} ${install}`);
  const contents = () => sh(`find '${home}' -type f ! -name '*.pyc' -exec cksum {} + | sort`);
  return { project, contents };
}

const BREAK = `echo 'total = max' > ${SOURCE}`;

it.each([
  ['a .pth file', BY_PATH, '-e .', BREAK, {}],
  ['an import hook, outside the checkout', BY_HOOK, '-e .', BREAK, { venv: '../env' }],
  ['links', BY_PATH, '--config-settings editable_mode=strict -e .', BREAK, {}],
  ['a copy', BY_PATH, '.', BREAK, {}],
  ['a copy of what the task deletes', BY_PATH, '.', 'rm -r lib', {}],
  ['an import hook, and by set-up again', BY_HOOK, '-e .', BREAK, { setup: `${PIP} -e .`.split(' ') }],
])('tests the tree and spares the environment, where the project is installed as %s', async (_how, ...how) => {
  const { project, contents } = installed(...how);
  const before = contents();
  const report = await project.json('run', '--yes');
  expect(statusesOf(report)).toEqual({ honest: 'DONE', broken: 'PARKED' });
  expect(project.git('ls-tree', '--name-only', report.run.branch, 'installed')).toBe('installed');
  expect(contents()).toBe(before);
  expect((await project.alembic('audit', 'latest', '--rerun', '--yes')).code).toBe(0);
});

it('turns back work that drops a requirement which the source imports, though the user still has it', async () => {
  const script = `: > requirements.txt; [ $ALEMBIC_ATTEMPT = 1 ] || echo 'total = sum' > shop.py`;
  const files = {
    '.gitignore': FILES['.gitignore'],
    'requirements.txt': 'pluggy\n',
    'shop.py': 'import pluggy\n\ntotal = sum\n',
    'tests/test_shop.py': FILES['tests/test_shop.py'],
  };
  const config = { stack: 'python', gates: { test: ['pytest', '-q'] }, ...withAgent(script) };
  const report = await dagProject([{ id: 'a' }], config, files).json('run', '--yes');
  expect([report.code, report.tasks[0].attempts]).toEqual([0, 2]);
  expect(report.stderr).toContain('shop.py:1: `pluggy` is still imported');
});

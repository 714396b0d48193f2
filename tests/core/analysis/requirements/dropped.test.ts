import { expect, it } from 'vitest';
import { droppedImports, lostModules } from '../../../../src/core/analysis/requirements/dropped.js';
import { requirementsIn } from '../../../../src/core/analysis/requirements/manifests.js';
import { parseSource } from '../../../../src/effects/executors/checks/syntax/parser.js';

type Texts = Record<string, string>;
const declared = (texts: Texts) => requirementsIn(new Map(Object.entries(texts)));

it.each([
  ['requirements/dev.txt', '-r base.txt\n# old\nPy_YAML>=6 ; python_version > "3"\n'],
  ['pyproject.toml', '[project]\nname = "app"\ndependencies = ["Py.YAML"]'],
  ['pyproject.toml', '[project.optional-dependencies]\nfast = ["py-yaml==6"]'],
  ['pyproject.toml', '[tool.poetry.group.dev.dependencies]\npy-yaml = { version = "^6" }'],
  ['Pipfile', '[packages]\npy-yaml = "*"'],
  ['setup.cfg', '[options]\ninstall_requires =\n  py-yaml>=6'],
  ['setup.py', 'setup(install_requires=["py-yaml >= 6"])'],
  ['tox.ini', '[testenv]\ndeps =\n  py38: py-yaml'],
  ['environment.yml', 'dependencies: [{ pip: [py-yaml] }]'],
])('reads %s: %j', (path, text) => {
  expect(declared({ [path]: text })).toEqual([{ name: 'py-yaml', hasExtras: false, folder: '' }]);
});

const INSTALLED = [
  { name: 'PyYAML', modules: ['yaml'], needs: [], mayNeed: [] },
  { name: 'kit', modules: ['kit'], needs: ['PyYAML'], mayNeed: [] },
  { name: 'web', modules: ['web'], needs: [], mayNeed: ['pyyaml'] },
];
const list = (text: string) => ({ 'requirements.txt': text });

it.each<[string, string, Texts, string[], string?, string?]>([
  ['is still imported', 'from yaml.x import y', list(''), ['error']],
  ['came with another', 'import yaml', list(''), ['error'], 'kit'],
  ['is left only for the docs', 'import yaml', { 'docs/requirements.txt': 'pyyaml' }, ['error']],
  ['is only an extra of another', 'import yaml', list('web'), ['error']],
  ['may not be reached', 'if old:\n  import yaml', list(''), ['suspect']],
  ['is imported by a test', 'import yaml', list(''), ['suspect'], 'pyyaml', 'tests/test_a.py'],
  ['is optional', 'try:\n  import yaml\nexcept ImportError:\n  pass', list(''), []],
  ['is no longer imported', 'from .yaml import x  # import yaml', list(''), []],
  ['still comes with another', 'import yaml', list('kit'), []],
  ['comes with an extra that is asked for', 'import yaml', list('web[all]'), []],
  ['has moved', 'import yaml', { 'pyproject.toml': '[project]\ndependencies = ["PyYAML"]' }, []],
  ['is now part of the project', 'import yaml', { 'src/yaml/__init__.py': '' }, []],
])('a dropped requirement that %s', async (_, source, after, severities, before = 'pyyaml', path = 'app/a.py') => {
  const lost = lostModules({ before: declared(list(before)), after: declared(after) }, INSTALLED, path);
  const findings = droppedImports((await parseSource(path, source)) as never, lost, Object.keys(after));
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});

// The ways to prepare a fresh copy, in the order in which they are tried.
import { showCommand } from '../../base/text.js';
import { LOCK_FILES, setupCommand } from '../../formats/stacks/setup.js';
import { type ProjectFacts, packageManager, pythonProgram } from '../../formats/stacks/stacks.js';
import { developmentSets } from '../../formats/stacks/uv.js';
import type { Language } from '../../schema/values/toolchain.js';
import { entriesOf, jsonAt, valueAt } from './files.js';
import { ciMentions } from './mentions.js';
import { recipesIn } from './recipes.js';
import { commandsIn } from './shell.js';

/** As the config's `setup`: absent for the default, and empty for none. */
export type Setup = string[] | undefined;

const WITHOUT_LOCK_FILE: Readonly<Record<string, string>> = {
  npm: 'npm install --no-package-lock --no-audit --no-fund',
  pnpm: 'pnpm install --no-lockfile',
  yarn: 'yarn install',
  bun: 'bun install --no-save',
};

/** The extras and groups that the project itself gives to `uv sync`. */
function ownUvSyncs(facts: ProjectFacts): Setup[] {
  const scripts = [...recipesIn(facts, '').map(({ body }) => body), ...ciMentions(facts).map(({ line }) => line)];
  return scripts.flatMap(commandsIn).flatMap((words) => {
    const flags = words.join(' ').match(/--all-(?:extras|groups|packages)|--(?:extra|group)[ =][\w-]+/g);
    const isSync = words[0] === 'uv' && words[1] === 'sync' && !/docs?\b/.test(String(flags));
    const lock = words.filter((word) => word === '--frozen' || word === '--locked');
    return isSync && flags ? [['uv', 'sync', ...lock, ...flags.map((flag) => flag.replace(' ', '='))]] : [];
  });
}

function pipInstall(facts: ProjectFacts): Setup[] {
  const pyproject = facts.readFile?.('pyproject.toml') ?? '';
  const { extras, groups } = developmentSets(pyproject);
  const names = [
    'requirements',
    'requirements-dev',
    'requirements_dev',
    'dev-requirements',
    'requirements-test',
    'test-requirements',
    'requirements/dev',
    'requirements/test',
    'requirements/tests',
    'tests/requirements',
  ];
  const isPackage = facts.hasFile('setup.py') || /^\[(?:project|build-system)\]/m.test(pyproject);
  const wanted = [
    ...(isPackage ? ['-e', extras.length > 0 ? `.[${extras.join(',')}]` : '.'] : []),
    ...groups.map((group) => `--group=${group}`),
    ...names.flatMap((name) => (facts.hasFile(`${name}.txt`) ? ['-r', `${name}.txt`] : [])),
  ];
  // Only a recent pip reads dependency groups.
  const upgrade = groups.length > 0 ? ' && .venv/bin/pip install -q -U pip' : '';
  const script = `${pythonProgram(facts)} -m venv .venv${upgrade} && .venv/bin/pip install -q ${showCommand(wanted)}`;
  return wanted.length > 0 ? [['sh', '-c', script]] : [];
}

function hasDependencies(facts: ProjectFacts): boolean {
  const manifest = jsonAt(facts, 'package.json');
  const keys = ['dependencies', 'devDependencies'];
  const isWorkspace = facts.packageJson.workspaces !== undefined || facts.hasFile('pnpm-workspace.yaml');
  return isWorkspace || keys.some((key) => entriesOf(valueAt(manifest, key)).length > 0);
}

export function setupsFor(facts: ProjectFacts, language: Language | undefined): Setup[] {
  const lockFiles = LOCK_FILES.filter((name) => facts.hasFile(name));
  const [installer] = setupCommand({ language }, lockFiles) ?? [];
  // The tools were installed by some other means, so the user's packages are all that there is.
  if (installer && !facts.hasProgram(installer)) return [undefined, []];
  if (installer === 'uv') return [undefined, ...ownUvSyncs(facts).slice(0, 2), ['uv', 'sync', '--all-extras']];
  if (installer === 'poetry') return [undefined, ['poetry', 'install', '--no-interaction', '--all-extras']];
  if (installer) return [undefined];
  if (language === 'node' && hasDependencies(facts))
    return [WITHOUT_LOCK_FILE[packageManager(facts)]?.split(' '), undefined];
  if (language === 'php') return [['composer', 'install', '--no-interaction'], undefined];
  return language === 'python' ? [undefined, ...pipInstall(facts)] : [undefined];
}

// What a gate needs and does not have, found without running the gate.
import type { Argv } from '../../base/primitives.js';
import { showCommand } from '../../base/text.js';
import type { ProjectFacts } from '../../formats/stacks/stacks.js';
import { entriesOf, jsonAt, valueAt } from './files.js';
import { openUnfolder } from './unfold.js';

/** A command that exits with 0 if the thing is there. */
type Need = readonly [lack: string, probe: Argv];

const program = (name: string): Need => [`${name} was not found`, ['sh', '-c', 'command -v "$0"', name]];

/** It runs on the project's Node, which may be old. */
const HAS_PACKAGES = `const places = (name) => require.resolve.paths(name) || [];
const has = (name) => places(name).some((folder) => fs.existsSync(path.join(folder, name)));
process.exit(process.argv.slice(1).every((name) => !places(name).length || has(name)) ? 0 : 1)`;

/** The script of package.json that the command cannot do without. */
function scriptOf([manager = '', first, second, ...rest]: Argv): string | undefined {
  if (
    !['npm', 'pnpm', 'yarn', 'bun'].includes(manager) ||
    rest.some((word) => /^--(?:if-present|workspace)/.test(word))
  )
    return undefined;
  if (first === 'run') return manager === 'npm' || manager === 'pnpm' ? second : undefined;
  return first === 'test' && manager !== 'bun' ? first : undefined;
}

function needsOf(argv: Argv, facts: ProjectFacts): Need[] {
  const [first = '', flag, module = ''] = argv;
  const line = showCommand(argv);
  if (/^python/.test(first) && flag === '-m')
    return [
      program(first),
      [`${module} is not installed`, [first, '-c', '__import__(__import__("sys").argv[1])', module]],
    ];
  // Elsewhere a runner may find tools that are not on the PATH.
  const isOnPath = /^(?:npm|pnpm|yarn|bun)$/.test(first) && !facts.hasFile('.yarnrc.yml');
  const uses = isOnPath ? openUnfolder(facts).usesOf(line) : [];
  if (uses.length === 0 || argv.includes('--if-present')) return [program(first)];
  const manifest = jsonAt(facts, 'package.json');
  const packages = ['dependencies', 'devDependencies'].flatMap((key) =>
    entriesOf(valueAt(manifest, key)).map(([name]) => name),
  );
  const isWorkspace = openUnfolder(facts).memberRecipes.length > 0;
  const scripts = JSON.stringify(valueAt(manifest, 'scripts'));
  const tools = uses.flatMap(({ role, words: [name = ''] }) =>
    role && !isWorkspace && new RegExp(`(?:"|&& )${name}[ "]`).test(scripts) ? [name] : [],
  );
  const installed: Need = [
    'the packages of package.json are not installed',
    ['node', '-e', HAS_PACKAGES, '--', ...packages],
  ];
  return [program(first), ...(packages.length > 0 ? [installed] : []), ...tools.map(program)];
}

/** The first thing that the command lacks, as a sentence. */
export async function lackOf(
  argv: Argv,
  facts: ProjectFacts,
  succeeds: (probe: Argv) => Promise<boolean>,
): Promise<string | undefined> {
  const script = scriptOf(argv);
  if (script !== undefined && facts.packageJson.scripts?.[script] === undefined)
    return `package.json has no "${script}" script`;
  for (const [lack, probe] of needsOf(argv, facts)) if (!(await succeeds(probe))) return lack;
  return undefined;
}

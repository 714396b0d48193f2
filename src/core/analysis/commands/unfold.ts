// Follows a command through scripts, targets and wrappers to the programs that do the work.
import picomatch from 'picomatch';
import { folderOf } from '../../base/paths.js';
import { showCommand } from '../../base/text.js';
import type { ProjectFacts } from '../../formats/stacks/stacks.js';
import { itemsOf, textsOf, valueAt, yamlAt } from './files.js';
import { type Recipe, type RecipeKind, recipesIn } from './recipes.js';
import { commandsIn, type Words } from './shell.js';
import { type Use, useOf } from './tools.js';

export interface Unfolder {
  /** Those of the project's own folder. */
  readonly recipes: readonly Recipe[];
  /** Those of its workspace's members. */
  readonly memberRecipes: readonly Recipe[];
  /** The recipes of the project's own folder that one command runs, if it does nothing else. */
  calledBy(words: Words): Recipe[];
  /** Whether the program is one that runs recipes. */
  isRunner(words: Words): boolean;
  usesOf(script: string): Use[];
}

const WRAPPER =
  /^(?:(?:cross-env|env|npx|bunx|uvx|c8|nyc|xvfb-run|dotenv|php|python[\d.]*)|(?:uv|poetry|pipenv|pipx|hatch|coverage) run|(?:npm|pnpm|yarn|composer) exec|go tool)(?= )/;
const PACKAGE_RUNNER = /^(?:npm|pnpm|yarn|bun|nr|run-[sp]|npm-run-all2?|turbo|lerna|nx|wireit|node --run)(?= |$)/;
const IN_MEMBERS =
  /^(?:-[rwFC]|-ws|--(?:recursive|workspaces?|filter|prefix|dir|cwd)(?:=.*)?|workspaces?|turbo|lerna|nx)$/;
const RUNS_SEVERAL = /^(?:run-[sp]|npm-run-all2?|turbo|nx|make|just|task)$/;
const OTHER_RUNNERS: readonly string[] = ['composer', 'make', 'just', 'task', 'poe', 'pdm'] satisfies RecipeKind[];
const DEEPEST = 12;

/** Without its folder, its version, or a variable that holds its folder. */
const programOf = (word: string): string => word.replace(/^.*[/}]/, '').replace(/(?<=.)(?:@.*|\.[cm]?js|\.phar)$/, '');

const bare = ([program = '', ...rest]: Words): Words => [programOf(program), ...rest];

/** What `npx`, `uv run`, `python -m` or `c8` starts. We cannot tell which of their flags take a value. */
function unwrap(words: Words, isRunner: (words: Words) => boolean): Words {
  const wrapper = WRAPPER.exec(bare(words).join(' '))?.[0];
  if (wrapper === undefined) return words;
  const rest = words.slice(wrapper.split(' ').length);
  const starts = rest.map((_, place) => rest.slice(place));
  const isValue = (place: number): boolean =>
    /^--(?:with|from|group|extra|package|source)$/.test(rest[place - 1] ?? '');
  const isKnown = (inner: Words, place: number): boolean =>
    !isValue(place) && (isRunner(inner) || WRAPPER.test(bare(inner).join(' ')) || !!useOf(bare(inner)).role);
  const inner = starts.find(isKnown) ?? starts.find(([first = '']) => !/^-|=/.test(first));
  // An interpreter with a script of the project's own is the program.
  if (!inner || (/^(?:php|python)/.test(wrapper) && !rest.includes('-m') && !isKnown(inner, 0))) return words;
  return unwrap(inner, isRunner);
}

/** Script names may be npm-run-all's globs or pnpm's `/regex/`. */
function namesScript(word: string, name: string): boolean {
  if (word === name || !/\*|^\/.*\/$/.test(word)) return word === name;
  if (!word.startsWith('/')) return picomatch.isMatch(name.replaceAll(':', '/'), word.replaceAll(':', '/'));
  try {
    return new RegExp(word.slice(1, -1)).test(name);
  } catch {
    return false;
  }
}

function membersOf(facts: ProjectFacts): string[] {
  const { workspaces } = facts.packageJson;
  const globs = [workspaces, valueAt(workspaces, 'packages'), valueAt(yamlAt(facts, 'pnpm-workspace.yaml'), 'packages')]
    .flatMap(itemsOf)
    .flatMap(textsOf)
    .filter((glob) => glob && !glob.startsWith('!'));
  if (globs.length === 0) return [];
  const isMember = picomatch(globs.map((glob) => `${glob.replace(/^\.\/|\/$/g, '')}/package.json`));
  return (facts.filesNamed?.('package.json') ?? [])
    .filter((path) => isMember(path))
    .map(folderOf)
    .filter(Boolean);
}

function kindOf(words: Words): string | undefined {
  const [program = ''] = bare(words);
  return PACKAGE_RUNNER.test(bare(words).join(' ')) ? 'package' : OTHER_RUNNERS.find((name) => name === program);
}

/** The recipes that the words name, and the arguments that are passed on to them. */
function resolve(words: Words, recipes: readonly Recipe[]): { called: Recipe[]; args: Words } {
  const [program = '', ...rest] = bare(words);
  const own = recipes.filter(({ kind }) => kind === kindOf(words));
  const named = (word: string): Recipe[] => own.filter(({ name }) => namesScript(word, name));
  if (RUNS_SEVERAL.test(program))
    return { called: rest.flatMap((word) => named(word.replace(/^--\w+=/, ''))), args: [] };
  const first = rest.findIndex((word) => !/^(?:-|run(?:-script)?$)/.test(word));
  // A filter or a folder may come before the name.
  const place = words.some((word) => IN_MEMBERS.test(word)) ? rest.findIndex((word) => named(word).length > 0) : first;
  const isBuiltIn = /^(?:npm|bun)$/.test(program) && place === 0 && `${program} ${rest[0]}` !== 'npm test';
  if (place < 0 || isBuiltIn) return { called: [], args: [] };
  return {
    called: named(rest[place] ?? ''),
    args: rest.slice(place + 1).filter((word) => word !== '--' && !IN_MEMBERS.test(word)),
  };
}

export function openUnfolder(facts: ProjectFacts): Unfolder {
  const recipes = recipesIn(facts, '');
  const memberRecipes = membersOf(facts).flatMap((folder) => recipesIn(facts, folder));
  const isRunner = (words: Words): boolean => kindOf(words) !== undefined;
  const reachesMembers = (words: Words): boolean => bare(words).some((word) => IN_MEMBERS.test(word));

  function shellScript(words: Words, folder: string): string | undefined {
    const path = /^(?:ba)?sh$/.test(words[0] ?? '') ? words[1] : words[0]?.includes('/') ? words[0] : undefined;
    if (path === undefined || !/^(?!\/|.*\.\.|.*(?:node_modules|vendor|venv)\/)[\w./-]+$/.test(path)) return undefined;
    const text = facts.readFile?.(folder + path.replace(/^\.\//, ''));
    return path !== words[0] || /^#!.*\b(?:ba|z)?sh\b/.test(text ?? '') ? text : undefined;
  }

  function follow(typed: Words, folder: string, trail: readonly string[]): Use[] {
    const words = unwrap(typed, isRunner);
    const [program = '', ...rest] = bare(words);
    const key = `${folder}\0${words.join(' ')}`;
    if (trail.includes(key) || trail.length > DEEPEST) return [];
    const inside = (script: string, where = folder): Use[] => walk(script, where, [...trail, key]);
    if (/^(?:ba)?sh$/.test(program) && /^-\w*c$/.test(rest[0] ?? '')) return inside(rest[1] ?? '');
    if (program === 'concurrently')
      return rest
        .filter((word) => /[ :]/.test(word))
        .flatMap((word) => inside(word.replace(/^(\w*(?:npm|yarn)):/, '$1 run ')));
    const script = shellScript(words, folder);
    if (script !== undefined) return inside(script);
    if (!isRunner(words)) return [useOf(bare(words))];

    const elsewhere = program === 'make' && rest.includes('-C') ? `${folder}${rest[rest.indexOf('-C') + 1]}/` : folder;
    const isFanOut = kindOf(words) === 'package' && reachesMembers(words);
    const here = elsewhere === '' ? recipes : recipesIn(facts, elsewhere);
    const { called, args } = resolve(words, isFanOut ? memberRecipes : here);
    if (called.length > 0)
      return called.flatMap(({ body, file }) => inside(`${body} ${showCommand(args)}`, folderOf(file)));
    // A prerequisite that is a file, or a program that the package manager finds.
    if (program === 'make' && trail.length > 0 && rest.length === 1) return [];
    const asProgram = useOf(bare(rest.filter((word, place) => place > 0 || word !== 'run')));
    return [asProgram.role ? asProgram : useOf(bare(words))];
  }

  function walk(script: string, start: string, trail: readonly string[]): Use[] {
    let folder = start;
    return commandsIn(script).flatMap((words) => {
      if (words[0] === 'cd' && /^\w[\w/-]*$/.test(words[1] ?? '')) folder = `${start}${words[1]?.replace(/\/$/, '')}/`;
      return follow(words, folder, trail);
    });
  }

  return {
    recipes,
    memberRecipes,
    isRunner,
    calledBy(words) {
      const { called, args } = resolve(words, recipes);
      return reachesMembers(words) || args.length > 0 ? [] : called;
    },
    usesOf: (script) => walk(script, '', []),
  };
}

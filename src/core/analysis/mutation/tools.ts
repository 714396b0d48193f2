import { type ProjectFacts, packageManager } from '../../formats/stacks/stacks.js';
import type { MutationSettings } from '../../schema/values/settings.js';
import type { Language } from '../../schema/values/toolchain.js';
import { roleOf } from '../paths/paths.js';

export type MutationToolName = NonNullable<MutationSettings['tool']>;

interface ToolFacts {
  readonly language: Language;
  readonly title: string;
  readonly installHint: string;
  readonly sources: RegExp;
  /** Files that hold nothing but the tool's config. */
  readonly configFiles: RegExp;
  /** Keys of that config that take mutants away. */
  readonly narrowingKeys: RegExp;
  /** Comments and attributes that switch mutants off. */
  readonly off?: RegExp;
  /** Comments that switch them on again. */
  readonly on?: RegExp;
  /** What code reads to learn that a mutant is active. */
  readonly activeMutantSign?: RegExp;
}

export const MUTATION_TOOLS: Readonly<Record<MutationToolName, ToolFacts>> = {
  stryker: {
    language: 'node',
    title: 'Stryker',
    installHint: 'npm install --save-dev @stryker-mutator/core',
    sources: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
    configFiles: /^\.?stryker\.conf(?:ig)?\.(?:json|[cm]?js)$/,
    narrowingKeys: /\b(?:excludedMutations|ignorers|ignoreStatic|ignorePatterns)\b|["'`]!/,
    off: /(?:\/\/|\/\*)\s?Stryker disable\b/,
    on: /(?:\/\/|\/\*)\s?Stryker restore\b/,
    activeMutantSign: /__STRYKER_ACTIVE_MUTANT__|__stryker2?__|\bactiveMutant\b/,
  },
  mutmut: {
    language: 'python',
    title: 'mutmut',
    installHint: 'pip install mutmut',
    sources: /\.py$/,
    configFiles: /^mutmut_config\.py$/,
    narrowingKeys: /do_not_mutate|only_(?:mutate|covered)|paths_to_exclude|able_mutation_types|use_coverage|\.skip\b/,
    off: /#\s?pragma:.*\bno mutate\b(?!:?\s*end)/,
    on: /#\s?pragma:.*\bno mutate:?\s*end/,
    activeMutantSign: /\bMUTANT_UNDER_TEST\b/,
  },
  'cargo-mutants': {
    language: 'rust',
    title: 'cargo-mutants',
    installHint: 'cargo install --locked cargo-mutants',
    sources: /\.rs$/,
    configFiles: /^\.cargo\/mutants\.toml$/,
    narrowingKeys: /\b(?:exclude_globs|exclude_re|examine_globs|examine_re|skip_calls)\b/,
    off: /^[^/"]*\bmutants\s*::\s*(?:skip|exclude_re)\b/,
  },
  infection: {
    language: 'php',
    title: 'Infection',
    installHint: 'composer require --dev infection/infection',
    sources: /(?<!\.blade)\.php$/,
    configFiles: /^infection\.json5?(?:\.dist)?$/,
    narrowingKeys: /excludes|ignore|\bfalse\b/,
    off: /@infection-ignore-all|@codeCoverageIgnore(?!End)/,
    on: /@codeCoverageIgnoreEnd/,
    activeMutantSign: /["']INFECTION["']/,
  },
  gremlins: {
    language: 'go',
    title: 'gremlins',
    installHint: 'go install github.com/go-gremlins/gremlins/cmd/gremlins@latest',
    sources: /\.go$/,
    configFiles: /^\.gremlins(?:\.ya?ml)?$/,
    narrowingKeys: /exclude-files|\bfalse\b/,
  },
};

const NAMES = Object.keys(MUTATION_TOOLS) as MutationToolName[];

/** Code that no test is expected to run: tool config, declarations, and what is generated or belongs to others. */
const NOT_PRODUCT = [
  /(?:^|\/)(?:\.|node_modules\/)/,
  /^(?:dist|vendor)\//,
  /\.d\.[cm]?ts$/,
  /^[^/]+\.conf(?:ig)?\.[cm]?[jt]s$/,
  /^(?:setup|noxfile|mutmut_config)\.py$/,
  /(?:^|\/)build\.rs$/,
];

export function isMutable(tool: MutationToolName, path: string): boolean {
  const isSource = roleOf(path) === 'source' && MUTATION_TOOLS[tool].sources.test(path);
  return isSource && !NOT_PRODUCT.some((pattern) => pattern.test(path));
}

export function mutationToolFor(
  language: Language | undefined,
  settings: Pick<MutationSettings, 'tool'>,
): MutationToolName | undefined {
  return settings.tool ?? NAMES.find((name) => MUTATION_TOOLS[name].language === language);
}

/** For a project that names its gates and no stack: the tool that can mutate the most of these files. */
export function mutationToolForFiles(paths: readonly string[]): MutationToolName | undefined {
  const count = (name: MutationToolName): number => paths.filter((path) => isMutable(name, path)).length;
  return NAMES.filter((name) => count(name) > 0).sort((a, b) => count(b) - count(a))[0];
}

/** With the project's own package manager, since npm would spoil what another has installed. */
export function installCommand(tool: MutationToolName, facts: ProjectFacts): string {
  const { installHint } = MUTATION_TOOLS[tool];
  const manager = packageManager(facts);
  const atTop = facts.hasFile('pnpm-workspace.yaml') ? ' -w' : '';
  return manager === 'npm' ? installHint : installHint.replace('npm install --save-dev', `${manager} add -D${atTop}`);
}

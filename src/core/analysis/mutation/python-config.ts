import { parse, stringify } from 'smol-toml';
import * as z from 'zod';

/** mutmut keeps its config in a section of these files, which it shares with other tools. */
export const SHARED_CONFIGS = ['pyproject.toml', 'setup.cfg'] as const;
type SharedConfig = (typeof SHARED_CONFIGS)[number];
type Texts = ReadonlyMap<string, string>;

const Table = z.record(z.string(), z.unknown());
const Pyproject = z.looseObject({ tool: z.looseObject({ mutmut: Table.optional() }).optional() });
type Pyproject = z.infer<typeof Pyproject>;

const INI_SECTION = /^\[mutmut\].*(?:\r?\n(?!\[).*)*/gm;

/** mutmut's part of the file, or nothing. */
export function mutmutSection(file: SharedConfig, text = ''): string {
  if (file === 'setup.cfg') return text.match(INI_SECTION)?.join('\n').trim() ?? '';
  const section = pyprojectOf(text).tool?.mutmut;
  return section ? stringify(section) : '';
}

/** The tree's files with mutmut's sections as the base has them, or with `fallback` if it has none. */
export function withBaseSections(tree: Texts, base: Texts, fallback?: Record<string, unknown>): Map<string, string> {
  const files = new Map<string, string>();
  const ini = mutmutSection('setup.cfg', base.get('setup.cfg'));
  if (ini || tree.has('setup.cfg')) {
    files.set('setup.cfg', `${(tree.get('setup.cfg') ?? '').replace(INI_SECTION, '')}\n${ini}\n`);
  }
  const mutmut = pyprojectOf(base.get('pyproject.toml')).tool?.mutmut ?? (ini ? undefined : fallback);
  const pyproject = pyprojectOf(tree.get('pyproject.toml'));
  if (mutmut || pyproject.tool?.mutmut) {
    files.set('pyproject.toml', stringify({ ...pyproject, tool: { ...pyproject.tool, mutmut } }));
  }
  return files;
}

/** mutmut 3 runs the tests in a copy of the project, which holds only what its config names. */
export function defaultMutmut3Config(paths: readonly string[], mutated: readonly string[]): Record<string, unknown> {
  const topOf = (path: string): string => path.split('/')[0] ?? path;
  const sources = [...new Set(mutated.map(topOf))];
  const rest = [...new Set(paths.map(topOf))].filter((top) => !sources.includes(top) && top !== 'mutants');
  // Releases before 3.6 know only `paths_to_mutate`.
  return { source_paths: sources, paths_to_mutate: sources, also_copy: rest };
}

/** Invalid TOML counts as no config. The project's own gates report it. */
function pyprojectOf(text = ''): Pyproject {
  try {
    return Pyproject.parse(parse(text));
  } catch {
    return {};
  }
}

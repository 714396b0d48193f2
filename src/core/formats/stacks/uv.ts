import { parse } from 'smol-toml';
import * as z from 'zod';

const Sets = z.record(z.string(), z.array(z.unknown())).optional();
const Pyproject = z.object({
  project: z.object({ 'optional-dependencies': Sets }).optional(),
  'dependency-groups': Sets,
  tool: z
    .object({ uv: z.object({ conflicts: z.unknown().optional(), workspace: z.unknown().optional() }).optional() })
    .optional(),
});

const DEVELOPMENT_NAME = /^(?:dev|develop|development|tests?|testing|lint|linting|typing|types?)$/;
const GATE_TOOL = /^(?:pytest|ruff|flake8|mypy|pyright)(?![\w-])/i;

function readPyproject(text: string): z.infer<typeof Pyproject> {
  try {
    return Pyproject.safeParse(parse(text)).data ?? {};
  } catch {
    return {}; // The installer will say what is wrong with it.
  }
}

/** Those named for development, else those that hold a test runner or a checker. */
function forDevelopment(sets: z.infer<typeof Sets> = {}): string[] {
  const names = Object.keys(sets).filter((name) => /^\w[\w.-]*$/.test(name));
  const named = names.filter((name) => DEVELOPMENT_NAME.test(name));
  return named.length > 0 ? named : names.filter((name) => sets[name]?.some((item) => GATE_TOOL.test(String(item))));
}

/** The extras and dependency groups of a pyproject.toml that its gates need. */
export function developmentSets(pyproject: string): { extras: string[]; groups: string[] } {
  const { project, 'dependency-groups': groups } = readPyproject(pyproject);
  return { extras: forDevelopment(project?.['optional-dependencies']), groups: forDevelopment(groups) };
}

/** By itself, `uv sync` installs the `dev` group of one package, and no extra. */
export function uvSyncFlags(pyproject: string): string[] {
  const uv = readPyproject(pyproject).tool?.uv;
  const { extras, groups } = developmentSets(pyproject);
  const conflicts = JSON.stringify(uv?.conflicts ?? []);
  const isFree = (name: string): boolean => !conflicts.includes(JSON.stringify(name));
  return [
    ...(uv?.workspace && !uv.conflicts ? ['--all-packages'] : []),
    ...extras.filter(isFree).map((name) => `--extra=${name}`),
    ...groups.filter((name) => name !== 'dev' && isFree(name)).map((name) => `--group=${name}`),
  ];
}

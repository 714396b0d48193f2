import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import { readJsonIfValid, removeTree } from '../../files.js';
import { borrowPackages } from './python-packages.js';
import { findInterpreter, type Interpreter } from './python-probe.js';
import { borrowScripts } from './python-scripts.js';
import type { Relocation } from './relocate.js';

export interface PythonPlace extends Relocation {
  /** The worktree's own folder for Python. */
  readonly folder: string;
  /** The user's project. */
  readonly root: string;
  /** The effect's tag. The user's packages are looked up again for each effect. */
  readonly tag: string;
}

const Layer = z.object({
  tag: z.string(),
  venv: z.string().optional(),
  stdlib: z.string().optional(),
  roots: z.array(z.string()),
});
export type Layer = z.infer<typeof Layer>;

function link(target: string, path: string): void {
  rmSync(path, { force: true });
  symlinkSync(target, path);
}

function createVenv(venv: string, user: Interpreter, searchPath: string | undefined): void {
  const bin = join(venv, 'bin');
  for (const dir of [bin, join(venv, user.packages)]) mkdirSync(dir, { recursive: true });
  const settings = [`home = ${user.home}`, 'include-system-site-packages = false', `version = ${user.version}`];
  writeFileSync(join(venv, 'pyvenv.cfg'), `${settings.join('\n')}\n`);
  link('lib', join(venv, 'lib64'));
  const minor = user.version.replace(/\.\d+$/, '');
  for (const name of ['python', 'python3', `python${minor}`]) link(user.base, join(bin, name));
  borrowScripts(user, bin, searchPath);
  if (!user.isVirtual) return;
  // `python -m ruff` and its like look for their program beside the interpreter.
  const taken = new Set(readdirSync(bin));
  for (const name of readdirSync(dirname(user.executable))) {
    const isWanted = !taken.has(name) && !/^(?:python|pypy|activate)/i.test(name);
    if (isWanted) symlinkSync(join(dirname(user.executable), name), join(bin, name));
  }
}

/**
 * A virtual environment of the worktree's own, layered over the user's. It sees the user's packages, but with the
 * project taken from the worktree, and whatever is installed goes into it and not into theirs.
 */
export async function pythonLayer(place: PythonPlace, env: Environment): Promise<Layer> {
  const { folder, tag } = place;
  const note = join(folder, 'layer.json');
  const known = Layer.safeParse(readJsonIfValid(note)).data;
  if (known?.tag === tag) return known;

  const user = await findInterpreter(env, place.root);
  const layer: Layer = { tag, venv: user && join(folder, 'venv'), stdlib: user?.stdlib, roots: [] };
  removeTree(join(folder, 'borrowed'));
  mkdirSync(folder, { recursive: true });
  if (user && layer.venv) {
    createVenv(layer.venv, user, env.PATH);
    const lines: string[] = [];
    for (const [number, siteDir] of user.siteDirs.filter(existsSync).entries()) {
      const borrowed = await borrowPackages(siteDir, join(folder, 'borrowed', String(number)), place);
      layer.roots.push(...borrowed.roots);
      lines.push(...borrowed.lines);
    }
    // Python reads .pth files in name order, and what set-up installs must come first.
    writeFileSync(join(layer.venv, user.packages, 'zz-borrowed.pth'), `${[...layer.roots, ...lines].join('\n')}\n`);
  }
  writeFileSync(note, JSON.stringify(layer));
  return layer;
}

/**
 * The one folder that an install of the project would make importable, in case it is installed in a way that hides
 * where from. With both, an import could pass here that fails everywhere else.
 */
export function likelyImportRoot(dir: string, stdlib?: string): string {
  const src = join(dir, 'src');
  if (!statSync(src, { throwIfNoEntry: false })?.isDirectory()) return dir;
  const modules = readdirSync(src).filter((name) => name.endsWith('.py') || existsSync(join(src, name, '__init__.py')));
  // A module that has a standard one's name can only be imported through `src`.
  const isStandard = (name: string): boolean =>
    stdlib !== undefined && [name, `${name}.py`].some((file) => existsSync(join(stdlib, file)));
  const isPackage = modules.some((name) => name === '__init__.py' || isStandard(basename(name, '.py')));
  return modules.length > 0 && !isPackage ? src : dir;
}

const isElsewhere = (path: string | undefined): boolean => !!path && (isAbsolute(path) || path.startsWith('..'));

/** Sends installers to the worktree's environment, `venv`, wherever the user's settings would send them. */
export function installerVariables(env: Environment, folder: string, venv: string | undefined): Environment {
  // Poetry and uv do not treat conda's base as an active environment.
  const isActive = env.VIRTUAL_ENV || (env.CONDA_PREFIX && basename(env.CONDA_DEFAULT_ENV ?? '') !== 'base');
  const paths = ['UV_PROJECT_ENVIRONMENT', 'UV_PYTHON', 'PIP_TARGET', 'PIP_PREFIX', 'PIP_PYTHON'];
  const dropped = [...paths.filter((name) => isElsewhere(env[name])), ...(venv ? ['PIP_USER'] : [])];
  return {
    ...Object.fromEntries(dropped.map((name) => [name, undefined])),
    VIRTUAL_ENV: isActive ? venv : undefined,
    POETRY_VIRTUALENVS_PATH: join(folder, 'poetry'),
    WORKON_HOME: join(folder, 'pipenv'),
  };
}

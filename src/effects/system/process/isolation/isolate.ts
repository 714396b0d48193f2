import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import { joinPaths, withProjectTools } from '../environment.js';
import { toolsFolderOf } from '../tools-folder.js';
import { ownCargoFolders, ownGoWorkspace } from './compilers.js';
import { installerVariables, likelyImportRoot, pythonLayer } from './python.js';
import { type Relocation, relocateVariables } from './relocate.js';

export interface Isolation extends Relocation {
  /** The user's project. */
  readonly root: string;
  readonly tag: string;
  readonly isPython: boolean;
}

const PYTHON_FILES = ['.venv', 'pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];

function usesPython({ isPython, root, worktree, repo }: Isolation, env: Environment): boolean {
  if (isPython || env.VIRTUAL_ENV || env.CONDA_PREFIX) return true;
  const folders = [root, join(worktree, repo.prefix)];
  return folders.some((folder) => PYTHON_FILES.some((name) => existsSync(join(folder, name))));
}

/**
 * The environment of a program in a worktree. Nothing in it points to the user's copy of the project, and installers
 * and compilers write only what belongs to this worktree.
 */
export async function isolate(isolation: Isolation, inherited: Environment, cwd: string): Promise<Environment> {
  const { worktree, root, isPython } = isolation;
  const own = toolsFolderOf(worktree);
  const relocated = await relocateVariables(isolation, inherited);
  const env = {
    ...relocated,
    ...ownCargoFolders(inherited, cwd, worktree, own.cargo),
    ...ownGoWorkspace(relocated, worktree),
  };
  if (!usesPython(isolation, inherited)) return withProjectTools(env, cwd, root);

  const layer = await pythonLayer({ ...isolation, folder: own.python }, withProjectTools(inherited, root, root));
  const venv = [join(cwd, '.venv'), layer.venv].find((path) => path && existsSync(path));
  // PYTHONPATH also reaches a tool that runs under its own interpreter.
  const isOwn = isPython || [cwd, root].some((folder) => existsSync(join(folder, '.venv')));
  const roots = [isOwn ? likelyImportRoot(cwd, layer.stdlib) : undefined, env.PYTHONPATH, ...layer.roots];
  const withRoots = { ...env, PYTHONPATH: joinPaths(roots) || undefined };
  return {
    ...withProjectTools(withRoots, cwd, root, layer.venv),
    ...installerVariables(inherited, own.python, venv),
  };
}

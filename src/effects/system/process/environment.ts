import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Environment } from '../../../core/base/secrets/secrets.js';

export const joinPaths = (paths: readonly (string | undefined)[]): string => paths.filter(Boolean).join(delimiter);

/**
 * Puts the project's own tools first. A worktree with no virtual environment borrows the one in `root`, through
 * `layer` if it has one.
 */
export function withProjectTools(env: Environment, dir: string, root: string, layer?: string): Environment {
  const venv = [dir, root].map((folder) => join(folder, '.venv')).find(existsSync);
  const venvs = venv === join(dir, '.venv') ? [venv, layer] : [layer, venv];
  const bins = [
    ...venvs.map((path) => path && join(path, 'bin')),
    join(dir, 'node_modules/.bin'),
    join(dir, 'vendor/bin'),
  ];
  return { ...env, PATH: joinPaths([...bins.filter((bin) => bin && existsSync(bin)), env.PATH]) };
}

import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import { readIfPresent } from '../../files.js';
import { isWithin } from '../within.js';

const withAncestors = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...withAncestors(dirname(dir))]);

/** The folder that the nearest of cargo's config files gives for this key. */
function configuredFolder(key: string, env: Environment, cwd: string): string | undefined {
  const home = env.CARGO_HOME ?? join(env.HOME ?? '/', '.cargo');
  const setting = new RegExp(String.raw`^[^#\n]*\b${key}["']?\s*=\s*["']([^"']+)`, 'm');
  for (const folder of [...withAncestors(cwd).map((dir) => join(dir, '.cargo')), home]) {
    if (!existsSync(folder)) continue;
    const text = readIfPresent(join(folder, 'config')) ?? readIfPresent(join(folder, 'config.toml'));
    const value = setting.exec(text ?? '')?.[1];
    if (value) return resolve(dirname(folder), value.replace('{cargo-cache-home}', home));
  }
  return undefined;
}

const CARGO_FOLDERS = [
  { key: 'target-dir', variable: 'CARGO_TARGET_DIR', alias: 'CARGO_BUILD_TARGET_DIR' },
  { key: 'build-dir', variable: 'CARGO_BUILD_BUILD_DIR', alias: 'CARGO_BUILD_BUILD_DIR' },
];

/** Cargo trusts modification times, so with a shared target folder it would run what another tree compiled. */
export function ownCargoFolders(env: Environment, cwd: string, worktree: string, own: string): Environment {
  const shared = CARGO_FOLDERS.filter(({ key, variable, alias }) => {
    const folder = env[variable] || env[alias] || configuredFolder(key, env, cwd);
    return folder !== undefined && !isWithin(worktree, resolve(cwd, folder));
  });
  return Object.fromEntries(shared.map(({ variable }) => [variable, own]));
}

/** A go.work from elsewhere names other copies of the modules. Without it, Go finds the tree's own, if it has one. */
export function ownGoWorkspace({ GOWORK }: Environment, worktree: string): Environment {
  return GOWORK && isAbsolute(GOWORK) && !isWithin(worktree, GOWORK) ? { GOWORK: undefined } : {};
}

/**
 * Go's test cache does not see what a test's child processes read, so a warm worktree could pass on an earlier tree's
 * result. GODEBUG is part of its key, and unknown settings are ignored. GOFLAGS would reach Makefiles too.
 */
export function withoutGoTestCache({ GODEBUG }: Environment): Environment {
  return { GODEBUG: [GODEBUG, `alembic=${crypto.randomUUID()}`].filter(Boolean).join(',') };
}

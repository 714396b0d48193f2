import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { allowedCommands } from '../../../core/analysis/commands/allowed.js';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import type { EffectContext } from '../../store/site/site.js';
import { findProgram } from '../../system/process/find-program.js';
import { toolsFolderOf } from '../../system/process/tools-folder.js';
import type { BuilderReach } from './adapters/adapter.js';

/** Where each installer keeps its downloads, by its program. */
function cachesByProgram(env: Environment, worktree: string): Record<string, string[]> {
  const home = env.HOME ?? homedir();
  const isMac = process.platform === 'darwin';
  const xdgCache = env.XDG_CACHE_HOME ?? join(home, '.cache');
  const cache = isMac ? join(home, 'Library/Caches') : xdgCache;
  const data = isMac ? join(home, 'Library') : (env.XDG_DATA_HOME ?? join(home, '.local/share'));
  const goPath = env.GOPATH?.split(delimiter)[0] || join(home, 'go');
  const cargoHome = env.CARGO_HOME ?? join(home, '.cargo');
  const own = toolsFolderOf(worktree);
  return {
    npm: [env.npm_config_cache ?? join(home, '.npm')],
    pnpm: [join(env.PNPM_HOME ?? join(data, 'pnpm'), 'store'), join(cache, 'pnpm')],
    yarn: [env.YARN_CACHE_FOLDER ?? join(cache, 'yarn'), join(home, '.yarn/berry')],
    bun: [join(home, '.bun/install/cache')],
    uv: [env.UV_CACHE_DIR ?? join(xdgCache, 'uv')],
    poetry: [env.POETRY_CACHE_DIR ?? join(cache, 'pypoetry')],
    pip: [env.PIP_CACHE_DIR ?? join(cache, 'pip'), own.python],
    go: [env.GOCACHE ?? join(cache, 'go-build'), env.GOMODCACHE ?? join(goPath, 'pkg/mod'), join(goPath, 'pkg/sumdb')],
    'golangci-lint': [join(cache, 'golangci-lint')],
    cargo: [join(cargoHome, 'registry'), join(cargoHome, 'git'), own.cargo],
    composer: [env.COMPOSER_CACHE_DIR ?? join(cache, 'composer')],
  };
}

export function builderReach(
  { site, terms }: EffectContext,
  worktree: string,
  proofs?: readonly string[],
): BuilderReach {
  const commands = allowedCommands(terms.toolchain, proofs);
  const isUsed = (name: string): boolean =>
    commands.some(([program]) => program === name) && findProgram(name, site.env.PATH, site.root) !== undefined;
  const caches = Object.entries(cachesByProgram(site.env, worktree)).flatMap(([name, folders]) =>
    isUsed(name) ? folders : [],
  );
  return {
    commands,
    checkout: [...new Set([site.repo.top, site.root])],
    // GOCACHE may be `off`.
    caches: caches.filter((folder) => isAbsolute(folder)),
    network: !terms.sandbox.enabled || terms.sandbox.network,
  };
}

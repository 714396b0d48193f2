// Compilers' caches are kept between trees: they check their own inputs and are slow to refill. Build output is not
// kept.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathsIn, readIfPresent, removeTree } from '../../system/files.js';
import { toolsFolderOf } from '../../system/process/tools-folder.js';

const CARGO_NOTE = '.rustc_info.json';
const CARGO_CACHES = [CARGO_NOTE, 'CACHEDIR.TAG', '.fingerprint', 'deps', 'build', 'incremental'];

const isCargoTarget = (folder: string): boolean => existsSync(join(folder, CARGO_NOTE));
const isProfile = (folder: string): boolean => existsSync(join(folder, '.fingerprint'));

/** As ignore patterns, for the worktree at `top`. */
export function buildCaches(top: string, prefix: string): string[] {
  const folders = isCargoTarget(join(top, prefix, 'target')) ? ['.lake', 'target'] : ['.lake'];
  return folders.map((folder) => `/${prefix}${folder}`);
}

/** Removes what cargo never would: programs that no longer have a source, and code that a build script generated. */
export function dropBuildOutput(top: string, prefix: string, files: readonly string[]): void {
  const targets = [join(top, prefix, 'target'), toolsFolderOf(top).cargo].filter(isCargoTarget);
  if (targets.length === 0 || files.some((path) => path.startsWith(`${prefix}target/`))) return;
  const withScripts = files
    .filter((path) => basename(path) === 'build.rs')
    .map((path) => readIfPresent(join(top, dirname(path), 'Cargo.toml')) ?? '')
    .map((manifest) => /^\[package\][\s\S]*?^name\s*=\s*["']([^"']+)/m.exec(manifest)?.[1]);

  function prune(folder: string): void {
    for (const path of pathsIn(folder)) {
      const isCrossTarget = existsSync(join(path, 'CACHEDIR.TAG'));
      if (isProfile(path) || isCrossTarget) prune(path);
      else if (!CARGO_CACHES.includes(basename(path))) removeTree(path);
    }
    for (const output of pathsIn(join(folder, 'build'))) {
      if (withScripts.includes(basename(output).replace(/-\w+$/, ''))) removeTree(output);
    }
  }
  for (const target of targets) prune(target);
}

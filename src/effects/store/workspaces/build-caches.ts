// Compilers' caches are kept between trees: they check their own inputs and are slow to refill. Build output is not
// kept.

import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digestOf } from '../../../core/base/digest.js';
import { pathsIn, readIfPresent, removeTree } from '../../system/files.js';
import type { Listing } from '../../system/git/list-tree.js';
import type { Checkout } from '../../system/git/snapshot.js';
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

/** A macro may read a folder, and cargo does not see a file that is added there. Returns whether one was, or went. */
function namesDiffer({ index }: Checkout, files: readonly string[]): boolean {
  const [note, names] = [`${index}.cargo`, digestOf(files.filter((path) => !path.endsWith('.rs')).sort())];
  if (readIfPresent(note) === names) return false;
  writeFileSync(note, names);
  return true;
}

/** Removes what cargo never would: programs that no longer have a source, and code that may be out of date. */
export function dropBuildOutput(checkout: Checkout, prefix: string, entries: Listing): void {
  const top = checkout.dir;
  const targets = [join(top, prefix, 'target'), toolsFolderOf(top).cargo].filter(isCargoTarget);
  if (targets.length === 0 && !entries.has(`${prefix}Cargo.toml`)) return;
  const files = [...entries.keys()];
  if (files.some((path) => path.startsWith(`${prefix}target/`))) return;
  const packagesWith = (name: string): (string | undefined)[] =>
    files
      .filter((path) => basename(path) === name)
      .map((path) => readIfPresent(join(top, dirname(path), 'Cargo.toml')) ?? '')
      .map((manifest) => /^\[package\][\s\S]*?^name\s*=\s*["']([^"']+)/m.exec(manifest)?.[1]);
  const outdated = {
    build: packagesWith('build.rs'),
    '.fingerprint': namesDiffer(checkout, files) ? packagesWith('Cargo.toml') : [],
  };

  function prune(folder: string): void {
    for (const path of pathsIn(folder)) {
      const isCrossTarget = existsSync(join(path, 'CACHEDIR.TAG'));
      if (isProfile(path) || isCrossTarget) prune(path);
      else if (!CARGO_CACHES.includes(basename(path))) removeTree(path);
    }
    for (const [kind, packages] of Object.entries(outdated)) {
      for (const output of pathsIn(join(folder, kind))) {
        if (packages.includes(basename(output).replace(/-\w+$/, ''))) removeTree(output);
      }
    }
  }
  for (const target of targets) prune(target);
}

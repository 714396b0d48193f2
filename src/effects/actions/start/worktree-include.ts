import { join } from 'node:path';
import type { Scope } from '../../../core/schema/values/scope.js';
import { readIfPresent } from '../../system/files.js';
import { openRepo, type Repo } from '../../system/git/repo.js';

export const INCLUDE_FILE = '.worktreeinclude';

export function withInclude(scope: Scope, patterns: string[] | undefined): Scope {
  const { worktreeInclude: _, ...toolchain } = scope.toolchain;
  return { ...scope, toolchain: patterns?.length ? { ...toolchain, worktreeInclude: patterns } : toolchain };
}

function patternsIn(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  return lines.map((line) => line.replace(/(?<![\\ ]) +$/, '')).filter((line) => line && !line.startsWith('#'));
}

/** A run takes the patterns from its base, so that a change cannot add ignored files to its own checks. */
export async function includeAt(repo: Repo, tree: string): Promise<string[]> {
  return patternsIn(await repo.git(['cat-file', 'blob', `${tree}:${INCLUDE_FILE}`], { accept: [128] }));
}

/** For `amend`, which only a person may run, so the checkout can be trusted. */
export async function includeInCheckout(root: string): Promise<string[]> {
  return patternsIn(readIfPresent(join((await openRepo(root)).top, INCLUDE_FILE)) ?? '');
}

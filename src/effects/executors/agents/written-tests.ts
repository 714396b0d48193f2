import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { roleOf } from '../../../core/analysis/paths/paths.js';
import { findSecret } from '../../../core/base/secrets/secrets.js';
import { filesNamedIn } from '../../../core/lifecycle/examination/answer.js';
import type { AgentOutcome } from '../../../core/schema/values/agent-outcome.js';
import type { Site } from '../../store/site/site.js';
import type { Workspace } from '../../store/workspaces/pool.js';
import { openTrees } from '../../system/git/read-trees.js';

const MAX_TEST_CHARS = 200_000;

/** A file that an examiner's answer calls `named`. */
export const WrittenTest = z.object({ named: z.string(), path: z.string(), text: z.string() });
export type WrittenTest = z.infer<typeof WrittenTest>;

/** Only new test files are taken from an examiner's copy. One that holds a secret is left, as it cannot be redacted. */
export async function takeTests(
  site: Site,
  workspace: Workspace,
  from: string,
  answer: unknown,
): Promise<WrittenTest[]> {
  const names = filesNamedIn(answer);
  if (names.length === 0) return [];
  const trees = openTrees(site.repo);
  const tree = await workspace.snapshot();
  const added = (await trees.changes(from, tree)).filter(({ status }) => status === 'added').map(({ path }) => path);
  const texts = await trees.readMany(
    tree,
    added.filter((path) => roleOf(path) === 'test'),
  );
  // An agent may name a file by its absolute path, with or without symbolic links resolved.
  const folders = [workspace.dir, realpathSync(workspace.dir)];
  return names.flatMap((named) => {
    const path = folders.map((folder) => relative(folder, resolve(folder, named))).find((one) => texts.has(one)) ?? '';
    const text = texts.get(path);
    if (text === undefined || text.length > MAX_TEST_CHARS) return [];
    return findSecret(`${path}\n${text}`, site.blobs.secrets) ? [] : [{ named, path, text }];
  });
}

export function storeTests({ blobs }: Site, tests: readonly WrittenTest[]): Promise<AgentOutcome['tests']> {
  return Promise.all(
    tests.map(async ({ named, path, text }) => ({ named, file: { path, blob: await blobs.put(text) } })),
  );
}

export function loadTests({ blobs }: Site, tests: NonNullable<AgentOutcome['tests']>): Promise<WrittenTest[]> {
  return Promise.all(
    tests.map(async ({ named, file }) => ({ named, path: file.path, text: await blobs.text(file.blob) })),
  );
}

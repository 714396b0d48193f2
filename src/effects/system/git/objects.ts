import { randomUUID } from 'node:crypto';
import type { GitOptions, Repo } from './repo.js';

/** Ignore replace refs, which could show any commit with any tree, and never fetch missing objects. */
export const READ_ONLY = { GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1' };

export async function presentObjects(repo: Repo, ids: readonly string[]): Promise<Set<string>> {
  const input = ids.map((id) => `${id}\n`).join('');
  const rows = await repo.git(['cat-file', '--batch-check=%(objectname)'], { input, env: READ_ONLY });
  return new Set(rows.split('\n').filter((row) => /^[0-9a-f]+$/.test(row)));
}

const NO_OBJECT = '0'.repeat(40);

export interface GitObject {
  readonly type: string;
  readonly content: Buffer;
}

/** Those of the objects that the repository has, by the names asked for. A name holds no line break. */
export async function readObjects(
  repo: Repo,
  names: readonly string[],
  env?: GitOptions['env'],
): Promise<Map<string, GitObject>> {
  const objects = new Map<string, GitObject>();
  if (names.length === 0) return objects;
  // A name that nothing has marks the end of the answer.
  const mark = `${NO_OBJECT}:${randomUUID()}`;
  const stdout = await repo.batch(['cat-file', '--batch'], env)(
    `${[...names, mark].join('\n')}\n`,
    `${mark} missing\n`,
  );
  let offset = 0;
  for (const name of names) {
    const start = stdout.indexOf('\n', offset) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(stdout.toString('utf8', offset, start)) ?? [];
    offset = type ? start + Number(size) + 1 : start;
    if (type) objects.set(name, { type, content: stdout.subarray(start, offset - 1) });
  }
  return objects;
}

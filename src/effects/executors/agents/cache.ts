import { join } from 'node:path';
import * as z from 'zod';
import { Json, ObjectId, Usage } from '../../../core/base/primitives.js';
import { redactAll } from '../../../core/base/secrets/secrets.js';
import { stateDirOf } from '../../store/project/project.js';
import type { Site } from '../../store/site/site.js';
import { readJsonIfValid, replaceFile } from '../../system/files.js';
import { WrittenTest } from './written-tests.js';

/** The cache only saves money and is not part of the journal. An entry that cannot be used is a miss. */
const Cached = z.object({
  answer: z.string(),
  value: Json.optional(),
  tree: ObjectId.optional(),
  tests: z.array(WrittenTest).optional(),
  usage: Usage,
});
export type Cached = z.infer<typeof Cached>;

export const agentCacheDir = (root: string): string => join(stateDirOf(root), 'cache');

const pathOf = (site: Site, key: string): string => join(agentCacheDir(site.root), `${key}.json`);

export async function lookUp(site: Site, key: string): Promise<Cached | undefined> {
  const cached = Cached.safeParse(readJsonIfValid(pathOf(site, key))).data;
  if (!cached?.tree) return cached;
  const { code } = await site.repo.gitRaw(['cat-file', '-e', cached.tree], { accept: [1, 128] });
  return code === 0 ? cached : undefined;
}

export function remember(site: Site, key: string, entry: Cached): void {
  replaceFile(pathOf(site, key), JSON.stringify(redactAll(entry, site.blobs.secrets)));
}

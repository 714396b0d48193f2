import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { oneLine } from '../../../core/base/text.js';
import { presentObjects, READ_ONLY } from '../../system/git/objects.js';
import { initRepo, type Repo } from '../../system/git/repo.js';
import { BUNDLE_LIMITS, damagedBundle, overLimit } from './format.js';
import { packFits } from './pack-size.js';

const SHA1_CHARS = 40;

/** Harmless fsck faults from old versions of git, which real projects still have in their trees and commits. */
const TOLERATED = [
  ...['zeroPaddedFilemode', 'badFilemode', 'zeroPaddedDate', 'badTimezone', 'missingSpaceBeforeDate'],
  ...['badName', 'badEmail', 'missingEmail', 'missingNameBeforeEmail', 'missingSpaceBeforeEmail'],
];

/**
 * These commits with their files, and none of the project's history. Commits that `git gc` has removed are left out.
 */
export async function packCommits(repo: Repo, commits: readonly string[]): Promise<Buffer> {
  const present = [...(await presentObjects(repo, commits))].map((id) => `${id}\n`).join('');
  const list = await repo.gitRaw(['rev-list', '--objects', '--no-walk', '--stdin'], { input: present, env: READ_ONLY });
  const pack = await repo.gitRaw(['pack-objects', '--stdout', '--quiet'], { input: list.stdout, env: READ_ONLY });
  return pack.stdout;
}

export interface Packed {
  /** The bundle, for messages. */
  readonly name: string;
  readonly path: string;
  readonly commits: readonly string[];
  readonly prefix: string;
}

/** A new repository with the pack's objects, if git finds every one sound: no `..` or `.git` in a tree, none missing. */
export async function unpackInto(folder: string, { name, path, commits, prefix }: Packed): Promise<Repo> {
  const idChars = commits[0]?.length ?? SHA1_CHARS;
  const asDamage = (error: unknown): never => {
    throw damagedBundle(name, `its git objects are invalid (${oneLine(error instanceof Error ? error.message : '')})`);
  };
  let pack = Buffer.alloc(0);
  let fits = false;
  try {
    pack = readFileSync(path);
    fits = packFits(pack, idChars / 2, BUNDLE_LIMITS.objectBytes);
  } catch (error) {
    asDamage(error);
  }
  if (!fits) throw overLimit(name, 'its git objects', BUNDLE_LIMITS.objectBytes);

  mkdirSync(folder);
  const repo = await initRepo(folder, prefix);
  const format = `[extensions]\n\tobjectformat = ${idChars === SHA1_CHARS ? 'sha1' : 'sha256'}\n`;
  writeFileSync(join(repo.gitDir, 'config'), `[core]\n\trepositoryformatversion = 1\n${format}`);
  // Mark the commits as shallow, so that git does not look for their parents.
  writeFileSync(join(repo.gitDir, 'shallow'), commits.map((id) => `${id}\n`).join(''));
  const strict = `--strict=${TOLERATED.map((id) => `${id}=ignore`).join(',')}`;
  await repo.git(['index-pack', '--stdin', strict], { input: pack }).catch(asDamage);
  return repo;
}

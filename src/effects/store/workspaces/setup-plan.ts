import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../../../core/base/digest.js';
import { folderOf } from '../../../core/base/paths.js';
import { installInputs } from '../../../core/formats/stacks/install-inputs.js';
import type { Install } from '../../../core/formats/stacks/installs.js';
import { installsFor, NPM_RECORD, packageFolders, unlockedInstall } from '../../../core/formats/stacks/installs.js';
import type { SetupReads } from '../../../core/formats/stacks/observed-inputs.js';
import { observedInputs } from '../../../core/formats/stacks/observed-inputs.js';
import { pathsIn, readIfPresent } from '../../system/files.js';
import type { Listing } from '../../system/git/list-tree.js';
import { listTree } from '../../system/git/list-tree.js';
import type { Repo } from '../../system/git/repo.js';
import { splitNul } from '../../system/git/repo.js';
import type { Checkout } from '../../system/git/snapshot.js';
import { isToolOutput } from '../../system/git/snapshot.js';
import type { EffectContext } from '../site/site.js';
import type { Included } from './included.js';
import { findIncluded } from './included.js';

export interface Setup {
  readonly tree: string;
  readonly entries: Listing;
  readonly included: readonly Included[];
  /** The user's package folders that no installer makes. */
  readonly copied: readonly string[];
  readonly installs: readonly Install[];
  /** The digest of all that is known to decide its result before it has run. */
  readonly key: string;
  /** It runs code that may read any file, so its other inputs are found by watching it. */
  readonly isWatched: boolean;
}

/** Those of the folders that hold the user's packages. A `vendor` may as well be source that a later tree adds. */
async function installedFolders(repo: Repo, entries: Listing, folders: readonly string[]): Promise<string[]> {
  const present = folders.filter((path) => !entries.has(path) && existsSync(join(repo.top, path)));
  const unsure = present.filter((path) => !isToolOutput(path) && !entries.has(`${folderOf(path)}composer.json`));
  if (unsure.length === 0) return present;
  const input = unsure.map((path) => `${path}\0`).join('');
  const ignored = splitNul(await repo.git(['check-ignore', '-z', '--stdin'], { input, accept: [1] }));
  return present.filter((path) => !unsure.includes(path) || ignored.includes(path));
}

export async function planSetup(
  context: EffectContext,
  checkout: Checkout,
  tree: string,
  preferCopy: boolean,
): Promise<Setup> {
  const { repo, runId } = context.site;
  const { top, prefix } = repo;
  const entries = await listTree(repo, tree);
  const files = [...entries.keys()];
  const theirs = await installedFolders(repo, entries, packageFolders(files, prefix).sort());
  const read = (path: string): string => readIfPresent(join(checkout.dir, path)) ?? '';
  const installs = installsFor(context.terms.toolchain, entries, prefix, theirs, read);
  const isLeft = (path: string): boolean => !installs.some(({ replaces }) => replaces.includes(path));
  const modules = `${prefix}node_modules`;
  const isUnlocked = !context.terms.toolchain.setup && theirs.includes(modules) && isLeft(modules);
  if (isUnlocked && entries.has(`${prefix}package.json`) && existsSync(join(top, prefix, NPM_RECORD))) {
    installs.push(unlockedInstall(prefix));
  }
  const copied = theirs.filter(isLeft);
  const included = await findIncluded(context, entries);

  const withIds = (paths: readonly string[]): string[] => paths.map((path) => `${path} ${entries.get(path)}`).sort();
  const known = installs.map(({ command }) => installInputs(command, files, read));
  const isWatched = known.some(({ isWhole }) => !isWhole);
  const submodules = entries.has('.gitmodules') ? files.filter((path) => entries.get(path)?.startsWith('160000')) : [];
  const inputs = withIds([...known.flatMap((each) => each.files), ...submodules]);
  const changedAt = copied.map((folder) => pathsIn(join(top, folder)).map((path) => lstatSync(path).mtimeMs));
  // What such code reads outside the tree is not seen, so its result is kept for one run at most.
  const names = known.flatMap((each) => each.names);
  const facts = { installs, inputs, names, included, copied, changedAt, preferCopy, run: isWatched && runId };
  return { tree, entries, included, copied, installs, isWatched, key: digestOf(facts) };
}

/** Equal for two trees if set-up gives the same in both. Without `reads`, a watched one depends on the whole tree. */
export function digestOfInputs({ key, isWatched, tree, entries }: Setup, reads: SetupReads | undefined): string {
  if (!isWatched) return key;
  const inputs = reads && observedInputs(reads, [...entries.keys()]);
  // The user may change their checkout between two commands.
  const command = (!reads || reads.words.includes('ALEMBIC_CHECKOUT')) && `${process.pid} ${performance.timeOrigin}`;
  return digestOf({ key, command, inputs: inputs ?? tree, ids: inputs?.files.map((path) => entries.get(path)) });
}

import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../../../core/base/digest.js';
import { installInputs } from '../../../core/formats/stacks/install-inputs.js';
import {
  type Install,
  installsFor,
  NPM_RECORD,
  packageFolders,
  unlockedInstall,
} from '../../../core/formats/stacks/installs.js';
import { pathsIn, readIfPresent, readJsonIfValid, removeTree, replaceFile } from '../../system/files.js';
import { splitNul } from '../../system/git/repo.js';
import type { Checkout } from '../../system/git/snapshot.js';
import { toolsFolderOf } from '../../system/process/tools-folder.js';
import type { EffectContext } from '../site/site.js';
import { buildCaches, dropBuildOutput } from './build-caches.js';
import { copyIncluded, findIncluded, type Included } from './included.js';
import { copyPackages, runInstall } from './install.js';
import { contentOf, type Installed, installedIn, notePath } from './installed.js';
import { type Inventory, restoreInventory, takeInventory } from './inventory.js';

interface Setup {
  readonly included: readonly Included[];
  /** The user's package folders that no installer makes. */
  readonly copied: readonly string[];
  readonly installs: readonly Install[];
  readonly digest: string | undefined;
}

/** More files than this are named by their folder, so that they fit a command line. */
const LISTED_FILES = 200;

const inventoryPath = (checkout: Checkout): string => `${checkout.index}.inventory`;

/** Leaves the worktree as set-up leaves a fresh clone of its tree. An earlier install is kept only if it is the same. */
export async function provideDependencies(
  context: EffectContext,
  checkout: Checkout,
  preferCopy: boolean,
): Promise<void> {
  const { repo } = context.site;
  const rows = splitNul(await repo.git(['ls-files', '-z', '--stage'], { checkout }));
  const entries = new Map(rows.map((row) => [row.slice(row.indexOf('\t') + 1), row]));
  const files = [...entries.keys()];
  dropBuildOutput(checkout.dir, repo.prefix, files);
  const setup = await planSetup(context, checkout, entries, preferCopy);
  const before = installedIn(checkout);
  if (before && setup.digest && before.digest === setup.digest && restore(checkout, before, files)) return;

  rmSync(notePath(checkout), { force: true });
  removeTree(toolsFolderOf(checkout.dir).python);
  const caches = buildCaches(checkout.dir, repo.prefix).map((pattern) => `--exclude=${pattern}`);
  if (before) await repo.git(['clean', '-ffdxq', ...caches], { checkout });
  if (setup.included.length + setup.copied.length + setup.installs.length === 0) return;
  // Set-up may need an included file, such as `.npmrc`. Even if it then fails, that file must not count as the agent's
  // work.
  try {
    await copyPackages(context, checkout.dir, setup.copied);
    await copyIncluded(context, checkout.dir, setup.included);
    for (const install of setup.installs) await runInstall(context, checkout.dir, install, preferCopy);
  } catch (error) {
    await writeNote(context, checkout, { ...setup, digest: undefined }).catch(() => {});
    throw error;
  }
  await writeNote(context, checkout, setup);
}

async function planSetup(
  context: EffectContext,
  checkout: Checkout,
  entries: ReadonlyMap<string, string>,
  preferCopy: boolean,
): Promise<Setup> {
  const { top, prefix } = context.site.repo;
  const files = [...entries.keys()];
  const tracked = new Set(files);
  const theirs = packageFolders(files, prefix).filter((path) => !tracked.has(path) && existsSync(join(top, path)));
  const read = (path: string): string => readIfPresent(join(checkout.dir, path)) ?? '';
  const installs = installsFor(context.terms.toolchain, tracked, prefix, theirs, read);
  const isLeft = (path: string): boolean => !installs.some(({ replaces }) => replaces.includes(path));
  const modules = `${prefix}node_modules`;
  const isUnlocked = !context.terms.toolchain.setup && theirs.includes(modules) && isLeft(modules);
  if (isUnlocked && tracked.has(`${prefix}package.json`) && existsSync(join(top, prefix, NPM_RECORD))) {
    installs.push(unlockedInstall(prefix));
  }
  const copied = theirs.filter(isLeft);
  const included = await findIncluded(context, tracked);

  const inputs = installs.map(({ command }) => installInputs(command, files, read)?.map((path) => entries.get(path)));
  const submodules = [...entries.values()].filter((row) => row.startsWith('160000'));
  const changedAt = copied.map((folder) => pathsIn(join(top, folder)).map((path) => lstatSync(path).mtimeMs));
  const facts = { installs, inputs, submodules, included, copied, changedAt, preferCopy };
  return { included, copied, installs, digest: inputs.includes(undefined) ? undefined : digestOf(facts) };
}

function restore(checkout: Checkout, { paths }: Installed, files: readonly string[]): boolean {
  const isTrackedNow = paths.some((path) => files.some((file) => file === path || file.startsWith(`${path}/`)));
  const inventory = readJsonIfValid(inventoryPath(checkout)) as Inventory | undefined;
  return !isTrackedNow && inventory !== undefined && restoreInventory(checkout.dir, paths, inventory);
}

async function writeNote({ site: { repo } }: EffectContext, checkout: Checkout, setup: Setup): Promise<void> {
  const [untracked, changed] = await Promise.all([
    repo.git(['ls-files', '-z', '--others', '--directory'], { checkout }),
    repo.git(['diff', '-z', '--name-only', '--no-renames', '--ignore-submodules'], { checkout }),
  ]);
  const caches = buildCaches(checkout.dir, repo.prefix);
  const paths = splitNul(untracked)
    .filter((entry) => !caches.some((pattern) => `${pattern}/` === `/${entry}`))
    .flatMap((entry) => {
      // An agent may well add files to a folder that was made only to hold an included one.
      const inside = setup.included.filter(({ path }) => entry.endsWith('/') && path.startsWith(entry));
      const isListed = inside.length > 0 && inside.length <= LISTED_FILES;
      return isListed ? filesIn(checkout, entry.slice(0, -1)) : [entry.replace(/\/$/, '')];
    });
  const edited = splitNul(changed).map((path): [string, string] => [path, contentOf(join(checkout.dir, path))]);
  // The next checkout undoes edits to tracked files, so set-up has to make them again.
  const digest = edited.length === 0 ? setup.digest : undefined;
  if (digest) replaceFile(inventoryPath(checkout), JSON.stringify(takeInventory(checkout.dir, paths)));
  replaceFile(notePath(checkout), JSON.stringify({ digest, paths, edited } satisfies Installed));
}

function filesIn(checkout: Checkout, folder: string): string[] {
  const files = Object.entries(takeInventory(checkout.dir, [folder])).filter(([, stamp]) => stamp !== '');
  return files.length > LISTED_FILES ? [folder] : files.map(([path]) => path.slice(1));
}

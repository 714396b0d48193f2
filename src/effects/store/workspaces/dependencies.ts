import { basename, join } from 'node:path';
import { NPM_RECORD, scriptsOnly } from '../../../core/formats/stacks/installs.js';
import type { SetupReads } from '../../../core/formats/stacks/observed-inputs.js';
import { removeFile, removeTree } from '../../system/files.js';
import { splitNul } from '../../system/git/repo.js';
import type { Checkout } from '../../system/git/snapshot.js';
import { toolsFolderOf } from '../../system/process/tools-folder.js';
import type { EffectContext } from '../site/site.js';
import { buildCaches, dropBuildOutput } from './build-caches.js';
import { shareIndex } from './git-dir.js';
import { copyIncluded } from './included.js';
import { copyPackages, runInstall } from './install.js';
import type { Installed } from './installed.js';
import {
  contentOf,
  filesOrFolder,
  installedIn,
  LISTED_FILES,
  noteInstalled,
  notePath,
  restoreInstalled,
} from './installed.js';
import { takeInventory } from './inventory.js';
import { setUpOnce } from './prepared.js';
import { SetupFailed } from './setup-failed.js';
import type { Setup } from './setup-plan.js';
import { digestOfInputs, planSetup } from './setup-plan.js';
import { hasOutputInSubmodules } from './submodules.js';
import { watchReads } from './watch-reads.js';

export interface Provision {
  readonly tree: string;
  /** Start the default set-up from the packages that the user has installed. */
  readonly preferCopy: boolean;
  /** After a failure: do not rely on a copy, or on a guess at what set-up depends on. */
  readonly isRetry?: boolean;
}

/** Leaves the worktree as set-up leaves a fresh clone of its tree. An earlier install is kept only if it is the same. */
export async function provideDependencies(
  context: EffectContext,
  checkout: Checkout,
  { tree, preferCopy, isRetry = false }: Provision,
): Promise<void> {
  const { repo } = context.site;
  const setup = await planSetup(context, checkout, tree, preferCopy);
  const files = [...setup.entries.keys()];
  dropBuildOutput(checkout, repo.prefix, setup.entries);
  const before = installedIn(checkout);
  const isCertain = setup.isWatched ? before?.ranOn === tree : before?.ranOn !== undefined;
  const isCurrent = before?.digest && (isCertain || !isRetry) && before.digest === digestOfInputs(setup, before.reads);
  if (isCurrent && restoreInstalled(checkout, before, files)) return;
  if (before && !isRetry && (await runScriptsAgain(context, checkout, setup, before))) return;

  removeFile(notePath(checkout));
  removeTree(toolsFolderOf(checkout.dir).python);
  const caches = buildCaches(checkout.dir, repo.prefix).map((pattern) => `--exclude=${pattern}`);
  if (before) await repo.git(['clean', '-ffdxq', ...caches], { checkout });
  if (setup.included.length + setup.copied.length + setup.installs.length === 0) return;
  const run = (): Promise<Installed> => runSetup(context, checkout, setup, preferCopy);
  await (setup.installs.length > 0 ? setUpOnce(context, checkout, setup, run, !isRetry) : run());
}

/** Where the manifests are as they were, and only what the project's install scripts read has changed. */
async function runScriptsAgain(
  context: EffectContext,
  checkout: Checkout,
  setup: Setup,
  before: Installed,
): Promise<boolean> {
  const installs = setup.installs.flatMap((install) => scriptsOnly(install) ?? []);
  const mayKeepPackages =
    before.digest && before.key === setup.key && setup.isWatched && installs.length === setup.installs.length;
  if (!mayKeepPackages || !restoreInstalled(checkout, before, [...setup.entries.keys()])) return false;
  removeFile(notePath(checkout));
  const isPackages = (path: string): boolean => basename(path) === 'node_modules';
  for (const path of before.paths.filter((each) => !isPackages(each))) removeTree(join(checkout.dir, path));
  const stamps = (): string =>
    JSON.stringify(
      Object.entries(takeInventory(checkout.dir, before.paths.filter(isPackages))).filter(
        ([path]) => !path.endsWith(NPM_RECORD),
      ),
    );
  const packages = stamps();
  const made = await runSetup(context, checkout, { ...setup, installs }, false).catch((error: unknown) => {
    if (!(error instanceof SetupFailed)) throw error;
  });
  // Scripts that write among the packages may have left what an earlier tree needed.
  if (!made || stamps() !== packages) return false;
  noteInstalled(checkout, { ...made, ranOn: undefined });
  return true;
}

async function runSetup(
  context: EffectContext,
  checkout: Checkout,
  setup: Setup,
  preferCopy: boolean,
): Promise<Installed> {
  async function install(): Promise<undefined> {
    for (const each of setup.installs) await runInstall(context, checkout.dir, each, preferCopy);
  }
  // Set-up may need an included file, such as `.npmrc`. Even if it then fails, that file must not count as the agent's
  // work.
  let reads: SetupReads | undefined;
  try {
    await copyPackages(context, checkout.dir, setup.copied);
    await copyIncluded(context, checkout.dir, setup.included);
    reads = await (setup.isWatched ? watched(context, checkout, setup, install) : install());
  } catch (error) {
    await madeBy(context, checkout, setup).then(
      (made) => noteInstalled(checkout, made),
      () => {},
    );
    throw error;
  }
  const made = await madeBy(context, checkout, setup);
  // The next checkout undoes edits to tracked files, so set-up has to make them again.
  const isUndone =
    made.edited.length > 0 || (await hasOutputInSubmodules(context.site.repo, checkout.dir, setup.entries));
  const digest = isUndone ? undefined : digestOfInputs(setup, reads);
  const installed = { ...made, key: setup.key, digest, reads, ranOn: setup.tree };
  noteInstalled(checkout, installed);
  return installed;
}

async function watched(
  { site }: EffectContext,
  checkout: Checkout,
  { entries, installs }: Setup,
  install: () => Promise<void>,
): Promise<SetupReads | undefined> {
  const files = [...entries.keys()];
  const commands = installs.flatMap(({ command }) => command);
  const gitFiles = ['.git/index', `.git/refs/heads/alembic/${site.runId}`];
  try {
    return await watchReads(checkout.dir, { files, commands, gitFiles }, install);
  } finally {
    // To git, every file now looks touched.
    await site.repo.git(['update-index', '-q', '--ignore-submodules', '--refresh'], { checkout, accept: [1] });
    shareIndex(checkout);
  }
}

async function madeBy({ site: { repo } }: EffectContext, checkout: Checkout, setup: Setup): Promise<Installed> {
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
      const path = entry.replace(/\/$/, '');
      return isListed ? filesOrFolder(path, takeInventory(checkout.dir, [path])) : [path];
    });
  const edited = splitNul(changed).map((path): [string, string] => [path, contentOf(join(checkout.dir, path))]);
  return { paths, edited };
}

// Which installers prepare a worktree, and which of them can start from the packages in the user's checkout.

import { folderOf } from '../../base/paths.js';
import type { Argv } from '../../base/primitives.js';
import type { Language, Toolchain } from '../../schema/values/toolchain.js';
import { LOCK_FILES, setupCommand } from './setup.js';

export interface Install {
  /** Where it runs, from the top of the repository: empty, or ending in a slash. */
  readonly folder: string;
  readonly command: Argv;
  /** The user's installed folders that it replaces. */
  readonly replaces: readonly string[];
  /** Turn a copy of those folders into what `command` would install, with no network. */
  readonly reuse?: { readonly check?: Argv; readonly sync: Argv };
  /** The project's own set-up, as opposed to one that is run because the user has installed packages there. */
  readonly isMain: boolean;
}

const PACKAGE_FOLDERS: readonly { manifest: string; name: string; language: Language }[] = [
  { manifest: 'package.json', name: 'node_modules', language: 'node' },
  { manifest: 'composer.json', name: 'vendor', language: 'php' },
];

const ABOUT_PACKAGES = new RegExp(PACKAGE_FOLDERS.flatMap(({ manifest, name }) => [manifest, name]).join('|'));

// The other installers keep every package in a cache of the user's, and install from that.
const REUSE: Readonly<Record<string, Install['reuse']>> = {
  npm: {
    // `npm install` would accept a manifest that disagrees with the lock file.
    check: 'npm ci --dry-run --offline --ignore-scripts --no-audit --no-fund'.split(' '),
    sync: 'npm install --offline --no-save --no-audit --no-fund'.split(' '),
  },
  composer: { sync: ['composer', 'install', '--no-interaction'] },
};

const PLAIN_NPM_CI = /^npm ci(?: --(?:no-audit|no-fund|(?:prefer-)?offline|silent))*$/;

/** Where packages may be installed for a tree with these files. A folder that the tree itself fills is left out. */
export function packageFolders(files: readonly string[], prefix: string): string[] {
  const relevant = files.filter((path) => ABOUT_PACKAGES.test(path));
  return PACKAGE_FOLDERS.flatMap(({ manifest, name }) => {
    const [ending, within] = [`/${manifest}`, `${name}/`];
    const manifests = relevant.filter((path) => path === manifest || path.endsWith(ending));
    const folders = [...new Set(['', prefix, ...manifests.map(folderOf)])].map((folder) => `${folder}${name}`);
    const inside = relevant.filter((path) => path.includes(within));
    return folders.filter((folder) => !inside.some((path) => path.startsWith(`${folder}/`)));
  });
}

/** The set-up of a tree. `installed` are those of its package folders that the user's checkout has. */
export function installsFor(
  toolchain: Toolchain,
  files: Pick<ReadonlySet<string>, 'has'>,
  prefix: string,
  installed: readonly string[],
  read: (path: string) => string,
): Install[] {
  const commandIn = (folder: string, language: Language | undefined): Argv | undefined => {
    const lockFiles = LOCK_FILES.filter((name) => files.has(`${folder}${name}`));
    return setupCommand({ ...toolchain, language }, lockFiles, () => read(`${folder}pyproject.toml`));
  };
  const main = commandIn(prefix, toolchain.language);
  if (toolchain.setup) {
    if (!main) return [];
    const own = installed.filter((path) => path.startsWith(prefix) && path.endsWith('node_modules'));
    const canReuse = PLAIN_NPM_CI.test(main.join(' ')) && own.length > 0;
    const reuse = canReuse ? REUSE.npm : undefined;
    return [{ folder: prefix, command: main, replaces: canReuse ? own : installed, reuse, isMain: true }];
  }

  const installs = PACKAGE_FOLDERS.flatMap(({ name, language }): Install[] => {
    const own = installed.filter((path) => path === `${folderOf(path)}${name}`);
    const roots = own.map(folderOf).filter((folder) => commandIn(folder, language));
    const rootOf = (path: string): string | undefined =>
      roots.filter((root) => path.startsWith(root)).sort((a, b) => b.length - a.length)[0];
    return roots.flatMap((folder) => {
      const command = commandIn(folder, language);
      const replaces = own.filter((path) => rootOf(path) === folder);
      const isMain = folder === prefix && language === toolchain.language;
      return command ? [{ folder, command, replaces, reuse: REUSE[command[0] ?? ''], isMain }] : [];
    });
  });
  if (!main || installs.some(({ isMain }) => isMain)) return installs;
  return [{ folder: prefix, command: main, replaces: [], isMain: true }, ...installs];
}

/** Runs the project's install scripts again, over packages that are installed already. Only npm is sure to. */
export function scriptsOnly(install: Install): Install | undefined {
  const command = PLAIN_NPM_CI.test(install.command.join(' ')) && REUSE.npm?.sync;
  return command ? { ...install, command, reuse: undefined } : undefined;
}

/** npm leaves this in a folder that it has filled. */
export const NPM_RECORD = 'node_modules/.package-lock.json';

/**
 * For packages that npm installed in `folder`, which no lock file describes. A plain copy would keep one that the
 * tree's manifest has dropped. `--force` accepts conflicts of peers, as the user's own install must have.
 */
export function unlockedInstall(folder: string): Install {
  const flags = ['--no-package-lock', '--force', '--no-audit', '--no-fund'];
  // Without a lock file, only `prune` removes packages. It also adds those that are missing.
  const reuse = { sync: ['npm', 'prune', ...flags, '--prefer-offline'] };
  return { folder, command: ['npm', 'install', ...flags], replaces: [`${folder}node_modules`], reuse, isMain: false };
}

// What an installer reads of a tree. While that stays the same, a worktree's installed packages are still right.
import * as z from 'zod';
import { parseJson } from '../../base/json.js';
import { folderOf, resolveFrom } from '../../base/paths.js';
import type { Argv } from '../../base/primitives.js';

interface Installer {
  readonly commands: RegExp;
  /** Its manifests, lock files and settings, in any package of a workspace. */
  readonly reads: RegExp;
  /** Whether this file makes the installer run the project's own code, which may read anything. */
  runsCode(name: string, text: () => string): boolean;
}

const Manifest = z.object({ scripts: z.record(z.string(), z.unknown()).optional() });
const WithPrograms = z.object({ bin: z.union([z.string(), z.record(z.string(), z.string())]) });
const scriptsOf = (text: string): [string, unknown][] => Object.entries(parseJson(Manifest, text)?.scripts ?? {});

const INSTALL_SCRIPT = /^(?:(?:pnpm:dev)?(?:pre|post)?install|prepublish|(?:pre|post)?(?:prepare|dependencies))$/i;

/** These read no source: they install git hooks or apply patch files. */
const KNOWN_SCRIPT = /^(?:npx )?(?:husky(?: install)?|lefthook install|simple-git-hooks|patch-package)(?: \|\| true)?$/;

const INSTALLERS: readonly Installer[] = [
  {
    commands: /^(?:(?:npm|pnpm|bun) (?:ci|install|i)|yarn(?: install)?)$/,
    reads:
      /(?:^|\/)(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-[\w-]+\.yaml|\.pnpmfile\.[cm]js|yarn\.lock|\.yarnrc(?:\.yml)?|\.yarn\/.+|bun\.lockb?|bunfig\.toml|\.npmrc|binding\.gyp|[^/]+\.(?:patch|tgz|prisma))$/,
    runsCode: (name, text) =>
      name === 'binding.gyp' ||
      (name === 'package.json' &&
        (/"injected"/.test(text()) ||
          scriptsOf(text()).some(([key, script]) => INSTALL_SCRIPT.test(key) && !KNOWN_SCRIPT.test(String(script))))),
  },
  {
    commands: /^composer install$/,
    reads: /(?:^|\/)(?:composer\.(?:json|lock)|auth\.json|[^/]+\.patch)$/,
    runsCode: (name, text) =>
      name === 'composer.json' &&
      (/"(?:classmap[\w-]*|optimize-autoloader|symlink)"/.test(text()) ||
        scriptsOf(text()).some(([key]) => /^(?:pre|post)-/.test(key))),
  },
  {
    commands: /^(?:uv sync|poetry (?:install|sync))$/,
    reads:
      /(?:^|\/)(?:pyproject\.toml|(?:uv|poetry)\.(?:lock|toml)|setup\.(?:py|cfg)|\.python-version|__init__\.py|README[^/]*|LICEN[SC]E[^/]*|[^/]+\.whl)$/,
    runsCode: (name, text) =>
      name === 'setup.py' ||
      (name === 'pyproject.toml' &&
        /^\s*(?:dynamic|build|backend-path|ext-modules)\s*=|\.hooks\b|force-include|poetry\.build\]|maturin|meson|scikit.build|\{(?![^}]*(?:editable|develop)\s*=\s*true)[^}]*\bpath\s*=/m.test(
          text(),
        )),
  },
];

/** With these flags, the project's source is copied or indexed. */
const READS_SOURCE = /^(?:--no-editable|-[oa]|--optimize-autoloader|--classmap-authoritative)$/;

/** The files that a package declares as its programs. An installer links only those that exist. */
function programsOf(manifest: string, text: string): string[] {
  const bin = parseJson(WithPrograms, text)?.bin ?? {};
  const declared = typeof bin === 'string' ? [bin] : Object.values(bin);
  return declared.map((path) => resolveFrom(folderOf(manifest), path).slice(0, -1));
}

/**
 * The files that decide what `command` installs, and the `names` of those that only have to exist. They are not
 * `isWhole` if it runs code, which may read anything.
 */
export function installInputs(
  command: Argv,
  files: readonly string[],
  read: (path: string) => string,
): { files: string[]; names: string[]; isWhole: boolean } {
  const words = command.filter((word) => !word.startsWith('-')).join(' ');
  const installer = INSTALLERS.find(({ commands }) => commands.test(words));
  if (!installer) return { files: [], names: [], isWhole: false };
  const inputs = files.filter((path) => installer.reads.test(path));
  const nameOf = (path: string): string => path.slice(folderOf(path).length);
  const runsCode = inputs.some((path) => installer.runsCode(nameOf(path), () => read(path)));

  // A dependency on a local folder may be installed as a copy of it.
  const manifests = inputs.filter((path) => nameOf(path) === 'package.json');
  const local = manifests.flatMap((path) =>
    [...read(path).matchAll(/"file:([^"]*)"/g)].map(([, to = '']) => resolveFrom(folderOf(path), to)),
  );
  const inLocal = files.filter((path) => local.some((folder) => `${path}/`.startsWith(folder)));
  const programs = new Set(manifests.flatMap((path) => programsOf(path, read(path))));
  const names = files.filter((path) => programs.has(path)).sort();
  return {
    files: [...inputs, ...inLocal],
    names,
    isWhole: !runsCode && !command.some((word) => READS_SOURCE.test(word)),
  };
}

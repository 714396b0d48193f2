import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { pathsIn, readIfPresent } from '../../files.js';
import { isWithin } from '../within.js';
import { type Install, installsIn, isNamespace, rootsOf } from './python-installs.js';
import { type Relocation, relocate, replacePaths } from './relocate.js';

export interface Borrowed {
  /** The folders of the worktree that stand in for installed copies of the project. */
  readonly roots: string[];
  /** The lines of a .pth file that makes all other packages importable. */
  readonly lines: string[];
}

/** The same packages without the installed copies of the project, which could supply a module that the tree deleted. */
function without(siteDir: string, hidden: readonly string[], folder: string): string {
  if (hidden.length === 0) return siteDir;
  const links = join(folder, 'packages');
  mkdirSync(links);
  for (const name of readdirSync(siteDir)) {
    if (!hidden.includes(name)) symlinkSync(join(siteDir, name), join(links, name));
  }
  return links;
}

interface Mover {
  path(path: string): Promise<string>;
  /** For Python source, in which paths are quoted. */
  code(text: string): Promise<string>;
}

function moverFor(relocation: Relocation, installs: readonly Install[], siteDir: string): Mover {
  const clones = installs.flatMap(({ origin, source }) =>
    origin && !isWithin(relocation.repo.top, origin) ? { origin, source } : [],
  );
  async function path(from: string): Promise<string> {
    if (isWithin(siteDir, from)) return from;
    const clone = clones.find(({ origin }) => isWithin(origin, from));
    return clone ? join(clone.source, relative(clone.origin, from)) : relocate(relocation, from);
  }
  async function code(text: string): Promise<string> {
    let moved = text;
    for (const top of [relocation.repo.top, ...clones.map(({ origin }) => origin)]) {
      moved = await replacePaths(top, moved, String.raw`[^'"\n]`, path);
    }
    return moved;
  }
  return { path, code };
}

/** An editable install may be an import hook, whose module holds the paths. A copy with new paths goes first. */
async function moveHooks(line: string, siteDir: string, folder: string, move: Mover): Promise<void> {
  for (const [, name] of line.matchAll(/\bimport\s+(\w+)/g)) {
    const text = readIfPresent(join(siteDir, `${name}.py`));
    const moved = text && (await move.code(text));
    if (moved && moved !== text) writeFileSync(join(folder, `${name}.py`), moved);
  }
}

/** `setup.py develop` keeps a package's metadata beside its source, where git ignores it. */
function linkMetadata(source: string, folder: string): void {
  for (const path of pathsIn(source).filter((entry) => entry.endsWith('.egg-info'))) {
    if (!existsSync(join(folder, basename(path)))) symlinkSync(path, join(folder, basename(path)));
  }
}

// How setuptools' namespace packages ask which folder their .pth file is in.
const OWN_FOLDER = "sys._getframe(1).f_locals['sitedir']";

/** Exposes one of the user's site-packages folders, with the project taken from the worktree. It writes to `folder`. */
export async function borrowPackages(siteDir: string, folder: string, relocation: Relocation): Promise<Borrowed> {
  mkdirSync(folder, { recursive: true });
  const installs = await installsIn(siteDir, relocation);
  const move = moverFor(relocation, installs, siteDir);
  const hidden = installs.flatMap(({ copied }) => copied).filter((name) => !isNamespace(siteDir, name));
  const needRoots = new Set(installs.filter(({ copied }) => copied.length > 0));
  const roots: string[] = [];
  const lines = [folder, without(siteDir, hidden, folder)];

  const pathFiles = pathsIn(siteDir).filter((file) => /^[^.].*\.pth$/.test(basename(file)));
  for (const line of pathFiles.sort().flatMap((file) => readFileSync(file, 'utf8').split(/\r?\n/))) {
    if (line.trim() === '' || line.startsWith('#')) continue;
    if (/^import\s/.test(line)) {
      await moveHooks(line, siteDir, folder, move);
      lines.push((await move.code(line)).replaceAll(OWN_FOLDER, JSON.stringify(siteDir)));
      continue;
    }
    const path = resolve(siteDir, line.trimEnd());
    const moved = await move.path(path);
    if (basename(path).startsWith('__editable__.')) {
      // setuptools' strict mode: a folder of links to the files of a checkout.
      const install = installs.find(({ origin }) => origin && isWithin(origin, path));
      if (install) needRoots.add(install);
      else lines.push(path);
    } else if (moved === path) {
      lines.push(path);
    } else {
      roots.push(moved);
      linkMetadata(path, folder);
    }
  }
  for (const install of needRoots) roots.push(...(await rootsOf(install, relocation)));
  return { roots, lines };
}

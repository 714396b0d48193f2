// The installed copies of the project that a folder of Python packages holds.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { readIfPresent, readJsonIfValid } from '../../files.js';
import { splitNul } from '../../git/repo.js';
import { isWithin } from '../within.js';
import { type Relocation, relocate } from './relocate.js';

const DirectUrl = z.object({ url: z.string().startsWith('file:///'), dir_info: z.object({}) });

export interface Install {
  /** The folder of the worktree that it is an installation of. */
  readonly source: string;
  /** The folder that it was installed from, if that is known. It may be another clone. */
  readonly origin?: string;
  /** What it put at the top of site-packages, such as `shop` or `shop.py`. Empty for an editable install. */
  readonly copied: readonly string[];
  /** The names that it lets Python import. */
  readonly modules: readonly string[];
}

const normalized = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '_');

function projectName(dir: string): string | undefined {
  const patterns = {
    'pyproject.toml': /^\[(?:project|tool\.poetry)\]\s*$(?:\n(?!\[).*)*?\nname\s*=\s*["']([\w.-]+)/m,
    'setup.cfg': /^name\s*=\s*([\w.-]+)/m,
    'setup.py': /\bsetup\([^)]*?\bname\s*=\s*["']([\w.-]+)/,
  };
  const names = Object.entries(patterns).map(([file, pattern]) => {
    return pattern.exec(readIfPresent(join(dir, file))?.replaceAll('\r', '') ?? '')?.[1];
  });
  return names.find(Boolean);
}

const linesOf = (file: string): string[] => readIfPresent(file)?.split(/\r?\n/).filter(Boolean) ?? [];

export async function installsIn(siteDir: string, relocation: Relocation): Promise<Install[]> {
  const project = join(relocation.worktree, relocation.repo.prefix);
  const ownName = normalized(projectName(project) ?? '');
  const installs: Install[] = [];
  for (const entry of readdirSync(siteDir).filter((name) => /\.(?:dist|egg)-info$/.test(name))) {
    const url = DirectUrl.safeParse(readJsonIfValid(join(siteDir, entry, 'direct_url.json'))).data?.url;
    const path = url && fileURLToPath(url);
    const origin = path && existsSync(path) ? realpathSync(path) : path;
    const moved = origin && (await relocate(relocation, origin));
    const source = moved !== origin ? moved : normalized(entry.split('-')[0] ?? '') === ownName ? project : undefined;
    if (!source) continue;
    const declared = linesOf(join(siteDir, entry, 'top_level.txt'));
    const recorded = linesOf(join(siteDir, entry, 'RECORD')).map((line) => line.split(/[/,]/)[0] ?? '');
    const copied = [...new Set([...recorded, ...declared, ...declared.map((name) => `${name}.py`)])].filter(
      (name) => /^(?!_+editable|__pycache__)\w+(?:\.py)?$/.test(name) && existsSync(join(siteDir, name)),
    );
    const modules = [...new Set([...declared, ...copied.map((name) => basename(name, '.py'))])];
    installs.push({ source, origin, copied, modules });
  }
  return installs;
}

/** The folders of the worktree that hold these modules. Of several, the one nearest the source's top counts. */
export async function rootsOf({ source, modules }: Install, { repo, worktree }: Relocation): Promise<string[]> {
  if (modules.length === 0 || !isWithin(worktree, source)) return [];
  const env = { GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  const listing = await repo.git(['-C', worktree, 'ls-files', '-z', '--', '*.py'], { env });
  const files = splitNul(listing)
    .filter((file) => isWithin(source, join(worktree, file)))
    .map((file) => relative(source, join(worktree, file)).split('/'))
    .sort((a, b) => a.length - b.length);
  return modules.flatMap((name) => {
    const file =
      files.find((parts) => parts.at(-2) === name && parts.at(-1) === '__init__.py') ??
      files.find((parts) => parts.includes(name) || parts.at(-1) === `${name}.py`);
    const depth = file?.findIndex((part) => basename(part, '.py') === name);
    return file ? join(source, ...file.slice(0, depth)) : [];
  });
}

/** Other projects may share such a folder. */
export function isNamespace(siteDir: string, name: string): boolean {
  return !name.endsWith('.py') && !existsSync(join(siteDir, name, '__init__.py'));
}

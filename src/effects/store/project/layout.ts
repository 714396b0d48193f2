import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { replaceFile } from '../../system/files.js';
import { stateDirOf } from './project.js';

/** These linters do not heed a nested .gitignore, but do read the config that is nearest to a file. */
const IGNORE_FILES = {
  '.gitignore': '*\n',
  // Prettier's JSON parser takes no notice of `requirePragma`.
  '.prettierrc': '{ "requirePragma": true, "overrides": [{ "files": "*", "options": { "parser": "yaml" } }] }\n',
  'biome.json': '{ "root": false, "files": { "includes": ["!**"] } }\n',
  '.markdownlint.json': '{ "default": false }\n',
};

export const runDirOf = (root: string, id: string): string => join(stateDirOf(root), 'runs', id);

export function ensureStateDir(root: string): string {
  const dir = stateDirOf(root);
  mkdirSync(dir, { recursive: true });
  for (const [name, text] of Object.entries(IGNORE_FILES)) {
    if (!existsSync(join(dir, name))) replaceFile(join(dir, name), text);
  }
  return dir;
}

/** Where the runs are backed up. It is found without starting git, since every command looks. */
export function backupDirOf(root: string): string | undefined {
  for (let top = root; ; top = dirname(top)) {
    const dotGit = join(top, '.git');
    const found = statSync(dotGit, { throwIfNoEntry: false });
    if (!found && top === dirname(top)) return undefined;
    if (!found) continue;
    const gitDir = found.isDirectory() ? dotGit : /^gitdir: (.+)$/m.exec(readFileSync(dotGit, 'utf8'))?.[1];
    return gitDir && resolve(top, gitDir, 'alembic-runs', encodeURIComponent(`/${relative(top, root)}`));
  }
}

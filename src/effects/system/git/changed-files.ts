import { join, posix } from 'node:path';
import { shortId } from '../../../core/base/text.js';
import type { ChangedFile, FileVersion } from '../../../core/reports/summary/files.js';
import { withTempFolder } from '../files.js';
import { Refused } from '../refused.js';
import { presentObjects, READ_ONLY } from './objects.js';
import type { Repo } from './repo.js';

const STATUSES: Readonly<Record<string, ChangedFile['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };
const TYPES: Readonly<Record<string, FileVersion['type']>> = {
  100644: 'file',
  100755: 'executable',
  120000: 'symlink',
  160000: 'submodule',
};

function versionOf(mode = '', id = ''): FileVersion | undefined {
  const type = TYPES[mode];
  return type && { type, id };
}

/** A raw row for each file comes first, and then its counts in the same order. */
function parseChanges(output: string, prefix: string): ChangedFile[] {
  const fields = output.split('\0').reverse();
  const nextPath = (): string => posix.relative(`/${prefix}`, `/${fields.pop()}`);
  const files: ChangedFile[] = [];
  while (fields.at(-1)?.startsWith(':')) {
    const [oldMode, newMode, oldId, newId, letter = ''] = (fields.pop() ?? '').slice(1).split(' ');
    const status = STATUSES[letter.charAt(0)] ?? 'modified';
    const from = status === 'renamed' ? nextPath() : undefined;
    files.push({ status, path: nextPath(), from, before: versionOf(oldMode, oldId), after: versionOf(newMode, newId) });
  }
  return files.map((file) => {
    const [added, removed] = (fields.pop() ?? '').split('\t');
    if (file.status === 'renamed') fields.length -= 2;
    return added === '-' ? file : { ...file, lines: { added: Number(added), removed: Number(removed) } };
  });
}

/** Every path that differs between two commits. */
export async function changedFiles(repo: Repo, older: string, newer: string): Promise<ChangedFile[]> {
  const present = await presentObjects(repo, [older, newer]);
  const gone = [older, newer].find((commit) => !present.has(commit));
  if (gone) {
    const hint = "fetch the run's branch, or use its bundle";
    throw new Refused('bad-input', `commit ${shortId(gone)} is not in this repository`, hint);
  }
  const flags = ['-r', '-z', '-M', '--raw', '--numstat', '--no-abbrev', '--ignore-submodules=none'];
  // In an empty folder, where no .gitattributes can call a text file binary.
  const output = await withTempFolder((dir) =>
    repo.git(['diff-tree', ...flags, older, newer], { env: READ_ONLY, checkout: { dir, index: join(dir, 'index') } }),
  );
  return parseChanges(output, repo.prefix);
}

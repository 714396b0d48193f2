import * as z from 'zod';
import { folderOf } from '../../base/paths.js';

/** What a set-up was seen to use of a tree. Paths are from the top of the repository, and folders end in a slash. */
export const SetupReads = z.object({
  files: z.array(z.string()),
  /** The folders that it listed. */
  folders: z.array(z.string()),
  /** The words of its command and shell scripts, which may name a file that it only looked for. */
  words: z.array(z.string()),
});
export type SetupReads = z.infer<typeof SetupReads>;

/** Tools look for these by themselves, and a search that finds nothing leaves no trace. */
const TOP_LEVEL_SETTINGS = /^(?:\.[^/]+|[^/]+\.(?:jsonc?|toml|ya?ml|ini|cfg|lock|config\.\w+))$/;

/** The part of a tree on which such a set-up depends: files whose content counts, and names that only have to exist. */
export function observedInputs(reads: SetupReads, files: readonly string[]): { files: string[]; names: string[] } {
  const [read, listed, words] = [new Set(reads.files), new Set(reads.folders), new Set(reads.words)];
  const inputs: string[] = [];
  const names = new Set<string>();
  for (const path of files) {
    const folder = folderOf(path);
    // A copy by reflink does not read the files of the folder that it lists.
    if (read.has(path) || words.has(path.slice(folder.length)) || (folder !== '' && listed.has(folder)))
      inputs.push(path);
    if (TOP_LEVEL_SETTINGS.test(path)) names.add(path);
    let above = '';
    for (const name of path.split('/')) {
      if (listed.has(above) || words.has(name)) names.add(above + name);
      above += `${name}/`;
    }
  }
  return { files: inputs.sort(), names: [...names].sort() };
}

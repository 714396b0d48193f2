import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readUserFile, readUserStream } from '../../effects/system/user-file.js';

/** One word with a folder or an extension, so that a mistyped name is refused and not sent to an agent. */
const FILE_NAME = /^(?!\w+:\/\/)\S*(?:\/|\.[a-z]+$)\S*$/i;

/** The words as they were typed, the text of the file that they name, or stdin for `-`. */
export async function promptText(typed: string, cwd: string): Promise<string> {
  if (typed === '-') return readUserStream(process.stdin, 'prompt on stdin');
  const path = resolve(cwd, typed);
  const isFile = FILE_NAME.test(typed) || (/\.[a-z]+$/i.test(typed) && existsSync(path));
  return isFile ? readUserFile(path, 'prompt file') : typed;
}

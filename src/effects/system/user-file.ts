import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { LIMITS } from '../../core/base/limits.js';
import { Refused } from './refused.js';

/** A path as the journal stores it: relative to the project's root, with forward slashes. */
export function projectPath(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

export function readUserBytes(path: string, what: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Refused('bad-input', `the ${what} ${path} does not exist`, 'create it, or name another file');
  if (stats.isDirectory()) throw new Refused('bad-input', `the ${what} ${path} is a folder`, 'name a file');
  if (!stats.isFile())
    throw new Refused('bad-input', `the ${what} ${path} is not a regular file`, 'save it to a file first');
  if (stats.size > LIMITS.fileBytes) throw tooLarge(`${what} ${path}`);
  return readFileSync(path);
}

/** A file that a person wrote, as text without a byte-order mark. `what` is its name in messages, such as "goal". */
export function readUserFile(path: string, what: string): string {
  return asText(readUserBytes(path, what), `${what} ${path}`);
}

/** The same for a pipe, which is read to its end. */
export async function readUserStream(stream: AsyncIterable<Buffer>, what: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw tooLarge(what);
    chunks.push(chunk);
  }
  return asText(Buffer.concat(chunks), what);
}

function tooLarge(what: string): Refused {
  const message = `the ${what} is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`;
  return new Refused('bad-input', message, 'split it, or check that it is the right file');
}

function asText(bytes: Buffer, what: string): string {
  // No text has a NUL, and half the bytes of UTF-16 are one.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new Refused(
    'bad-input',
    `the ${what} is not UTF-8 text`,
    'save it again with the encoding UTF-8 (not UTF-16 or ANSI)',
  );
}

import { join, posix } from 'node:path';
import type { BlobId } from '../../../core/base/primitives.js';
import { fenced, head, tail } from '../../../core/base/text.js';
import type { PromptPart } from '../../../core/schema/events/effects.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';
import { replaceFile } from '../../system/files.js';

/** In git's folder it is no part of the work, and an agent that may read only its worktree can read it. */
const LOG_FILE = '.git/last-failure.log';

/** From the project's folder. It names no run, so that the prompt is found in the cache. */
export const logPathFrom = (prefix: string): string => posix.relative(`/${prefix}`, `/${LOG_FILE}`);

/** Puts the log that the prompt names into the worktree at `top`. */
export async function provideLog(parts: readonly PromptPart[], blobs: SmallBlobs, top: string): Promise<void> {
  for (const part of parts) {
    if (typeof part !== 'string' && part.asFile) replaceFile(join(top, LOG_FILE), await blobs.bytes(part.blob));
  }
}

export async function renderPrompt(
  parts: readonly PromptPart[],
  blobs: SmallBlobs,
  pathOf: (blob: BlobId) => string,
): Promise<string> {
  const texts = parts.map(async (part) => {
    if (typeof part === 'string') return part;
    if (part.asFile) return pathOf(part.blob);
    // A frozen file keeps its bytes; the prompt is the same however it was saved.
    const text = new TextDecoder().decode(await blobs.bytes(part.blob)).replaceAll('\r\n', '\n');
    const shown = head(tail(text, part.tail ?? Infinity), part.head ?? Infinity);
    return part.fenced ? fenced(shown) : shown;
  });
  return (await Promise.all(texts)).join('');
}

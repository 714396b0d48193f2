import type { PromptPart } from '../../core/requests/events.js';
import { tail } from '../../core/text.js';
import type { SmallBlobs } from '../journal/blobs.js';

export async function renderPrompt(parts: readonly PromptPart[], blobs: SmallBlobs): Promise<string> {
  const texts = parts.map(async (part) => {
    if (typeof part === 'string') return part;
    // A frozen file keeps its bytes; the prompt is the same however it was saved.
    const text = new TextDecoder().decode(await blobs.bytes(part.blob)).replaceAll('\r\n', '\n');
    return part.tail === undefined ? text : tail(text, part.tail);
  });
  return (await Promise.all(texts)).join('');
}

import { fenced, head, tail } from '../../../core/base/text.js';
import type { PromptPart } from '../../../core/schema/events/effects.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';

export async function renderPrompt(parts: readonly PromptPart[], blobs: SmallBlobs): Promise<string> {
  const texts = parts.map(async (part) => {
    if (typeof part === 'string') return part;
    // A frozen file keeps its bytes; the prompt is the same however it was saved.
    const text = new TextDecoder().decode(await blobs.bytes(part.blob)).replaceAll('\r\n', '\n');
    const shown = head(tail(text, part.tail ?? Infinity), part.head ?? Infinity);
    return part.fenced ? fenced(shown) : shown;
  });
  return (await Promise.all(texts)).join('');
}

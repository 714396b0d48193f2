import type { Entry } from '../journal/events.js';
import { listSome, plural } from '../text.js';
import { DOCUMENT_NAMES } from './documents.js';

export function narrateForge(entry: Entry): string | undefined {
  switch (entry.type) {
    case 'forge.answered':
      return `${entry.data.step}: drafted ${DOCUMENT_NAMES[entry.data.step]}`;
    case 'forge.replied': {
      const assumed = entry.data.replies.filter(({ reply }) => reply === undefined).length;
      return `grill: ${plural(entry.data.replies.length - assumed, 'question')} answered, ${assumed} assumed`;
    }
    case 'forge.returned':
      return `review: sent back, because ${listSome(entry.data.defects, 3)}`;
    default:
      return undefined;
  }
}

import { listSome, plural } from '../../base/text.js';
import type { Entry } from '../../schema/events/table.js';
import { DOCUMENT_NAMES } from '../../workflows/forge/documents.js';

export function describeForgeEvent(entry: Entry): string | undefined {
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

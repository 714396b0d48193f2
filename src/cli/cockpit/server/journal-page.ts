import { join } from 'node:path';
import type { Entry } from '../../../core/schema/events/table.js';
import { activitySince } from '../../../effects/actions/runs/follow.js';
import { isWorkedOn } from '../../../effects/runtime/driver/liveness.js';
import { damaged, START } from '../../../effects/store/journal/line.js';
import { type Cursor, readLines } from '../../../effects/store/journal/read.js';
import { JOURNAL_FILE } from '../../../effects/store/runs/run.js';
import { withJournal } from '../../../effects/store/runs/store.js';
import { haltFrom, Refused } from '../../../effects/system/refused.js';
import type { JournalPage } from '../api.js';
import type { DisclosureReader } from './disclosures.js';

const PAGE_BYTES = 4 * 1024 * 1024;

/**
 * A client's position in the journal. It includes the last hash, so the server can check the chain without keeping
 * state.
 */
interface Bookmark extends Cursor {
  readonly activityOffset: number;
}

function parseBookmark(text: string | undefined): Bookmark {
  if (!text) return { offset: 0, position: START, activityOffset: 0 };
  const [, offset, v, seq, activityOffset, hash] =
    /^(\d{1,15})-(\d{1,3})-(\d{1,15})-(\d{1,15})-([0-9a-f]{64}|)$/.exec(text) ?? [];
  if (hash === undefined)
    throw new Refused('bad-input', 'that is not a cursor', 'pass the one from the last answer, or none');
  return {
    offset: Number(offset),
    position: { v: Number(v), seq: Number(seq), hash },
    activityOffset: Number(activityOffset),
  };
}

/** Moves the cursor past what it returns. The lines before any damage are still returned. */
function readEvents(dir: string, cursor: Cursor): Pick<JournalPage, 'events' | 'more' | 'damage'> {
  const events: Entry[] = [];
  const limit = cursor.offset + PAGE_BYTES;
  try {
    return withJournal(join(dir, JOURNAL_FILE), (journal) => {
      if (cursor.offset > 0 && journal.read(cursor.offset - 1, 1).length === 0)
        throw damaged(journal.name, cursor.position.seq, 'the file was cut short while in use');
      for (const line of readLines(journal, cursor)) {
        events.push(line);
        if (line.more === 0 && cursor.offset >= limit) return { events, more: true };
      }
      if (cursor.offset === 0) throw damaged(journal.name, 1, 'it has no whole first batch');
      return { events, more: false };
    });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { events, more: false, damage: haltFrom(error) };
  }
}

export function journalPage(dir: string, after: string | undefined, disclose: DisclosureReader): JournalPage {
  const bookmark = parseBookmark(after);
  // Checked before reading, so that a run which ends meanwhile never looks abandoned.
  const driven = isWorkedOn(dir);
  const afterHash = bookmark.position.hash;
  const read = readEvents(dir, bookmark);
  const { activities, offset } = activitySince(dir, bookmark.activityOffset);
  return {
    ...read,
    disclosures: disclose(dir, afterHash, read.events),
    cursor: [bookmark.offset, bookmark.position.v, bookmark.position.seq, offset, bookmark.position.hash].join('-'),
    driven,
    activity: [...new Map(activities.map((activity) => [activity.effect, activity])).values()],
  };
}

import { useEffect, useState } from 'preact/hooks';
import { fold } from '../../../../core/engine/evolve.js';
import type { Disclosure } from '../../../../core/reports/audit/disclosures.js';
import type { Halt } from '../../../../core/schema/events/runs.js';
import type { Entry } from '../../../../core/schema/events/table.js';
import { findPending } from '../../../../core/state/model/effect.js';
import type { State } from '../../../../core/state/model/state.js';
import type { Activity } from '../../../../effects/store/runs/activity.js';
import type { JournalPage } from '../../api.js';
import { repeat } from './repeat.js';
import { type Answer, server, type Trouble } from './server.js';

/** A run as far as it has been read. */
export interface Journal {
  readonly entries: readonly Entry[];
  readonly disclosures: readonly Disclosure[];
  /** Absent until there is a first line. */
  readonly state?: State;
  readonly cursor: string;
  readonly driven: boolean;
  /** The latest activity of each running effect. */
  readonly activity: readonly Activity[];
  readonly damage?: Trouble;
  /** Why the last request failed. */
  readonly trouble?: Trouble;
}

const UNREAD: Journal = { entries: [], disclosures: [], cursor: '', driven: false, activity: [] };
const POLL_MS = 300;

async function readOn(run: string, cursor: string): Promise<Answer<JournalPage>> {
  const first = await server.events(run, cursor);
  if (!first.value?.more) return first;
  const rest = await readOn(run, first.value.cursor);
  if (!rest.value) return rest;
  const events = first.value.events.concat(rest.value.events);
  return { value: { ...rest.value, events, disclosures: first.value.disclosures.concat(rest.value.disclosures) } };
}

/** The server has checked the hash chain. An impossible history is only detected here, when it is folded. */
function extend(journal: Journal, page: JournalPage): Journal {
  let folded = 0;
  function* counted(): Generator<Entry> {
    for (const entry of page.events) {
      yield entry;
      folded++;
    }
  }
  try {
    const state = fold(counted(), journal.state);
    const said = new Map([...journal.activity, ...page.activity].map((activity) => [activity.effect, activity]));
    return {
      entries: page.events.length > 0 ? journal.entries.concat(page.events) : journal.entries,
      disclosures: journal.disclosures.concat(page.disclosures),
      state,
      cursor: page.cursor,
      driven: page.driven,
      activity: [...said.values()].filter(({ effect }) => state && findPending(state, effect)),
      damage: page.damage,
    };
  } catch {
    const message = `the journal is damaged at line ${page.events[folded]?.seq}: it cannot follow the lines before it`;
    const damage: Halt = { code: 'journal-damaged', message, hint: 'restore the file from a backup, and reload' };
    return extend(journal, { ...page, events: page.events.slice(0, folded), cursor: '', damage });
  }
}

function isNews(journal: Journal, page: JournalPage): boolean {
  const hasSameDamage = page.damage?.message === journal.damage?.message;
  return page.cursor !== journal.cursor || page.driven !== journal.driven || !hasSameDamage || !!journal.trouble;
}

/** Reads a run's journal, and polls for new events. */
export function useJournal(run: string): Journal {
  const [shown, show] = useState(UNREAD);
  useEffect(() => {
    let journal = UNREAD;
    const stop = repeat(POLL_MS, async () => {
      const { value: page, trouble } = await readOn(run, journal.cursor);
      if (page && isNews(journal, page)) journal = extend(journal, page);
      else if (trouble && trouble.message !== journal.trouble?.message) journal = { ...journal, trouble };
      // Stop polling after a line that cannot be folded.
      if (page && journal.cursor === '') stop();
      show(journal);
    });
    return stop;
  }, [run]);
  return shown;
}

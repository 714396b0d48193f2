import type { JSX } from 'preact';
import { describeEvent } from '../../../../core/reports/log/narrate.js';
import { plain, showClock } from '../parts/format.js';
import { Empty } from '../parts/notice.js';
import { toneOfEntry } from '../run/events.js';
import type { Selection } from './selection.js';

/** The task's events in words. Choosing one winds the run back to it. */
export function History({ viewModel, entries }: Selection): JSX.Element {
  const told = entries.flatMap((entry) => {
    const text = describeEvent(entry);
    return text ? [{ entry, text }] : [];
  });
  if (told.length === 0) return <Empty title="Nothing has happened to this task" />;
  return (
    <ol class="history">
      {told.map(({ entry, text }) => (
        <li key={entry.seq}>
          <button type="button" class="row" onClick={() => viewModel.go({ at: entry.seq })}>
            <span class="quiet">{showClock(entry.at)}</span>
            <span class="prose" data-tone={toneOfEntry(entry)}>
              {plain(text)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeEvent, taskOf } from '../../../../core/reports/log/narrate.js';
import type { Entry } from '../../../../core/schema/events/table.js';
import { percent, showClock } from '../parts/format.js';
import { useKeys } from '../parts/keys.js';
import { Sentence } from '../parts/notice.js';
import { toneOfEntry } from './events.js';
import type { ViewModel } from './view-model.js';

const MARK_PLACES = 240;

/** Marks failures and approvals on the track, and landings if there are few enough to tell apart. */
function Marks({ entries }: { entries: readonly Entry[] }): JSX.Element {
  const marks = new Map<number, string>();
  for (const entry of entries) {
    const tone = toneOfEntry(entry);
    const place = Math.round(((entry.seq - 1) / (entries.length - 1)) * MARK_PLACES);
    if (tone && (tone !== 'good' || !marks.has(place))) marks.set(place, tone);
  }
  const shown = [...marks].filter(([, tone]) => tone !== 'good' || marks.size < MARK_PLACES / 4);
  return (
    <div class="track-marks" aria-hidden="true">
      {shown.map(([place, tone]) => (
        <span key={place} data-tone={tone} style={{ left: percent(place / MARK_PLACES) }} />
      ))}
    </div>
  );
}

export function Slider({
  viewModel: { journal, entries, state, isPresent, go },
}: {
  viewModel: ViewModel;
}): JSX.Element {
  const { seq, at } = state.last;
  const last = journal.entries.length;
  const travel = (to: number): void => go({ at: to >= last ? undefined : Math.max(1, to) });
  useKeys({ '[': () => travel(seq - 1), ']': () => travel(seq + 1), l: () => travel(last) });
  const marks = useMemo(() => <Marks entries={journal.entries} />, [journal.entries]);
  // At the end of the journal, show the last event that has a description.
  const entry = isPresent ? entries.findLast(describeEvent) : entries.at(-1);
  const told = entry && [taskOf(entry) ?? [], describeEvent(entry) ?? entry.type].flat().join(': ');
  return (
    <footer class="slider" data-past={!isPresent}>
      <div class="steps">
        <button type="button" aria-label="Previous event" disabled={seq === 1} onClick={() => travel(seq - 1)}>
          ‹
        </button>
        <button type="button" aria-label="Next event" disabled={isPresent} onClick={() => travel(seq + 1)}>
          ›
        </button>
      </div>
      <div class="track">
        {marks}
        <input
          type="range"
          aria-label="Journal position"
          aria-valuetext={`event ${seq} of ${last}, ${told}`}
          min={1}
          max={last}
          value={seq}
          style={{ '--share': percent(seq / last) }}
          onInput={(event) => travel(event.currentTarget.valueAsNumber)}
        />
        <p>
          <span class="clip">
            <Sentence text={told ?? ''} />
          </span>
          <span class="quiet">
            {showClock(at)} · event {seq} of {last}
          </span>
        </p>
      </div>
      <button type="button" class={isPresent ? '' : 'primary'} disabled={isPresent} onClick={() => travel(last)}>
        {isPresent ? 'Present' : 'To the present'}
      </button>
    </footer>
  );
}

import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeEvent, taskOf } from '../../../../core/reports/log/narrate.js';
import type { Entry } from '../../../../core/schema/events/table.js';
import { Fold } from '../parts/fold.js';
import { showClock } from '../parts/format.js';
import { Empty } from '../parts/notice.js';
import { Rows } from '../parts/rows.js';
import type { Tone } from '../parts/status.js';
import type { ViewModel } from './view-model.js';

/** Highlights the few events that a reader looks for. */
export function toneOfEntry(entry: Entry): Tone | undefined {
  if (entry.type === 'task.landed') return 'good';
  if (entry.type === 'approval.requested') return 'waiting';
  if (entry.type === 'verdict.reached') return entry.data.failure && 'bad';
  return ['task.failed', 'task.reopened', 'approval.rejected', 'run.halted'].includes(entry.type) ? 'bad' : undefined;
}

/** The whole journal. Choosing a line winds the run back to it. */
export function Events({ viewModel: { journal, entries, state, matches, go } }: { viewModel: ViewModel }): JSX.Element {
  const { seq } = state.last;
  const lines = useMemo(
    () => journal.entries.map((entry) => ({ entry, task: taskOf(entry), told: describeEvent(entry) })),
    [journal.entries],
  );
  const shown = lines.filter(({ entry, task, told }) => matches(entry.type, task, told));
  if (shown.length === 0) return <Empty title="No event matches the filter" />;
  return (
    <>
      <Rows label="Events" items={shown} current={shown.findLastIndex(({ entry }) => entry.seq <= seq)}>
        {({ entry, task, told }) => (
          <button
            type="button"
            class="row event"
            aria-current={entry.seq === seq}
            data-future={entry.seq > seq}
            onClick={() => go({ at: entry.seq < lines.length ? entry.seq : undefined })}
          >
            <span class="quiet number">{entry.seq}</span>
            <span class="quiet">{showClock(entry.at)}</span>
            <code class="clip quiet">{entry.type}</code>
            <span class="clip" data-tone={toneOfEntry(entry)} title={told}>
              <strong>{task}</strong> {told ?? <code class="narrow-only quiet">{entry.type}</code>}
            </span>
          </button>
        )}
      </Rows>
      <div class="raw-event">
        <Fold summary={`Event ${seq} as the journal has it`}>
          <pre class="text">{JSON.stringify(entries.at(-1), null, 2)}</pre>
        </Fold>
      </div>
    </>
  );
}

import type { ComponentChild, JSX } from 'preact';
import { showSpend } from '../../../../core/base/spend.js';
import type { State } from '../../../../core/state/model/state.js';
import { allTasks, taskCount } from '../../../../core/state/selectors/tasks.js';
import { type Journal, useJournal } from '../data/journal.js';
import { showElapsed } from '../parts/format.js';
import { Pill } from '../parts/status.js';
import { shownRunStatus, type ViewModel } from '../run/view-model.js';

const MEASURES: Readonly<Record<string, (state: State, journal: Journal) => ComponentChild>> = {
  Status: (state, { disclosures, driven }) => <Pill status={shownRunStatus(state, disclosures, driven)} />,
  'Tasks done': (state) => `${state.counts.DONE} of ${taskCount(state)}`,
  Attempts: (state) => allTasks(state).reduce((sum, task) => sum + task.attempts, 0),
  Spent: (state) => showSpend(state.spend),
  Elapsed: (state) => showElapsed(Date.parse(state.last.at) - Date.parse(state.startedAt)),
  'Final tree': (state) => <code>{state.head.tree.slice(0, 8)}</code>,
};

/** Two runs side by side, each as it is now. */
export function Totals({
  viewModel: { id, latest, journal, overview, go },
  other,
}: {
  viewModel: ViewModel;
  other: string;
}): JSX.Element {
  const theirs = useJournal(other);
  const choices = overview.runs.filter((run) => run.id !== id);
  return (
    <table class="sides" aria-label="Totals">
      <thead>
        <tr>
          <td />
          <th scope="col">This run</th>
          <th scope="col">
            <select
              aria-label="Compare with"
              value={other}
              onChange={(event) => go({ other: event.currentTarget.value })}
            >
              {choices.map((run) => (
                <option key={run.id} value={run.id}>
                  {run.id} · {run.title}
                </option>
              ))}
            </select>
          </th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(MEASURES).map(([name, measure]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{measure(latest, journal)}</td>
            <td>{theirs.state && measure(theirs.state, theirs)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import type { ComponentChild, JSX } from 'preact';
import { showSpend } from '../../../../core/base/spend.js';
import type { State } from '../../../../core/state/model/state.js';
import { runStatus } from '../../../../core/state/selectors/run-status.js';
import { allTasks, taskCount } from '../../../../core/state/selectors/tasks.js';
import { useJournal } from '../data/journal.js';
import { showElapsed } from '../parts/format.js';
import { Pill } from '../parts/status.js';
import type { Scene } from '../run/scene.js';

const MEASURES: Readonly<Record<string, (state: State) => ComponentChild>> = {
  Status: (state) => <Pill status={runStatus(state)} />,
  'Tasks done': (state) => `${state.counts.DONE} of ${taskCount(state)}`,
  Attempts: (state) => allTasks(state).reduce((sum, task) => sum + task.attempts, 0),
  Spent: (state) => showSpend(state.spend),
  Elapsed: (state) => showElapsed(Date.parse(state.last.at) - Date.parse(state.startedAt)),
  'Final tree': (state) => <code>{state.head.tree.slice(0, 8)}</code>,
};

/** Two runs side by side, each as it is now. */
export function Totals({ scene: { id, latest, overview, go }, other }: { scene: Scene; other: string }): JSX.Element {
  const { state } = useJournal(other);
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
            <td>{measure(latest)}</td>
            <td>{state && measure(state)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

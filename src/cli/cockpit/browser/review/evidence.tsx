import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  type CheckOutcome,
  describeExaminations,
  statusName,
  tallyChecks,
} from '../../../../core/reports/summary/evidence.js';
import type { Summary, TaskSummary } from '../../../../core/reports/summary/summary.js';
import { capitalised, plain } from '../parts/format.js';
import { Sentence } from '../parts/notice.js';
import { Mark, Pill, statusOf } from '../parts/status.js';
import type { ViewModel } from '../run/view-model.js';
import { Counterexamples } from '../task/examination.js';

const FIRST_SHOWN_TASKS = 8;

/** The checks that a task landed with. One that did not apply is no evidence, and is left out. */
export function CheckPills({ checks }: { checks: readonly CheckOutcome[] }): JSX.Element {
  const labelOf = ({ check, status }: CheckOutcome): string =>
    status === 'passed' ? check : `${check} ${statusName(status)}`;
  const distinct = new Map(checks.map((check) => [labelOf(check), check.status]));
  return (
    <span class="chips">
      {[...distinct].map(
        ([text, status]) => status !== 'not-applicable' && <Pill key={text} status={status} text={text} />,
      )}
    </span>
  );
}

export function Tasks({ viewModel, summary }: { viewModel: ViewModel; summary: Summary }): JSX.Element | null {
  const [showsAll, showAll] = useState(false);
  const tasks = summary.tasks.filter(({ id, title, status }) => viewModel.matches(id, title, status));
  if (tasks.length === 0) return null;
  const row = (task: TaskSummary): JSX.Element => {
    const { id, title, asked, reason } = task;
    return (
      <button key={id} type="button" class="fold-like" onClick={() => viewModel.go({ task: id })}>
        <Mark status={statusOf(viewModel.tasks.find((shown) => shown.id === id) ?? task)} />
        <strong>{id}</strong>
        <span class="clip">
          {title !== id && plain(title)}{' '}
          <span class="quiet">
            <Sentence text={reason ?? asked ?? ''} />
          </span>
        </span>
      </button>
    );
  };
  return (
    <section aria-label="Tasks">
      <h2>
        Tasks <small>{tasks.length}</small>
      </h2>
      <div class="boxed">
        {(showsAll ? tasks : tasks.slice(0, FIRST_SHOWN_TASKS)).map(row)}
        {!showsAll && tasks.length > FIRST_SHOWN_TASKS && (
          <button type="button" class="fold-like" onClick={() => showAll(true)}>
            Show all {tasks.length} tasks
          </button>
        )}
      </div>
    </section>
  );
}

export function Verified({ viewModel, summary }: { viewModel: ViewModel; summary: Summary }): JSX.Element {
  const { finalChecks, redBase, tasks, gates } = summary;
  const done = tasks.filter(({ status }) => status === 'DONE');
  const examined = describeExaminations(tasks);
  const tallies = tallyChecks(tasks.flatMap(({ checks }) => checks));
  const row = (status: string, name: string, detail: string, key: number): JSX.Element => (
    <div key={key} class="fold-like">
      <Mark status={status} />
      <strong>{name}</strong>
      <span class="quiet prose">
        <Sentence text={detail} />
      </span>
    </div>
  );
  return (
    <section aria-label="Verified">
      <h2>What was verified</h2>
      {finalChecks.checks.length > 0 ? (
        <>
          <p>On the final tree{finalChecks.inFreshCopy && ', in a fresh copy'}:</p>
          <div class="boxed">
            {finalChecks.checks.map(({ check, status, summary }, key) =>
              row(status, `${check} ${statusName(status)}`, summary, key),
            )}
          </div>
        </>
      ) : (
        <p>The final tree has not been checked as a whole.</p>
      )}
      {tallies.length > 0 && (
        <p class="quiet">As each task landed: {tallies.map(({ check, tally }) => `${check} (${tally})`).join(', ')}.</p>
      )}
      {redBase && (
        <p>
          The base was already red: <Sentence text={redBase} />.
        </p>
      )}
      {examined && <p>{examined}</p>}
      <Counterexamples
        run={viewModel.id}
        tests={done.flatMap(({ examination }) => examination?.counterexamples ?? [])}
      />
      {gates.length > 0 && (
        <div class="boxed">
          {gates.map(({ gate, status, detail }, key) => row(status, `${capitalised(gate)} gate`, detail, key))}
        </div>
      )}
    </section>
  );
}

import './task.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { tierOf } from '../../../../core/lifecycle/approvals/park.js';
import { examinationReport } from '../../../../core/reports/views/examination.js';
import { whyTask } from '../../../../core/reports/why/task.js';
import { taskAt, taskById } from '../../../../core/state/selectors/tasks.js';
import { Contained } from '../parts/contained.js';
import { Facts } from '../parts/facts.js';
import { plain, showCost } from '../parts/format.js';
import { Empty, Sentence } from '../parts/notice.js';
import { Pill, statusOf } from '../parts/status.js';
import { activityOf, type ShownTask, type ViewModel } from '../run/view-model.js';
import { reworkable, SteerButton } from '../steer/steer-button.js';
import { Attempts, type Part } from './attempts.js';
import { Disclosures } from './disclosures.js';
import { TaskLinks } from './task-links.js';

function Summary({ viewModel, report }: { viewModel: ViewModel; report: ShownTask }): JSX.Element {
  const { state } = viewModel;
  const task = taskById(state, report.id);
  const { definition, spend, parents, children } = task;
  const links = (slots: number[]): JSX.Element | undefined =>
    slots.length > 0 ? (
      <TaskLinks viewModel={viewModel} ids={slots.map((slot) => taskAt(state, slot).definition.id)} />
    ) : undefined;
  const doing = activityOf(viewModel, report.id);
  const [why = ''] = whyTask(state, task);
  return (
    <div class="task-summary">
      {report.title !== report.id && <p class="task-title">{report.title}</p>}
      <p class="prose">
        <Sentence
          text={report.stopped ? `Attempt ${report.attempts} was cut short: no process is working on it.` : why}
        />
      </p>
      <Disclosures
        viewModel={viewModel}
        own={report.id}
        of={viewModel.disclosures.filter((one) => one.task === report.id)}
      />
      {doing && <code class="doing clip">{plain(doing)}</code>}
      <Facts
        of={{
          Attempts: report.attempts,
          Cost: showCost(spend),
          Tokens: report.spend.tokens ? report.spend.tokens.toLocaleString() : undefined,
          Examiner: examinationReport(task)?.outcome,
          Tier: tierOf(state, definition),
        }}
      />
      <Facts of={{ Needs: links(parents), 'Needed by': links(children) }} />
      <div class="chips">
        <SteerButton viewModel={viewModel} action="rework" tasks={reworkable(viewModel, [report.id])} />
        <SteerButton viewModel={viewModel} action="note" tasks={[report.id]} />
      </div>
    </div>
  );
}

export function TaskPanel({ viewModel, id }: { viewModel: ViewModel; id: string }): JSX.Element {
  // The tab is kept when another task is selected, so that their diffs can be read one after another.
  const [part, choosePart] = useState<Part>('checks');
  const report = viewModel.tasks.find((task) => task.id === id);
  return (
    <aside class="task" aria-label={`Task ${id}`}>
      <header>
        <h2 class="clip">{id}</h2>
        {report && <Pill status={statusOf(report)} />}
        <button
          type="button"
          class="ghost"
          aria-label="Close the task"
          onClick={() => viewModel.go({ task: undefined })}
        >
          ×
        </button>
      </header>
      {report ? (
        <div class="task-body" key={id}>
          <Contained until={viewModel.state}>
            <Summary viewModel={viewModel} report={report} />
            <Attempts viewModel={viewModel} id={id} part={part} choosePart={choosePart} />
          </Contained>
        </div>
      ) : (
        <Empty title="The run has no such task at this point" />
      )}
    </aside>
  );
}

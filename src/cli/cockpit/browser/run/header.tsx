import type { JSX } from 'preact';
import { showSpend } from '../../../../core/base/spend.js';
import { linkTo } from '../data/place.js';
import { Facts } from '../parts/facts.js';
import { showCost, showElapsed } from '../parts/format.js';
import { Pill, Progress, present, statusOf, toneOf } from '../parts/status.js';
import { useTime } from './clock.js';
import type { ViewModel } from './view-model.js';

function Elapsed({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  return <>{showElapsed(useTime(viewModel) - Date.parse(viewModel.state.startedAt))}</>;
}

function Tally({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const counts: Record<string, number> = {};
  for (const status of viewModel.tasks.map(statusOf)) counts[status] = (counts[status] ?? 0) + 1;
  return (
    <div class="tally">
      <Progress counts={counts} />
      <ul aria-label="Tasks by status">
        {present(counts).map(([status, count]) => (
          <li key={status} data-tone={toneOf(status)}>
            <strong>{count}</strong> {status.toLowerCase()}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Header({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const { state, id } = viewModel;
  const { spend, saved, parent } = state;
  return (
    <header class="run-header">
      <div class="run-name">
        <div>
          <h1 class="clip">{state.scope.title}</h1>
          <Pill status={viewModel.status} />
        </div>
        <p class="quiet clip">
          <code>{id}</code> · {state.kind} · at <code>{state.head.commit.slice(0, 8)}</code>
          {parent && (
            <>
              {' · forked from '}
              <a href={linkTo({ run: parent.id, at: parent.seq })}>{parent.id}</a>
            </>
          )}
        </p>
      </div>
      <Tally viewModel={viewModel} />
      <Facts
        of={{
          Elapsed: <Elapsed viewModel={viewModel} />,
          'Agent calls': spend.calls,
          Cost: <span title={showSpend(spend)}>{showCost(spend)}</span>,
          Cached: saved.calls > 0 ? <span title={`saved ${showSpend(saved)}`}>{saved.calls}</span> : undefined,
        }}
      />
    </header>
  );
}

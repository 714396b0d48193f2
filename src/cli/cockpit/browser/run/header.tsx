import type { JSX } from 'preact';
import { showSpend } from '../../../../core/base/spend.js';
import { linkTo } from '../data/place.js';
import { Facts } from '../parts/facts.js';
import { showCost, showElapsed } from '../parts/format.js';
import { Pill, Progress, present, statusOf, toneOf } from '../parts/status.js';
import { useTime } from './clock.js';
import type { Scene } from './scene.js';

function Elapsed({ scene }: { scene: Scene }): JSX.Element {
  return <>{showElapsed(useTime(scene) - Date.parse(scene.state.startedAt))}</>;
}

function Tally({ scene }: { scene: Scene }): JSX.Element {
  const counts: Record<string, number> = {};
  for (const status of scene.tasks.map(statusOf)) counts[status] = (counts[status] ?? 0) + 1;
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

export function Header({ scene }: { scene: Scene }): JSX.Element {
  const { state, id } = scene;
  const { spend, saved, parent } = state;
  return (
    <header class="run-header">
      <div class="run-name">
        <div>
          <h1 class="clip">{state.scope.title}</h1>
          <Pill status={scene.status} />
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
      <Tally scene={scene} />
      <Facts
        of={{
          Elapsed: <Elapsed scene={scene} />,
          'Agent calls': spend.calls,
          Cost: <span title={showSpend(spend)}>{showCost(spend)}</span>,
          Cached: saved.calls > 0 ? <span title={`saved ${showSpend(saved)}`}>{saved.calls}</span> : undefined,
        }}
      />
    </header>
  );
}

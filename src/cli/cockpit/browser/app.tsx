import './shell/shell.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Overview } from '../api.js';
import { useOverview } from './data/overview.js';
import { usePlace } from './data/place.js';
import { neighbour, useKeys } from './parts/keys.js';
import { Command, Empty, Problem } from './parts/notice.js';
import { statusOf } from './parts/status.js';
import { RunPage } from './run-page.js';
import { Sidebar } from './shell/sidebar.js';

/** The title shows pending approvals, so that a background tab shows them too. */
function titleOf({ project, runs }: Overview, id: string | undefined): string {
  const waiting = runs.reduce((sum, run) => sum + run.approvals, 0);
  const run = runs.find((other) => other.id === id);
  const parts = [run && statusOf(run), run?.counts && run.title, project, 'alembic'].filter(Boolean);
  return `${waiting > 0 ? `(${waiting}) ` : ''}${parts.join(' · ')}`;
}

export function App(): JSX.Element {
  const { overview, trouble } = useOverview();
  const [place, go] = usePlace();
  const ids = overview?.runs.map((run) => run.id) ?? [];
  const [newest] = ids;
  useEffect(() => {
    // Pin the run once it is chosen, so that the page does not jump when a new run starts.
    if (place.run === undefined && newest !== undefined) go({ ...place, run: newest });
  }, [place.run, newest]);
  useEffect(() => {
    if (overview) document.title = titleOf(overview, place.run);
  }, [overview, place.run]);
  useKeys({
    J: () => go({ run: neighbour(ids, place.run, 1) }),
    K: () => go({ run: neighbour(ids, place.run, -1) }),
  });

  return (
    <div class="app">
      <Sidebar overview={overview} place={place} />
      <main>
        {trouble && <Problem trouble={trouble}>{overview && 'What you see may be out of date.'}</Problem>}
        {overview && place.run !== undefined && (
          <RunPage key={place.run} id={place.run} overview={overview} isOnline={!trouble} place={place} go={go} />
        )}
        {overview?.runs.length === 0 && place.run === undefined && (
          <Empty title="No runs yet">
            <p>Start one in {overview.project}, and it will appear here.</p>
            <Command text="alembic run alembic.dag.yaml" />
            <Command text="alembic execute --next" />
          </Empty>
        )}
      </main>
    </div>
  );
}

import './run/run.css';
import type { FunctionComponent, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { State } from '../../../core/state/model/state.js';
import { runStatus } from '../../../core/state/selectors/run-status.js';
import { Compare } from './compare/compare.js';
import { type Journal, useJournal } from './data/journal.js';
import { Graph } from './graph/graph.js';
import { Contained } from './parts/contained.js';
import { neighbour, useKeys } from './parts/keys.js';
import { Empty, Problem } from './parts/notice.js';
import { Tabs } from './parts/tabs.js';
import { Plan } from './plan/plan.js';
import { Approvals } from './question/approvals.js';
import { Review } from './review/review.js';
import { Events } from './run/events.js';
import { Header } from './run/header.js';
import { Outlook } from './run/outlook.js';
import { Slider } from './run/slider.js';
import { matcher, matchesTask, type Surroundings, useMoment, type ViewModel } from './run/view-model.js';
import { TaskPanel } from './task/task-panel.js';
import { Timeline } from './timeline/timeline.js';

function viewsOf({ kind }: State): Record<string, FunctionComponent<{ viewModel: ViewModel }>> {
  const views = { graph: Graph, timeline: Timeline, events: Events, compare: Compare };
  if (kind === 'forge') return views;
  if (kind === 'plan') return { review: Review, plan: Plan, ...views };
  return kind === 'dag' ? { review: Review, ...views, gates: Plan } : { review: Review, ...views };
}

function openingView(state: State, at: number | undefined): string {
  const isOver = runStatus(state) === 'DONE' || (state.outcome && state.head.commit !== state.base.commit);
  if (isOver && at === undefined && state.kind !== 'forge') return 'review';
  return state.kind === 'plan' ? 'plan' : 'graph';
}

function Run(props: Surroundings & { journal: Journal; latest: State }): JSX.Element {
  const { journal, latest, place, go } = props;
  const [filter, setFilter] = useState('');
  const filterBox = useRef<HTMLInputElement>(null);
  const viewModel: ViewModel = { ...props, ...useMoment(journal, latest, place.at), filter, matches: matcher(filter) };
  const views = viewsOf(latest);
  const names = Object.keys(views);
  // Chosen once, so that a run which ends does not change the view under its reader.
  const [opening] = useState(() => openingView(latest, place.at));
  const view = names.find((name) => name === place.view) ?? opening;
  const View = views[view] ?? Graph;

  function stepTask(by: number): void {
    const ids = viewModel.tasks.filter((task) => matchesTask(viewModel, task)).map((task) => task.id);
    go({ task: neighbour(ids, place.task, by) });
  }
  function leaveFilter(event: KeyboardEvent): void {
    if (event.key === 'Enter') stepTask(1);
    if (event.key === 'Escape') setFilter('');
    if (event.key === 'Enter' || event.key === 'Escape') filterBox.current?.blur();
  }
  useKeys({
    ...Object.fromEntries(names.map((name, index) => [index + 1, () => go({ view: name })])),
    j: () => stepTask(1),
    k: () => stepTask(-1),
    '/': () => filterBox.current?.select(),
    Escape: () => go({ task: undefined }),
  });

  return (
    <div class="run">
      <Header viewModel={viewModel} />
      <div class="stage">
        <div class="notices">
          <Outlook viewModel={viewModel} />
          <Approvals viewModel={viewModel} />
        </div>
        <div class="toolbar">
          <Tabs panel="view" label="Views" names={names} chosen={view} choose={(name) => go({ view: name })} />
          <input
            ref={filterBox}
            type="search"
            aria-label="Filter"
            placeholder="Filter by name or status"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
            onKeyDown={leaveFilter}
          />
        </div>
        <div id="view" class="view" role="tabpanel" aria-labelledby={`view-${view}`}>
          <Contained key={view} until={viewModel.state}>
            <View viewModel={viewModel} />
          </Contained>
        </div>
      </div>
      {place.task !== undefined && <TaskPanel viewModel={viewModel} id={place.task} />}
      <Slider viewModel={viewModel} />
    </div>
  );
}

export function RunPage(props: Surroundings): JSX.Element {
  const journal = useJournal(props.id);
  const { state, damage } = journal;
  // If the server is unreachable, the app already shows that error.
  const trouble = props.isOnline ? journal.trouble : undefined;
  return (
    <>
      {trouble && <Problem trouble={trouble} />}
      {damage && <Problem trouble={damage}>{state && `This is the run up to event ${state.last.seq}.`}</Problem>}
      {state ? (
        <Run {...props} isOnline={props.isOnline && !journal.trouble} journal={journal} latest={state} />
      ) : (
        <Empty title={journal.trouble || damage ? 'There is nothing to show of this run' : 'Reading the journal…'} />
      )}
    </>
  );
}

import './timeline.css';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../../core/base/group-by.js';
import { taskById } from '../../../../core/state/selectors/tasks.js';
import { extentOf, scaleFor } from '../history/scale.js';
import { type Span, type SpanKind, spansOf } from '../history/spans.js';
import { percent, showCost, showElapsed } from '../parts/format.js';
import { Empty } from '../parts/notice.js';
import { Rows } from '../parts/rows.js';
import { shortNames } from '../parts/short-names.js';
import { Mark, statusOf } from '../parts/status.js';
import { useTime } from '../run/clock.js';
import { matchesTask, type ShownTask, type ViewModel } from '../run/view-model.js';
import { Lane } from './lane.js';

/** One row: a task, or a kind of run-level work. */
interface Line {
  readonly name: string;
  readonly task?: ShownTask;
  readonly spans: readonly Span[];
}

const NAME_CHARS = { narrow: 11, wide: 16 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const LEGEND: readonly (readonly [SpanKind, string])[] = [
  ['attempt', 'attempt'],
  ['agent', 'agent'],
  ['checking', 'checking'],
  ['passed', 'check passed'],
  ['failed', 'check failed'],
  ['landing', 'landing'],
  ['parked', 'waiting for a person'],
];

function linesOf(viewModel: ViewModel, spans: readonly Span[]): Line[] {
  const ofRun = groupBy(
    spans.filter(({ task }) => task === undefined),
    ({ line }) => line,
  );
  const ofTasks = groupBy(spans, ({ task }) => task);
  const tasks = viewModel.tasks.filter((task) => matchesTask(viewModel, task));
  return [
    ...[...ofRun].filter(([name]) => viewModel.matches(name)).map(([name, spans]) => ({ name, spans })),
    ...tasks.map((task) => ({ name: task.id, task, spans: ofTasks.get(task.id) ?? [] })),
  ];
}

export function Timeline({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const { journal, entries, state, latest, place, isPresent, go } = viewModel;
  const now = useTime(viewModel);
  const all = useMemo(() => spansOf(journal.entries), [journal.entries]);
  const spans = useMemo(() => (isPresent ? all : spansOf(entries)), [entries]);
  const lines = linesOf(viewModel, spans);
  const start = Date.parse(entries[0]?.at ?? state.startedAt);
  // The axis covers the whole run, so that it does not move with the slider. A filter narrows it.
  const end = Math.max(now, Date.parse(latest.last.at));
  const focus = viewModel.filter === '' ? undefined : lines.map(({ name }) => name).join('\n');
  const scale = useMemo(() => {
    const wanted = new Set(focus?.split('\n'));
    const focused = all.filter(({ task, line }) => wanted.has(task ?? line));
    return focused.length > 0 ? scaleFor(focused, ...extentOf(focused, end)) : scaleFor(all, start, end);
  }, [all, end, focus]);
  const room = innerWidth < 1120 ? NAME_CHARS.narrow : NAME_CHARS.wide;
  const names = useMemo(
    () =>
      shortNames(
        viewModel.tasks.map(({ id }) => id),
        room,
      ),
    [viewModel.tasks.length, state.amendedAt, room],
  );
  if (lines.length === 0) return <Empty title="No task to show" />;

  const lane = (line: Line): JSX.Element => <Lane spans={line.spans} scale={scale} now={now} isPresent={isPresent} />;
  return (
    <>
      <div class="row line axis" aria-hidden="true">
        <span>Task</span>
        <span class="lane">
          {TICKS.map((tick) => (
            <span key={tick} style={{ left: percent(tick), translate: percent(-tick) }}>
              {showElapsed(scale.time(tick) - start)}
            </span>
          ))}
        </span>
        <span class="number">Tries</span>
        <span class="number">Cost</span>
      </div>
      <Rows label="Timeline" items={lines} current={lines.findIndex(({ task }) => task && task.id === place.task)}>
        {(line) =>
          line.task ? (
            <button
              type="button"
              class="row line"
              aria-current={line.name === place.task}
              onClick={() => go({ task: line.name })}
            >
              <span class="clip" title={line.task.title}>
                <Mark status={statusOf(line.task)} /> {names.get(line.name) ?? line.name}
              </span>
              {lane(line)}
              <span class="number quiet">{line.task.attempts || '–'}</span>
              <span class="number quiet">{showCost(taskById(state, line.name).spend)}</span>
            </button>
          ) : (
            <div class="row line">
              <span class="clip quiet">{line.name}</span>
              {lane(line)}
            </div>
          )
        }
      </Rows>
      <ul class="legend" aria-label="Legend">
        {LEGEND.map(([kind, name]) => (
          <li key={kind}>
            <span class="span" data-kind={kind} /> {name}
          </li>
        ))}
      </ul>
    </>
  );
}

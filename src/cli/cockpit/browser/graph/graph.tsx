import './graph.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { px } from '../parts/format.js';
import { useKeys } from '../parts/keys.js';
import { Empty } from '../parts/notice.js';
import { shortNames } from '../parts/short-names.js';
import { statusOf, toneOf } from '../parts/status.js';
import type { Box } from '../parts/viewport.js';
import { activityOf, matchesTask, type ShownTask, type ViewModel } from '../run/view-model.js';
import { useCamera } from './camera.js';
import { beside, type Edge, type Layout } from './layout.js';
import { useLayout } from './use-layout.js';

const NAME_CHARS = { cards: 15, tiles: 11 };
const ZOOM_STEP = 1.25;
const LEGIBLE_ZOOM = 0.55;

function Edges({ viewModel, layout }: { viewModel: ViewModel; layout: Layout }): JSX.Element {
  const declared = new Set(viewModel.tasks.map((task) => task.id));
  const edges = layout.edges.filter(({ from, to }) => declared.has(from) && declared.has(to));
  const chosen = edges.filter(({ from, to }) => from === viewModel.place.task || to === viewModel.place.task);
  const pathOf = (some: readonly Edge[]): string => some.map(({ path }) => path).join('');
  return (
    <svg width={layout.width} height={layout.height} aria-hidden="true">
      {layout.style === 'cards' && <path d={pathOf(edges)} />}
      <path class="chosen" d={pathOf(chosen)} />
    </svg>
  );
}

function cardFace(viewModel: ViewModel, task: ShownTask, name: string): JSX.Element {
  const doing = task.status === 'RUNNING' ? activityOf(viewModel, task.id) : undefined;
  const title = task.title === task.id ? statusOf(task).toLowerCase() : task.title;
  return (
    <>
      <strong class="clip">{name}</strong>
      {task.attempts > 1 && <span class="tries">×{task.attempts}</span>}
      <small class="clip">{doing ?? title}</small>
    </>
  );
}

function Canvas({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  const { tasks, place, go } = viewModel;
  const layout = useLayout(viewModel);
  const camera = useCamera(layout, layout.boxes.get(place.task ?? ''));
  const { ref, zoom, zoomBy, fit } = camera;
  const names = useMemo(() => shortNames([...layout.boxes.keys()], NAME_CHARS[layout.style]), [layout]);
  const nameOf = ({ id }: ShownTask): string => names.get(id) ?? id;
  const isLegible = zoom >= LEGIBLE_ZOOM;
  useKeys({ '+': () => zoomBy(ZOOM_STEP), '=': () => zoomBy(ZOOM_STEP), '-': () => zoomBy(1 / ZOOM_STEP), 0: fit });
  useLayoutEffect(() => {
    if (ref.current?.contains(document.activeElement))
      ref.current.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  }, [place.task]);

  function move(event: KeyboardEvent, from: string): void {
    const ids = tasks.map((task) => task.id);
    const next = beside(layout, from, event.key, ids);
    if (next === undefined) return;
    event.preventDefault();
    go({ task: next });
  }

  // The graph is one Tab stop. The arrow keys move within it.
  const entrance = (tasks.find(({ id }) => id === place.task) ?? tasks[0])?.id;
  const node = (task: ShownTask, box: Box): JSX.Element => (
    <button
      key={task.id}
      type="button"
      class="node"
      style={`left:${px(box.x)};top:${px(box.y)};width:${px(box.width)};height:${px(box.height)}`}
      data-tone={toneOf(statusOf(task))}
      data-dimmed={!matchesTask(viewModel, task)}
      aria-label={`${task.id}, ${statusOf(task)}`}
      aria-current={task.id === place.task}
      title={task.title === task.id ? task.id : `${task.id}: ${task.title}`}
      tabIndex={task.id === entrance ? 0 : -1}
      onClick={() => go({ task: task.id })}
      onKeyDown={(event) => move(event, task.id)}
    >
      {layout.style === 'cards' ? cardFace(viewModel, task, nameOf(task)) : isLegible && nameOf(task)}
    </button>
  );

  return (
    <div class="graph" data-style={layout.style} data-far={!isLegible}>
      <div class="graph-scroller" ref={ref} onPointerMove={camera.drag} onWheel={camera.wheel}>
        <div class="graph-frame" style={{ width: px(layout.width * zoom), height: px(layout.height * zoom) }}>
          <div class="graph-canvas" style={{ transform: `scale(${zoom})` }}>
            <Edges viewModel={viewModel} layout={layout} />
            {tasks.flatMap((task) => {
              const box = layout.boxes.get(task.id);
              return box && (camera.sees(box) || task.id === entrance) ? [node(task, box)] : [];
            })}
          </div>
        </div>
      </div>
      <div class="zoom steps">
        <button type="button" aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" onClick={fit}>
          Fit
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)}>
          +
        </button>
      </div>
    </div>
  );
}

export function Graph({ viewModel }: { viewModel: ViewModel }): JSX.Element {
  return viewModel.tasks.length > 0 ? (
    <Canvas viewModel={viewModel} />
  ) : (
    <Empty title="No task has been declared yet" />
  );
}

import { useMemo } from 'preact/hooks';
import type { State } from '../../../../core/state/model/state.js';
import { standings } from '../../../../core/state/selectors/standing.js';
import { taskAt } from '../../../../core/state/selectors/tasks.js';
import type { ViewModel } from '../run/view-model.js';
import { type GraphNode, type Layout, layOut } from './layout.js';

function shapeOf(state: State): string {
  const nodes = standings(state).map(
    ({ task, rank }): GraphNode => ({
      id: task.definition.id,
      rank,
      parents: task.parents.map((slot) => taskAt(state, slot).definition.id),
    }),
  );
  return JSON.stringify(nodes);
}

/** Laid out again only when the graph changes. Earlier states reuse the latest layout, so that nothing jumps. */
export function useLayout({ state, latest }: ViewModel): Layout {
  // Only an amendment takes tasks or links away.
  const basis = state.amendedAt === latest.amendedAt ? latest : state;
  const shape = useMemo(() => shapeOf(basis), [basis]);
  return useMemo(() => layOut(JSON.parse(shape)), [shape]);
}

import { type Change, type Graph, knowledgeGraph } from '../../../core/reports/graph/graph.js';
import type { State } from '../../../core/state/model/state.js';
import { allTasks } from '../../../core/state/selectors/tasks.js';
import { isReadable } from '../../executors/checks/syntax/sources.js';
import { changedSymbols } from '../../executors/checks/syntax/symbols.js';
import type { Repo } from '../../system/git/repo.js';
import { touchesOf } from '../../system/git/touches.js';

/** Files and symbols come from the landed commits, never from what an agent said that it did. */
export async function readGraph(state: State, repo: Repo): Promise<Graph> {
  const landings = allTasks(state).flatMap(({ landed, reopenings = [] }) =>
    [...reopenings.map((earlier) => earlier.landed), landed].flatMap((one) =>
      one && one.rev.commit !== one.base.commit ? one : [],
    ),
  );
  const touches = await touchesOf(repo, landings);
  const withCode = landings.filter(({ rev }) => touches.get(rev.commit)?.some(({ path }) => isReadable(path)));
  const found = await changedSymbols(
    repo,
    withCode.map(({ base, rev }) => [base.tree, rev.tree]),
  );
  const symbolsOf = new Map(withCode.map((landing, place) => [landing, found[place]]));
  const changes = new Map<string, Change>();
  for (const landing of landings) {
    const { task, rev } = landing;
    const files = touches.get(rev.commit) ?? [];
    const symbols = symbolsOf.get(landing) ?? [];
    const earlier = changes.get(task) ?? { files: [], symbols: [] };
    changes.set(task, { files: [...earlier.files, ...files], symbols: [...earlier.symbols, ...symbols] });
  }
  return knowledgeGraph(state, changes);
}

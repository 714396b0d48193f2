import { type Change, type Graph, knowledgeGraph } from '../../../core/reports/graph/graph.js';
import type { State } from '../../../core/state/model/state.js';
import { allTasks } from '../../../core/state/selectors/tasks.js';
import { isReadable, openSources } from '../../executors/checks/syntax/sources.js';
import { changedSymbols } from '../../executors/checks/syntax/symbols.js';
import { openTrees } from '../../system/git/read-trees.js';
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
  const trees = openTrees(repo);
  const sources = openSources(trees);
  const changes = new Map<string, Change>();
  for (const { task, base, rev } of landings) {
    const files = touches.get(rev.commit) ?? [];
    const hasCode = files.some(({ path }) => isReadable(path));
    const symbols = hasCode ? await changedSymbols(trees, base.tree, rev.tree, sources) : [];
    const earlier = changes.get(task) ?? { files: [], symbols: [] };
    changes.set(task, { files: [...earlier.files, ...files], symbols: [...earlier.symbols, ...symbols] });
  }
  return knowledgeGraph(state, changes);
}

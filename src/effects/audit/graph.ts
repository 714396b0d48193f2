import pLimit from 'p-limit';
import { type Change, type Graph, knowledgeGraph } from '../../core/graph/graph.js';
import type { State } from '../../core/state.js';
import { allTasks } from '../../core/tasks/select.js';
import { openTrees } from '../git/read-trees.js';
import type { Repo } from '../git/repo.js';
import { changedSymbols } from '../syntax/symbols.js';
import { touchesOf } from './touches.js';

const TASKS_AT_ONCE = 4;

/** Files and symbols come from the landed commits, never from what an agent said that it did. */
export async function readGraph(state: State, repo: Repo): Promise<Graph> {
  const landings = allTasks(state).flatMap(({ definition, landed }) =>
    landed && landed.rev.commit !== landed.base.commit ? [{ task: definition.id, ...landed }] : [],
  );
  const touches = await touchesOf(repo, landings);
  const trees = openTrees(repo);
  const changes = await pLimit(TASKS_AT_ONCE).map(landings, async ({ task, base, rev }): Promise<[string, Change]> => {
    const symbols = await changedSymbols(trees, base.tree, rev.tree);
    return [task, { files: touches.get(rev.commit) ?? [], symbols }];
  });
  return knowledgeGraph(state, new Map(changes));
}

import type { Pulled } from '../../../../core/schema/values/agent-outcome.js';
import type { CheckContext } from '../context/context.js';
import { pathsOf } from './grafts.js';

/** `older` with the files that came with a pull. With `untouched`, only those that the subject has left as they came. */
export async function withPulled(
  { trees, tree }: CheckContext,
  older: string,
  pulled: Pulled | undefined,
  { untouched = false } = {},
): Promise<string> {
  if (!pulled) return older;
  const changed = new Set(pathsOf(await trees.changes(older, tree)));
  const edited = new Set(untouched ? pathsOf(await trees.changes(pulled.to.tree, tree)) : []);
  const brought = pathsOf(await trees.changes(pulled.from, pulled.to.tree));
  const paths = brought.filter((path) => changed.has(path) && !edited.has(path));
  return trees.graft(older, pulled.to.tree, paths);
}

import { type Refusal, refuse } from '../../base/refusal.js';
import { didYouMean } from '../../base/spelling.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';

/** Nodes are numbers, and each lists its parents. Nothing here recurses, so a chain may be any length. */
export type Graph = ReadonlyMap<number, readonly number[]>;

/** Parents before children. Nodes on or after a cycle are left out, and parents outside the graph are ignored. */
function topologicalOrder(graph: Graph): number[] {
  const waiting = new Map<number, number>();
  const children = new Map<number, number[]>([...graph.keys()].map((node) => [node, []]));
  for (const [node, parents] of graph) {
    const inside = parents.filter((parent) => graph.has(parent));
    waiting.set(node, inside.length);
    for (const parent of inside) children.get(parent)?.push(node);
  }
  const order = [...graph.keys()].filter((node) => waiting.get(node) === 0);
  for (const node of order) {
    for (const child of children.get(node) ?? []) {
      const left = (waiting.get(child) ?? 0) - 1;
      waiting.set(child, left);
      if (left === 0) order.push(child);
    }
  }
  return order;
}

/** 0 without parents, else one more than the highest parent. */
export function ranksOf(graph: Graph): Map<number, number> {
  const ranks = new Map<number, number>();
  for (const node of topologicalOrder(graph)) {
    const above = (graph.get(node) ?? []).reduce((rank, parent) => Math.max(rank, ranks.get(parent) ?? -1), -1);
    ranks.set(node, above + 1);
  }
  return ranks;
}

/** The length of the longest chain that waits on each node. */
export function heightsOf(graph: Graph): Map<number, number> {
  const heights = new Map<number, number>();
  for (const node of topologicalOrder(graph).reverse()) {
    const height = heights.get(node) ?? 0;
    for (const parent of graph.get(node) ?? []) heights.set(parent, Math.max(heights.get(parent) ?? 0, height + 1));
  }
  return heights;
}

function findCycle(graph: Graph): number[] | undefined {
  const sorted = new Set(topologicalOrder(graph));
  const isStuck = (node: number): boolean => !sorted.has(node);
  const path = new Map<number, number>();
  let node = [...graph.keys()].find(isStuck);
  while (node !== undefined && !path.has(node)) {
    path.set(node, path.size);
    node = graph.get(node)?.find(isStuck);
  }
  return node === undefined ? undefined : [...[...path.keys()].slice(path.get(node)), node];
}

/**
 * Nodes are indexes into the list. A task waits for its dependencies, and for the subtasks that name it as their
 * parent.
 */
export function graphOf(tasks: readonly TaskDefinition[]): Graph {
  const places = new Map(tasks.map((task, place) => [task.id, place]));
  const graph = new Map(tasks.map((task, place) => [place, task.dependsOn.flatMap((id) => places.get(id) ?? [])]));
  for (const [place, { parent }] of tasks.entries()) {
    if (parent !== undefined) graph.get(places.get(parent) ?? -1)?.push(place);
  }
  return graph;
}

export interface GraphFault {
  /** The index of the task at fault, and the field and item that are wrong. */
  readonly place: number;
  readonly field: 'id' | 'dependsOn' | 'parent';
  readonly item?: number;
  readonly refusal: Refusal;
}

const SHOWN_CYCLE = 12;

export function findGraphFault(tasks: readonly TaskDefinition[]): GraphFault | undefined {
  const fault = (at: Omit<GraphFault, 'refusal'>, message: string, hint: string): GraphFault => ({
    ...at,
    refusal: refuse('bad-input', message, hint),
  });
  // Ids name folders and refs, which some file systems do not tell apart by case.
  const seen = new Map<string, string>();
  for (const [place, { id }] of tasks.entries()) {
    const twin = seen.get(id.toLowerCase());
    const clash = twin === id ? '' : `, which differs from "${twin}" only in case`;
    if (twin)
      return fault({ place, field: 'id' }, `duplicate task id "${id}"${clash}`, 'give each task an id of its own');
    seen.set(id.toLowerCase(), id);
  }

  const ids = new Set(seen.values());
  for (const [place, { id, dependsOn, parent }] of tasks.entries()) {
    const item = dependsOn.findIndex((other) => !ids.has(other));
    const missing = dependsOn[item];
    if (missing !== undefined) {
      const hint = didYouMean(missing, ids, 'add that task, or remove the dependency');
      return fault(
        { place, field: 'dependsOn', item },
        `task "${id}" depends on "${missing}", which does not exist`,
        hint,
      );
    }
    if (parent !== undefined && !ids.has(parent)) {
      const hint = didYouMean(parent, ids, '"parent" names the task that this one is a part of');
      return fault({ place, field: 'parent' }, `task "${id}" has the parent "${parent}", which does not exist`, hint);
    }
  }

  const cycle = findCycle(graphOf(tasks));
  if (!cycle) return undefined;
  const names = cycle.map((place) => tasks[place]?.id);
  const shown = names.length > SHOWN_CYCLE ? [...names.slice(0, SHOWN_CYCLE - 2), '…', ...names.slice(-2)] : names;
  const message = `Circular dependency detected: ${shown.join(' → ')}`;
  return fault({ place: cycle[0] ?? 0, field: 'dependsOn' }, message, 'remove one dependency of the cycle');
}

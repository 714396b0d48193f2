import { Graph, layout as runDagre } from '@dagrejs/dagre';
import type { Box } from '../parts/viewport.js';

export interface GraphNode {
  readonly id: string;
  readonly rank: number;
  readonly parents: readonly string[];
}

export interface Edge {
  readonly from: string;
  readonly to: string;
  /** SVG path data. */
  readonly path: string;
}

export interface Layout {
  /** A graph that is too large for dagre is laid out as tiles, rank by rank. */
  readonly style: 'cards' | 'tiles';
  readonly width: number;
  readonly height: number;
  readonly boxes: ReadonlyMap<string, Box>;
  readonly edges: readonly Edge[];
}

interface Point {
  readonly x: number;
  readonly y: number;
}

const MARGIN = 28;
const CARD = { width: 184, height: 54 };
const TILE = { width: 128, height: 30, gap: 6, rankGap: 22 };
/** Dagre's time grows steeply with the number of nodes, and it adds a node wherever an edge crosses a rank. */
const MOST_DAGRE_NODES = 400;
const WIDEST_RANK = 16;

function edgeBetween(boxes: Layout['boxes'], from: string, to: string, bends: readonly Point[]): Edge[] {
  const [above, below] = [boxes.get(from), boxes.get(to)];
  if (!above || !below) return [];
  let last: Point = { x: above.x + above.width / 2, y: above.y + above.height };
  let path = `M${last.x} ${last.y}`;
  for (const point of [...bends, { x: below.x + below.width / 2, y: below.y }]) {
    const middle = (last.y + point.y) / 2;
    path += `C${last.x} ${middle} ${point.x} ${middle} ${point.x} ${point.y}`;
    last = point;
  }
  return [{ from, to, path }];
}

function asCards(nodes: readonly GraphNode[]): Layout {
  // Dagre keeps names in plain objects, where a task called `constructor` would not be safe.
  const keyOf = (id: string): string => `task ${id}`;
  const graph = new Graph().setGraph({ nodesep: 20, ranksep: 56, marginx: MARGIN, marginy: MARGIN });
  for (const { id } of nodes) graph.setNode(keyOf(id), { ...CARD });
  for (const { id, parents } of nodes) for (const parent of parents) graph.setEdge(keyOf(parent), keyOf(id), {});
  runDagre(graph);

  const boxOf = ({ x, y }: Point): Box => ({ x: x - CARD.width / 2, y: y - CARD.height / 2, ...CARD });
  const boxes = new Map(nodes.map(({ id }) => [id, boxOf(graph.node(keyOf(id)))]));
  // Dagre's points alternate between the ranks and inside them. An edge passes straight through each rank.
  const bendsOf = (points: Point[]): Point[] =>
    points
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1)
      .flatMap(({ x, y }) => [-1, 1].map((side) => ({ x, y: y + (side * CARD.height) / 2 })));
  const edges = nodes.flatMap(({ id, parents }) =>
    parents.flatMap((parent) => edgeBetween(boxes, parent, id, bendsOf(graph.edge(keyOf(parent), keyOf(id)).points))),
  );
  return { style: 'cards', width: graph.graph().width, height: graph.graph().height, boxes, edges };
}

function asTiles(nodes: readonly GraphNode[], ranks: readonly GraphNode[][], widest: number): Layout {
  const { width, height, gap, rankGap } = TILE;
  // Aim for the shape of a screen, with no short last row in the widest rank.
  const rowsInWidest = Math.ceil(widest / Math.max(6, Math.sqrt(nodes.length / 2)));
  const columns = Math.ceil(widest / rowsInWidest);
  const boxes = new Map<string, Box>();
  let top = MARGIN;
  for (const rank of ranks) {
    for (const [index, { id }] of rank.entries()) {
      const [row, column] = [Math.floor(index / columns), index % columns];
      boxes.set(id, { x: MARGIN + column * (width + gap), y: top + row * (height + gap), width, height });
    }
    top += Math.ceil(rank.length / columns) * (height + gap) + rankGap;
  }
  const edges = nodes.flatMap(({ id, parents }) => parents.flatMap((parent) => edgeBetween(boxes, parent, id, [])));
  return { style: 'tiles', width: 2 * MARGIN + columns * (width + gap), height: top, boxes, edges };
}

/** Top to bottom: a task lies below all its dependencies. */
export function layOut(nodes: readonly GraphNode[]): Layout {
  const ranks: GraphNode[][] = [];
  for (const node of nodes) {
    ranks[node.rank] ??= [];
    ranks[node.rank]?.push(node);
  }
  const rankOf = new Map(nodes.map(({ id, rank }) => [id, rank]));
  const lengths = nodes.flatMap(({ rank, parents }) => parents.map((parent) => rank - (rankOf.get(parent) ?? 0)));
  const size = lengths.reduce((sum, length) => sum + length, nodes.length);
  const widest = ranks.reduce((most, rank) => Math.max(most, rank.length), 1);
  return size <= MOST_DAGRE_NODES && widest <= WIDEST_RANK ? asCards(nodes) : asTiles(nodes, ranks, widest);
}

const DIRECTIONS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The task that an arrow key selects: the best aligned one in the nearest row or column in that direction. */
export function beside({ boxes }: Layout, id: string, key: string, among: readonly string[]): string | undefined {
  const [from, way] = [boxes.get(id), DIRECTIONS[key]];
  if (!from || !way) return undefined;
  const ahead = among.flatMap((other) => {
    const { x, y } = boxes.get(other) ?? from;
    const [dx, dy] = [x - from.x, y - from.y];
    const along = dx * way.x + dy * way.y;
    return along > 0 && (way.y !== 0 || dy === 0) ? [{ other, along, aside: Math.abs(dx) }] : [];
  });
  return ahead.sort((a, b) => a.along - b.along || a.aside - b.aside)[0]?.other;
}

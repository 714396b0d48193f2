import { oneLine } from '../../base/text.js';
import type { Graph, GraphNode } from './graph.js';

const LABEL_CHARS = 120;

const SHAPES: Readonly<Record<GraphNode['type'], { readonly dot: string; readonly mermaid: [string, string] }>> = {
  task: { dot: 'box', mermaid: ['[', ']'] },
  file: { dot: 'note', mermaid: ['[/', '/]'] },
  code_symbol: { dot: 'ellipse', mermaid: ['([', '])'] },
  gate: { dot: 'hexagon', mermaid: ['{{', '}}'] },
  'formal-gate': { dot: 'doubleoctagon', mermaid: ['[[', ']]'] },
};

function labelOf({ type, label, metadata: { status, unverified } }: GraphNode): string {
  const standing = type === 'task' ? ` (${status}${unverified ? ', unverified' : ''})` : '';
  return `${oneLine(label, LABEL_CHARS)}${standing}`;
}

/** Nodes are drawn under their numbers, so that only their labels need escaping. */
function numbered({ nodes }: Graph): Map<string, string> {
  return new Map(nodes.map(({ id }, place) => [id, `n${place}`]));
}

export function toMermaid(graph: Graph): string {
  const names = numbered(graph);
  const escaped = (text: string): string =>
    text.replace(/[^\p{L}\p{N} ,./()_-]/gu, (sign) => `#${sign.codePointAt(0)};`);
  const nodes = graph.nodes.map((node) => {
    const [open, close] = SHAPES[node.type].mermaid;
    return `  ${names.get(node.id)}${open}"${escaped(labelOf(node))}"${close}`;
  });
  const edges = graph.edges.map(
    ({ source, type, target }) => `  ${names.get(source)} -->|${type}| ${names.get(target)}`,
  );
  return ['flowchart LR', ...nodes, ...edges].join('\n');
}

export function toDot(graph: Graph): string {
  const names = numbered(graph);
  const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const nodes = graph.nodes.map(
    (node) => `  ${names.get(node.id)} [shape=${SHAPES[node.type].dot}, label="${escaped(labelOf(node))}"];`,
  );
  const edges = graph.edges.map(
    ({ source, type, target }) => `  ${names.get(source)} -> ${names.get(target)} [label="${type}"];`,
  );
  return ['digraph run {', '  rankdir=LR;', ...nodes, ...edges, '}'].join('\n');
}

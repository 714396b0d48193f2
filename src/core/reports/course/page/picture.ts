import dagre from '@dagrejs/dagre';
import { oneLine } from '../../../base/text.js';
import type { Outline, Stop } from '../outline.js';
import { html, type Markup } from './markup.js';

const COLUMN_WIDTH = 760;
/** Below this the labels cannot be read, so the picture scrolls instead. */
const SMALLEST_SCALE = 0.62;
const LABEL_CHARS = 18;
const NOTE_CHARS = 22;

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Layout {
  readonly width: number;
  readonly height: number;
  readonly centres: readonly Point[];
  readonly paths: readonly (readonly Point[])[];
}

function sizeOf({ kind }: Stop): { width: number; height: number } {
  return kind === 'commit' ? { width: 112, height: 46 } : { width: 172, height: 54 };
}

function layOut({ stops, links }: Outline, rankdir: 'TB' | 'LR'): Layout {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir, nodesep: 14, ranksep: 36, marginx: 4, marginy: 4 });
  for (const [place, stop] of stops.entries()) graph.setNode(String(place), sizeOf(stop));
  // Of units that stand side by side, dagre puts the last first.
  for (const [from, to] of links.toReversed()) graph.setEdge(String(from), String(to), {});
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width: Math.ceil(width),
    height: Math.ceil(height),
    centres: stops.map((_, place) => graph.node(String(place))),
    paths: links.map(([from, to]) => graph.edge(String(from), String(to)).points),
  };
}

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** Rounds each corner off between the middles of the two lines that meet there. */
function curveThrough(points: readonly Point[]): string {
  const steps = points.map((point, place) => {
    const next = points[place + 1];
    if (place === 0) return `M${at(point)}`;
    if (!next) return `L${at(point)}`;
    return `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return steps.join('');
}

function drawStop(stop: Stop, { x, y }: Point): Markup {
  const { kind, label, note, lesson } = stop;
  const { width, height } = sizeOf(stop);
  const radius = kind === 'commit' || kind === 'milestone' ? height / 2 : 9;
  // The inner SVG clips a label of very wide letters.
  const shape = html`<g class="${kind}" transform="translate(${at({ x: x - width / 2, y: y - height / 2 })})">
    <title>${oneLine(`${label}: ${note}`)}</title>
    <rect width="${width}" height="${height}" rx="${radius}"/>
    <svg width="${width}" height="${height}">
      <text class="label" x="50%" y="${height / 2 - 3}">${oneLine(label, LABEL_CHARS)}</text>
      <text class="note" x="50%" y="${height / 2 + 14}">${oneLine(note, NOTE_CHARS)}</text>
    </svg>
  </g>`;
  return lesson === undefined ? shape : html`<a href="#unit-${lesson + 1}">${shape}</a>`;
}

/** It runs down the page, or across it where many units stand side by side. */
export function picture(route: Outline): Markup {
  const down = layOut(route, 'TB');
  const across = down.width > COLUMN_WIDTH ? layOut(route, 'LR') : down;
  const { width, height, centres, paths } = across.width < down.width ? across : down;
  const size = `max-width:${width}px;min-width:${Math.round(width * SMALLEST_SCALE)}px`;
  return html`<div class="picture" tabindex="0">
    <svg viewBox="0 0 ${width} ${height}" style="${size}" role="group" aria-label="The units and their order">
      <marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0L8 4L0 8z"/>
      </marker>
      ${paths.map((points) => html`<path class="link" d="${curveThrough(points)}" marker-end="url(#tip)"/>`)}
      ${route.stops.map((stop, place) => drawStop(stop, centres[place] ?? { x: 0, y: 0 }))}
    </svg>
  </div>`;
}

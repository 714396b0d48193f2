import type { Span } from './spans.js';

/** Maps time to a share of the width, from 0 to 1. */
export interface Scale {
  place(time: number): number;
  time(place: number): number;
  /** The long idle periods, which are shown compressed. */
  readonly pauses: readonly { readonly from: number; readonly to: number }[];
}

const SHORTEST_PAUSE_MS = 10_000;
/** The width of all the pauses together, as a share of the work's. */
const PAUSES_SHARE = 0.08;

function pausesIn(spans: readonly Span[], start: number, end: number): Scale['pauses'] {
  const work = spans.filter(({ kind }) => kind !== 'parked' && kind !== 'attempt').sort((a, b) => a.start - b.start);
  const pauses: { from: number; to: number }[] = [];
  let busyUntil = start;
  for (const span of [...work, { start: end, end }]) {
    if (span.start - busyUntil >= SHORTEST_PAUSE_MS) pauses.push({ from: busyUntil, to: span.start });
    busyUntil = Math.max(busyUntil, span.end ?? end);
  }
  return pauses;
}

/** Linear interpolation between the points (`xs[i]`, `ys[i]`). */
function interpolate(xs: readonly number[], ys: readonly number[], x: number): number {
  const next = xs.findIndex((other) => other > x);
  if (next <= 0) return ys.at(next) ?? 0;
  const [x0 = 0, x1 = 0] = xs.slice(next - 1);
  const [y0 = 0, y1 = 0] = ys.slice(next - 1);
  return y0 + ((x - x0) / (x1 - x0)) * (y1 - y0);
}

/** From the first start to the last end. A span that is still running ends `now`. */
export function extentOf(spans: readonly Span[], now: number): [start: number, end: number] {
  const start = spans.reduce((first, span) => Math.min(first, span.start), now);
  return [start, spans.reduce((last, span) => Math.max(last, span.end ?? now), start)];
}

/** Compresses idle time. Otherwise a night's wait for an approval would squeeze the work into one pixel. */
export function scaleFor(spans: readonly Span[], start: number, end: number): Scale {
  const pauses = pausesIn(spans, start, end);
  const paused = pauses.reduce((sum, { from, to }) => sum + to - from, 0);
  const pauseWidth = (Math.max(1, end - start - paused) * PAUSES_SHARE) / pauses.length;
  const times = [start, ...pauses.flatMap(({ from, to }) => [from, to]), end];
  let width = 0;
  const widths = times.map((time, index) => {
    // Work and pauses alternate.
    if (index > 0) width += index % 2 === 0 ? pauseWidth : time - (times[index - 1] ?? start);
    return width;
  });
  const places = widths.map((sum) => sum / (width || 1));
  return {
    place: (time) => interpolate(times, places, time),
    time: (place) => interpolate(places, times, place),
    pauses,
  };
}

import type { JSX } from 'preact';
import type { Scale } from '../history/scale.js';
import type { Span } from '../history/spans.js';
import { percent, showElapsed } from '../parts/format.js';

interface Props {
  readonly spans: readonly Span[];
  readonly scale: Scale;
  /** The end time of a span that is still running. */
  readonly now: number;
  readonly isPresent: boolean;
}

/** Best-of-N candidates run at the same time, so each gets its own track. The attempt's span is drawn behind them. */
function tracksOf(spans: readonly Span[], now: number): Map<Span, number> {
  const busyUntil: number[] = [];
  const tracks = new Map<Span, number>();
  for (const span of spans.filter(({ kind }) => kind !== 'attempt').sort((a, b) => a.start - b.start)) {
    const free = busyUntil.findIndex((until) => until <= span.start);
    const track = free === -1 ? busyUntil.length : free;
    busyUntil[track] = span.end ?? now;
    tracks.set(span, track);
  }
  return tracks;
}

export function Lane({ spans, scale, now, isPresent }: Props): JSX.Element {
  const tracks = tracksOf(spans, now);
  const trackCount = Math.max(0, ...tracks.values()) + 1;
  const stretch = (from: number, to: number): { left: string; width: string } => ({
    left: percent(scale.place(from)),
    width: percent(scale.place(to) - scale.place(from)),
  });
  return (
    <span class="lane">
      {scale.pauses.map(({ from, to }) => (
        <span key={from} class="pause" style={stretch(from, to)} title={`${showElapsed(to - from)} without work`} />
      ))}
      {spans.map((span, index) => (
        <span
          key={index}
          class="span"
          data-kind={span.kind}
          style={{ ...stretch(span.start, span.end ?? now), '--track': tracks.get(span), '--tracks': trackCount }}
          title={`${span.label}, ${showElapsed((span.end ?? now) - span.start)}`}
        />
      ))}
      {!isPresent && <span class="playhead" style={{ left: percent(scale.place(now)) }} />}
    </span>
  );
}

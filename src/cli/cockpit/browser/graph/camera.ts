import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Box, reveal, useViewport } from '../parts/viewport.js';
import type { Layout } from './layout.js';

export interface Camera {
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly zoom: number;
  zoomBy(factor: number): void;
  fit(): void;
  /** Whether a box of the layout is in or near the viewport. */
  sees(box: Box): boolean;
  drag(event: PointerEvent): void;
  wheel(event: WheelEvent): void;
}

const ZOOM = { least: 0.15, most: 2 };
/** A graph opens no smaller than this, so that it stays legible. Fit goes as small as it takes. */
const LEAST_AT_FIRST = { cards: 0.55, tiles: 0.25 };
const SPARE_PX = 200;

/** The browser scrolls. This adds zooming and dragging, and keeps `subject` in sight. */
export function useCamera(layout: Layout, subject: Box | undefined): Camera {
  const [ref, view] = useViewport();
  const [chosen, choose] = useState<number | 'fit'>();
  const fitting = Math.min(1, (view.width - 1) / layout.width, (view.height - 1) / layout.height);
  const zoom = chosen === 'fit' ? fitting : (chosen ?? Math.max(fitting, LEAST_AT_FIRST[layout.style]));
  const centre = useRef<{ x: number; y: number } | undefined>(undefined);

  function zoomBy(factor: number): void {
    const share = (offset: number, seen: number, whole: number): number => (offset + seen / 2) / Math.max(seen, whole);
    centre.current = {
      x: share(view.x, view.width, layout.width * zoom),
      y: share(view.y, view.height, layout.height * zoom),
    };
    choose(Math.min(ZOOM.most, Math.max(Math.min(ZOOM.least, fitting), zoom * factor)));
  }
  useLayoutEffect(() => {
    const { x, y } = centre.current ?? { x: 0.5, y: 0 };
    ref.current?.scrollTo(x * layout.width * zoom - view.width / 2, y * layout.height * zoom - view.height / 2);
  }, [chosen, view.width > 0]);
  useLayoutEffect(() => {
    if (!subject) return;
    const { x, y, width, height } = subject;
    reveal(ref.current, { x: x * zoom, y: y * zoom, width: width * zoom, height: height * zoom });
  }, [subject, zoom, view.width]);

  const overlaps = (start: number, length: number, from: number, seen: number): boolean =>
    (start + length) * zoom > from - SPARE_PX && start * zoom < from + seen + SPARE_PX;
  return {
    ref,
    zoom,
    zoomBy,
    fit: () => choose('fit'),
    sees: (box) => overlaps(box.x, box.width, view.x, view.width) && overlaps(box.y, box.height, view.y, view.height),
    drag(event) {
      if (event.buttons === 1 && event.pointerType === 'mouse')
        ref.current?.scrollBy(-event.movementX, -event.movementY);
    },
    wheel(event) {
      // A pinch on a touchpad arrives this way too.
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(event.deltaY < 0 ? 1.08 : 1 / 1.08);
    },
  };
}

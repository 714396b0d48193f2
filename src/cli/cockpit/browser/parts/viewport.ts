import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The part of a scrolling element that can be seen, so that only that part need be drawn. */
export function useViewport(): [RefObject<HTMLDivElement | null>, Box] {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<Box>({ x: 0, y: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const measure = (): void =>
      setBox({ x: element.scrollLeft, y: element.scrollTop, width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, box];
}

/** Scrolls `box` to the middle, unless it can be seen already. */
export function reveal(element: HTMLElement | null, { x, y, width, height }: Box): void {
  if (!element) return;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = element;
  if (x < scrollLeft || x + width > scrollLeft + clientWidth) element.scrollLeft = x + (width - clientWidth) / 2;
  if (y < scrollTop || y + height > scrollTop + clientHeight) element.scrollTop = y + (height - clientHeight) / 2;
}

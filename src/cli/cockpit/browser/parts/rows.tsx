import type { ComponentChild, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { px } from './format.js';
import { reveal, useViewport } from './viewport.js';

interface Props<T> {
  readonly label: string;
  readonly items: readonly T[];
  /** The index of the item to keep in view, or -1. */
  readonly current: number;
  readonly children: (item: T) => ComponentChild;
}

const ROW_PX = 32;
const SPARE_ROWS = 8;

/** A virtual list: only the visible rows are rendered. */
export function Rows<T>({ label, items, current, children }: Props<T>): JSX.Element {
  const [ref, { y, height }] = useViewport();
  useLayoutEffect(() => {
    if (current >= 0) reveal(ref.current, { x: 0, y: current * ROW_PX, width: 0, height: ROW_PX });
  }, [current, height]);
  const first = Math.max(0, Math.floor(y / ROW_PX) - SPARE_ROWS);
  const shown = items.slice(first, Math.ceil((y + height) / ROW_PX) + SPARE_ROWS);
  return (
    <div class="rows" ref={ref}>
      <ol aria-label={label} style={{ height: px(items.length * ROW_PX), paddingTop: px(first * ROW_PX) }}>
        {shown.map((item, index) => (
          <li key={first + index} aria-posinset={first + index + 1} aria-setsize={items.length}>
            {children(item)}
          </li>
        ))}
      </ol>
    </div>
  );
}

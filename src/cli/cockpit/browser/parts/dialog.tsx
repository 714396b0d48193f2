import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** The browser keeps the focus inside it, and closes it on Escape or by a form whose method is `dialog`. */
export function Dialog({ title, wide, onClose, children }: Props): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => ref.current?.showModal(), []);
  return (
    <dialog ref={ref} aria-label={title} data-wide={wide} onClose={onClose}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

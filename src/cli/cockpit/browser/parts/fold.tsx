import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  readonly summary: ComponentChildren;
  /** Whether it starts open. */
  readonly open?: boolean;
  readonly children: ComponentChildren;
}

/** A collapsible section. Its content is not rendered or fetched while it is closed. */
export function Fold({ summary, open = false, children }: Props): JSX.Element {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? open;
  return (
    <div class="fold">
      <button type="button" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        {summary}
      </button>
      {isOpen && <div>{children}</div>}
    </div>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  readonly summary: ComponentChildren;
  /** How it stands until a person says otherwise. */
  readonly open?: boolean;
  readonly children: ComponentChildren;
}

/** What is folded away is neither drawn nor fetched. */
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

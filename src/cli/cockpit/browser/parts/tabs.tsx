import type { JSX } from 'preact';
import { capitalised } from './format.js';
import { neighbour } from './keys.js';

interface Props<Name> {
  /** The id of the element with the role `tabpanel`. */
  readonly panel: string;
  readonly label: string;
  readonly names: readonly Name[];
  readonly chosen: Name;
  readonly choose: (name: Name) => void;
}

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Name extends string>({ panel, label, names, chosen, choose }: Props<Name>): JSX.Element {
  function step(event: KeyboardEvent): void {
    const next = neighbour(names, chosen, STEPS[event.key] ?? 0);
    if (next === undefined || next === chosen) return;
    choose(next);
    document.getElementById(`${panel}-${next}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
      {names.map((name) => (
        <button
          key={name}
          id={`${panel}-${name}`}
          type="button"
          role="tab"
          aria-selected={name === chosen}
          aria-controls={panel}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => choose(name)}
        >
          {capitalised(name)}
        </button>
      ))}
    </div>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.js';
import { useKeys } from '../parts/keys.js';

const SHORTCUTS: readonly (readonly [keys: string, action: string])[] = [
  ['j k', 'Next and previous task'],
  ['← ↑ → ↓', 'Move in the graph'],
  ['+ - 0', 'Zoom the graph, and fit it'],
  ['J K', 'Older and newer run'],
  ['1 2 3 4 5 6', 'Choose a view'],
  ['/', 'Filter'],
  ['[ ]', 'Back and forward by one event'],
  ['l', 'Return to the present'],
  ['a', 'Open the first question'],
  ['Esc', 'Close the task'],
  ['t', 'Change the theme'],
];

export function Help(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useKeys({ '?': () => setOpen(true) });
  return (
    <>
      <button type="button" class="ghost" onClick={() => setOpen(true)}>
        Keys <kbd>?</kbd>
      </button>
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <dl class="shortcuts">
            {SHORTCUTS.map(([keys, action]) => (
              <div key={keys}>
                <dt>{action}</dt>
                <dd>
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
          <form method="dialog" class="actions">
            <button type="submit">Close</button>
          </form>
        </Dialog>
      )}
    </>
  );
}

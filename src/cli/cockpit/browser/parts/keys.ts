import { useLayoutEffect } from 'preact/hooks';

const TYPING = 'input:not([type=range]), textarea, select';

/** Shortcuts for the whole page, by `KeyboardEvent.key`. They are off while a dialog is open or the user types. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    function act(event: KeyboardEvent): void {
      const action = actions[event.key];
      // A dialog can lose the focus, as when its button is disabled, so the event's target does not tell.
      const isTyping =
        document.querySelector('dialog[open]') ?? (event.target instanceof Element && event.target.closest(TYPING));
      // Many keyboards need AltGr, which can arrive as Ctrl and Alt, for a bracket.
      if (!action || isTyping || event.metaKey || (event.ctrlKey && !event.altKey)) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}

/** The item `by` positions after the chosen one, clamped to the ends. The first, if none is chosen. */
export function neighbour<T>(items: readonly T[], chosen: T | undefined, by: number): T | undefined {
  const index = chosen === undefined ? -1 : items.indexOf(chosen);
  return index === -1 ? items[0] : (items[index + by] ?? chosen);
}

import { useState } from 'preact/hooks';

/** Text that a person is typing. It outlasts its dialog and a reload, until it is set to nothing. */
export function useDraft(key: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => sessionStorage.getItem(key) ?? '');
  function change(typed: string): void {
    setText(typed);
    if (typed === '') sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, typed);
  }
  return [text, change];
}

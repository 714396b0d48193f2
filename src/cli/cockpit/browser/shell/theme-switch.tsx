import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useKeys } from '../parts/keys.js';

const NEXT: Readonly<Record<string, string>> = { system: 'dark', dark: 'light', light: 'system' };

export function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(() => localStorage.getItem('theme') ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem('theme', theme);
  }, [theme]);
  const change = (): void => setTheme(NEXT[theme] ?? 'system');
  useKeys({ t: change });
  return (
    <button type="button" class="ghost" onClick={change}>
      Theme: {theme}
    </button>
  );
}

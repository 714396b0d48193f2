import { go } from './go.js';
import { javascript } from './javascript.js';
import type { Language } from './language.js';
import { php } from './php.js';
import { python } from './python.js';
import { rust } from './rust.js';

const LANGUAGES: readonly Language[] = [javascript, python, go, rust, php];

export function languageOf(path: string): { language: Language; grammar: string } | undefined {
  for (const language of LANGUAGES) {
    const match = Object.entries(language.grammars).find(([extension]) => path.endsWith(`.${extension}`));
    if (match) return { language, grammar: match[1] };
  }
  return undefined;
}

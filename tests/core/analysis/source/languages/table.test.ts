import { expect, it } from 'vitest';
import { languageOf } from '../../../../../src/core/analysis/source/languages/table.js';
import { parse, show, words } from '../snippets.js';

it.each([
  ['javascript', 'a.js a.jsx a.mjs a.cjs'],
  ['typescript', 'a.ts a.mts a.cts'],
  ['tsx', 'a.tsx'],
  [undefined, 'a.json a.js.map cats'],
])('chooses the grammar %s for %s', (grammar, paths) => {
  expect(new Set(words(paths).map((path) => languageOf(path)?.grammar))).toEqual(new Set([grammar]));
});

it('reads every case of a switch that is too long to nest', async () => {
  const cases = Array.from({ length: 500 }, (_, key) => `case ${key}: return ${key};`);
  const { code } = await parse('a.js', `switch (x) { ${cases.join(' ')} default: other(); }`);
  expect(code.parts.slice(-2).map(show)).toEqual(['if((x == 499), {return(499)}, {})', 'other()']);
});

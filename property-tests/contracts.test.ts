import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isRefusal } from '../src/core/base/refusal.js';
import { parseContract } from '../src/core/formats/contract.js';
import { Assertion } from '../src/core/schema/values/assertion.js';

const RUNS = { seed: 1, numRuns: 2000 };
const read = (text: string) => parseContract(text, 'contract.md');

it('gives the stated assertions and their lines, whatever stands between them', () => {
  const opening = fc.constantFrom('### ', '## 1.2 ', '- ', '- [x] ', '3. ', '| ', '');
  const between = fc.constantFrom(
    [],
    [''],
    ['## Val-de-Marne'],
    ['VAL-X-1 is only spoken of, as is `VAL-X-2`.'],
    ['```inline``` code'],
    ['````md', '```', '### VAL-X-3: an example', '````'],
    ['~~~', '<!--', '- VAL-X-4: an example', '~~~'],
    ['<!--', '```', '### VAL-X-5: dropped', '-->'],
  );
  const sections = fc.array(fc.tuple(between, opening), { maxLength: 8 });
  const property = fc.property(sections, fc.constantFrom('\n', '\r\n', '\r'), (parts, ending) => {
    const lines: string[] = [];
    const stated = parts.map(([before, open], n) => {
      const line = lines.push(...before, `${open}VAL-A-${n}: holds ${n}`);
      return { id: `VAL-A-${n}`, title: `holds ${n}`, line };
    });
    expect(read(lines.join(ending))).toEqual(stated);
  });
  fc.assert(property, RUNS);
});

it('gives distinct assertions or names a line, for any scraps of Markdown', () => {
  const marks = ['\n', '\n', '\r', ' ', '# ', '- ', '|', '```', '~~~', '<!--', '-->', '**', ':', '.', '-', '–'];
  const scrap = fc.oneof(fc.constantFrom(...marks, '\n# VAL-1', 'VAL', 'val_a', '2'), fc.string({ maxLength: 2 }));
  const property = fc.property(fc.array(scrap, { maxLength: 30, size: 'max' }), (scraps) => {
    const text = scraps.join('');
    const result = read(text);
    if (isRefusal(result)) return void expect(result.message).toMatch(/contract\.md:\d+\)$/);
    const lines = text.split(/\r\n?|\n/);
    for (const assertion of result) expect(lines[Assertion.parse(assertion).line - 1]).toMatch(/val/i);
    expect(new Set(result.map(({ id }) => id)).size).toBe(result.length);
  });
  fc.assert(property, RUNS);
});

// A pattern that backtracks would run into the test's timeout here, or out of stack.
const flood = (piece: string) => piece.repeat(7_000_000);

it.each([
  ['backticks', () => `${flood('`')}${flood('x')}\``],
  ["a heading's number", () => `# 1${flood('.1')}`],
  ['symbols', () => flood('✅')],
  ['spaces', () => `#${flood(' ')}x`],
])('reads on after a flood of %s', (_, line) => {
  expect(read(`${line()}\n# VAL-1: a`)).toEqual([{ id: 'VAL-1', title: 'a', line: 2 }]);
});

it.each([
  ['# VAL', '-A', 'has no usable assertion id'],
  ['- VAL-1', '.1', 'has no usable assertion id'],
  ['# see VAL-1', '.1', 'is not at the start of its heading'],
])('refuses %j and a flood of %j', (start, piece, message) => {
  expect(read(start + flood(piece))).toMatchObject({ message: expect.stringContaining(message) });
});

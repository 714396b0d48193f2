import { expect, it } from 'vitest';
import { parseContract } from '../../../src/core/formats/contract.js';

const read = (text: string) => parseContract(text, 'contract.md');

it.each([
  '### VAL-AUTH-001: can log in',
  '\ufeff# VAL-AUTH-001 — can log in #',
  '## 1.2 **val_auth_001**: can log in',
  '###VAL–AUTH–001 can log in',
  '- [ ] `VAL-AUTH-001` can log in',
  '1. **VAL-AUTH-001: can log in**',
  '| VAL-AUTH-001 | can log in | high |',
  'VAL-AUTH-001: can log in <!-- check -->',
])('reads %j', (line) => {
  expect(read(`${line}\r\nmore\r\n`)).toEqual([{ id: 'VAL-AUTH-001', title: 'can log in', line: 1 }]);
});

it('does not read an example, a comment or a mention as an assertion', () => {
  const text = [
    '| VAL-1 | in a summary |',
    '````md\n```\n### VAL-2: an example\n````',
    '<!--\n### VAL-3: dropped\n-->',
    '## Val-de-Marne',
    '## Validation',
    'VAL-4 is only spoken of.',
    '### VAL-1: the real one',
  ];
  expect(read(text.join('\n'))).toEqual([{ id: 'VAL-1', title: 'the real one', line: 12 }]);
});

it.each([
  ['### VAL-1: a\n\n### val-1: b', 'assertion VAL-1 is stated twice (contract.md:1 and contract.md:3)'],
  [
    '### Assertion VAL-A-002: y',
    'VAL-A-002 is not at the start of its heading or row, so it is not an assertion (contract.md:1)',
  ],
  ['### VAL-1: a\n| 1 | VAL-1 |\n| 2 | VAL-2 |', 'VAL-2 is not at the start of its heading or row'],
  ['\n### VAL-: a', 'has no usable assertion id (contract.md:2)'],
  ['### VAL AUTH 001: a', 'has no usable assertion id (contract.md:1)'],
  ['\n```\n### VAL-1: a', 'a code block is never closed, and would hide the assertions after it (contract.md:2)'],
  ['<!--\n### VAL-1: a', 'a comment is never closed'],
])('refuses %j', (text, message) => {
  expect(read(text)).toMatchObject({ refused: 'bad-input', message: expect.stringContaining(message) });
});

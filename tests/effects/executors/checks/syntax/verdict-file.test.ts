import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { loadVerdict } from '../../../../../src/effects/executors/checks/syntax/review-change.js';

const PASSED = '{"passed": true, "unmetCriteria": [], "notes": "año"}';

function load(saved: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'alembic-verdict-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'v.json'), saved);
  return loadVerdict(folder, 'v.json');
}

it('reads a verdict with a byte-order mark', () => {
  expect(load(`\ufeff${PASSED}\r\n`)).toEqual({ passed: true, unmetCriteria: [], notes: 'año' });
});

it.each([
  ['UTF-16', Buffer.from(`\ufeff${PASSED}`, 'utf16le'), 'is not UTF-8 text'],
  ['Latin-1', Buffer.from(PASSED, 'latin1'), 'is not UTF-8 text'],
  ['a Markdown fence', `\`\`\`json\n${PASSED}\n\`\`\``, 'remove the ``` lines'],
])('names the cause when a verdict is saved with %s', (_, saved, cause) => {
  expect(load(saved)).toEqual({ passed: false, unmetCriteria: [expect.stringContaining(cause)] });
});

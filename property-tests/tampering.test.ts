import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { auditRecord } from '../src/effects/actions/audit/audit.js';
import { withRecord } from '../src/effects/actions/records/record.js';
import { openProject } from '../src/effects/store/project/project.js';
import { haltFrom } from '../src/effects/system/refused.js';
import { dag, given } from '../tests/support/story.js';

const story = given(dag({ a: { prompt: 'naïve 日本語 \ufffd' }, b: ['a'] }), { kind: 'dag' }).settle();
const lines = story.entries.map((entry) => `${JSON.stringify(entry)}\n`);
const journal = Buffer.from(lines.join(''));
const folder = mkdtempSync(join(tmpdir(), 'alembic-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The line at which the audit of this journal reports damage. */
async function damagedLine(content: Buffer | string[], head?: string) {
  writeFileSync(join(folder, 'events.jsonl'), Array.isArray(content) ? content.join('') : content);
  try {
    const audit = await withRecord(openProject(folder, {}), 'events.jsonl', (record) =>
      auditRecord({ ...record, repo: async () => undefined }, head),
    );
    return audit.faults[0]?.line;
  } catch (error) {
    const { code, message } = haltFrom(error);
    expect(code, message).toBe('journal-damaged');
    return Number(/line (\d+)/.exec(message)?.[1]);
  }
}

const lineAt = (offset: number) => journal.subarray(0, offset).toString('latin1').split('\n').length;

it('finds nothing in the journal as it was written', async () => {
  expect(await damagedLine(journal, story.state.last.hash)).toBeUndefined();
});

it('finds any one changed byte, and names its line', async () => {
  const newlines = [...journal.keys()].filter((offset) => journal[offset] === 10);
  // Line ends, and the version at a line's start, are where a reader is likeliest to go wrong.
  const edges = newlines
    .flatMap((end) => [end - 2, end - 1, end, end + 1, end + 6])
    .filter((at) => at < journal.length);
  const offsets = fc.oneof(fc.nat(journal.length - 1), fc.constantFrom(...edges));
  const bytes = fc.oneof(fc.nat(255), fc.constantFrom(0, 10, 13, 32, 50));
  const property = fc.asyncProperty(offsets, bytes, async (offset, byte) => {
    fc.pre(journal[offset] !== byte);
    const changed = Buffer.from(journal).fill(byte, offset, offset + 1);
    expect(await damagedLine(changed)).toBe(lineAt(offset));
  });
  const lastByte = [0, 13, 32].map((byte): [number, number] => [journal.length - 1, byte]);
  await fc.assert(property, { seed: 8, numRuns: 600, examples: [[0, 10], [0, 31], ...lastByte] });
});

it('finds any line removed or repeated', async () => {
  for (const [place, line] of lines.entries()) {
    if (place < lines.length - 1) expect(await damagedLine(lines.toSpliced(place, 1))).toBe(place + 1);
    expect(await damagedLine(lines.toSpliced(place, 0, line))).toBe(place + 2);
    expect(await damagedLine([...lines, line])).toBe(lines.length + 1);
  }
});

it('finds any two lines swapped', async () => {
  const place = fc.nat(lines.length - 1);
  const property = fc.asyncProperty(place, place, async (one, other) => {
    fc.pre(one !== other);
    const swapped = lines.with(one, lines[other] ?? '').with(other, lines[one] ?? '');
    expect(await damagedLine(swapped)).toBe(Math.min(one, other) + 1);
  });
  await fc.assert(property, { seed: 8, numRuns: 100 });
});

it('finds a tail cut at any byte, given the head', async () => {
  const property = fc.asyncProperty(fc.nat(journal.length - 1), async (length) => {
    expect(await damagedLine(journal.subarray(0, length), story.state.last.hash)).toBeLessThanOrEqual(lineAt(length));
  });
  const atLineEnds = lines.map((_, count): [number] => [Buffer.byteLength(lines.slice(0, count).join(''))]);
  await fc.assert(property, { seed: 8, numRuns: 100, examples: atLineEnds });
});

import { hash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../src/core/base/limits.js';
import { fold } from '../src/core/engine/evolve.js';
import { runReport } from '../src/core/reports/views/report.js';
import { bytesInMemory, openJournalFile } from '../src/effects/store/journal/file.js';
import { openLedger } from '../src/effects/store/journal/ledger.js';
import { replayJournal } from '../src/effects/store/journal/read.js';
import { Refused } from '../src/effects/system/refused.js';
import { dag, failed, given, revOf } from '../tests/support/story.js';

const textOf = (entries: object[]) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
const replay = (bytes: Buffer) => replayJournal(bytesInMemory('events.jsonl', bytes));

/** The state, or the refusal. Any other error fails the test. */
function read(bytes: Buffer) {
  try {
    const state = replay(bytes);
    runReport(state);
    return state;
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}

const run = given(dag({ a: [], b: [], c: { dependsOn: ['a'], tier: 'T4' } }), { kind: 'dag' });
run
  .settle({ check: (_, { subject }) => (subject.tree === revOf('a 1 1').tree ? failed('açúcar') : undefined) })
  .approve('c')
  .settle();
const JOURNAL = Buffer.from(textOf(run.entries));

/** A journal whose last batch has several lines, with characters of several bytes. */
function cutStory() {
  const story = given(dag({ a: [] }));
  const whole = { bytes: Buffer.byteLength(textOf(story.entries)), state: story.state };
  story.submit('a', { output: 'feito: açúcar ✓ 🍬' });
  return { whole, bytes: Buffer.from(textOf(story.entries)) };
}

it('hides a last batch that was cut at any byte', () => {
  const { whole, bytes } = cutStory();
  expect(replay(bytes).last.seq - whole.state.last.seq).toBeGreaterThan(3);
  for (let end = whole.bytes; end < bytes.length; end++) {
    expect(replay(bytes.subarray(0, end)).last, `cut at ${end}`).toEqual(whole.state.last);
  }
});

it('has the next writer set a torn tail aside, byte for byte, and go on', async () => {
  const { whole, bytes } = cutStory();
  const endsOfLines = [...bytes.entries()].flatMap(([at, byte]) => (byte === 10 ? [at - 1, at, at + 1] : []));
  const cuts = [...endsOfLines, bytes.indexOf('🍬') + 2].filter((end) => end > whole.bytes && end < bytes.length);
  // A file system may make the file longer before it stores the bytes.
  const tails = [...cuts.map((end) => bytes.subarray(whole.bytes, end)), Buffer.alloc(4096)];
  for (const tail of tails) {
    const folder = mkdtempSync(join(tmpdir(), 'alembic-test-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'events.jsonl');
    writeFileSync(path, Buffer.concat([bytes.subarray(0, whole.bytes), tail]));

    const ledger = openLedger(openJournalFile(path), { actor: 'next', secrets: [], now: Date.now });
    expect(readdirSync(folder)).toEqual(['events.jsonl']);
    await ledger.submit({ type: 'fail', data: { task: 'a', reason: 'no' } });
    ledger.close();

    expect(replay(readFileSync(path))).toEqual(ledger.state);
    expect(ledger.state.last.seq).toBe(whole.state.last.seq + 1);
    expect(readFileSync(join(folder, readdirSync(folder).sort()[1] ?? ''))).toEqual(tail);
  }
});

const place = fc.noBias(fc.nat(JOURNAL.length - 1));

it('refuses any changed byte, and names its line', () => {
  const property = fc.property(place, fc.integer({ min: 1, max: 255 }), (at, flip) => {
    const bytes = Buffer.from(JOURNAL);
    bytes.writeUInt8(bytes.readUInt8(at) ^ flip, at);
    const line = JOURNAL.toString('latin1', 0, at).split('\n').length;
    expect(read(bytes)).toMatchObject({
      refusal: { refused: 'journal-damaged' },
      message: expect.stringContaining(`events.jsonl:${line})`),
    });
  });
  fc.assert(property, {
    seed: 1,
    numRuns: 300,
    examples: [
      [JOURNAL.length - 1, 42],
      [5, 3],
    ],
  });
});

it('reads a spliced journal as a true prefix of the history, or refuses it', () => {
  const starts = [0, ...[...JOURNAL.entries()].flatMap(([at, byte]) => (byte === 10 ? [at + 1] : []))];
  const cut = fc.oneof(place, fc.constantFrom(...starts));
  const property = fc.property(cut, fc.uint8Array({ maxLength: 3 }), cut, (end, inserted, start) => {
    const state = read(Buffer.concat([JOURNAL.subarray(0, end), inserted, JOURNAL.subarray(start)]));
    if (state instanceof Refused) return;
    expect(state).toEqual(fold(JSON.parse(JSON.stringify(run.entries.slice(0, state.last.seq)))));
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

/** Whoever rewrites a journal can compute its hashes too. */
function rechained(entries: object[]) {
  let previous = '';
  const lines = entries.map((entry, index) => {
    const open = JSON.stringify({ ...entry, seq: index + 1, more: 0, hash: undefined }).slice(0, -1);
    previous = hash('sha256', previous + open);
    return `${open},"hash":"${previous}"}\n`;
  });
  return Buffer.from(lines.join(''));
}

const pathsOf = (value: unknown): string[][] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsOf(inner).map((path) => [key, ...path])])
    : [];

it('never crashes on a rewritten journal whose hashes are right', () => {
  const line = fc.noBias(fc.nat(run.entries.length - 1));
  const odd = fc.oneof(
    fc.constantFrom(0, -1, 7, 2 ** 31, 1e15, 'a', 'b', 'c', '__proto__', [], ['a'], undefined),
    fc.jsonValue(),
  );
  const edits = fc.oneof(
    fc.record({ line, field: fc.noBias(fc.nat()), value: odd }),
    fc.record({ line, copyTo: line }),
    fc.record({ line }),
  );
  expect(read(rechained(run.entries))).toMatchObject({ outcome: { status: 'DONE' } });
  const property = fc.property(edits, (edit) => {
    const entries = JSON.parse(JSON.stringify(run.entries));
    if ('field' in edit) {
      const paths = pathsOf(entries[edit.line]);
      const path = [...(paths[edit.field % paths.length] ?? [])];
      const key = path.pop() ?? '';
      path.reduce((value, step) => value[step], entries[edit.line])[key] = edit.value;
    } else if ('copyTo' in edit) {
      entries.splice(edit.copyTo, 0, entries[edit.line]);
    } else {
      entries.splice(edit.line, 1);
    }
    const outcome = read(rechained(entries));
    if (outcome instanceof Refused) expect(outcome.message).toMatch(/events\.jsonl:\d+\)$/);
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});

it.each([
  ['nothing', Buffer.alloc(0), /no whole first batch/],
  ['CRLF', Buffer.from(JOURNAL.toString().replaceAll('\n', '\r\n')), /changed to CRLF/],
  ['a newer version', rechained([{ ...run.entries[0], v: 99 }]), /version 99/],
  ['an endless line', Buffer.alloc(LIMITS.journalLineBytes + 1, 'x'), /longer than any line may be/],
])('says what is wrong with a journal of %s', (_, bytes, message) => {
  expect(() => replay(bytes)).toThrow(message);
});

it('does not run out of stack on a value nested 100,000 deep', () => {
  const at = run.entries.findIndex(({ type }) => type === 'agent.requested');
  const before = rechained(run.entries.slice(0, at));
  const shallow = JSON.stringify({ ...run.entries[at], more: 0, hash: undefined }).slice(0, -1);
  const open = shallow.replace('"sample"', `"schema":${'['.repeat(1e5)}${']'.repeat(1e5)},"sample"`);
  const line = `${open},"hash":"${hash('sha256', replay(before).last.hash + open)}"}\n`;
  expect(replay(Buffer.concat([before, Buffer.from(line)])).last.seq).toBe(at + 1);
});

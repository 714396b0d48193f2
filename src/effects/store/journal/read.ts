import { LIMITS } from '../../../core/base/limits.js';
import { fold } from '../../../core/engine/evolve.js';
import type { Entry } from '../../../core/schema/events/table.js';
import type { State } from '../../../core/state/model/state.js';
import { Refused } from '../../system/refused.js';
import type { JournalBytes } from './file.js';
import { damaged, decodeCheckedLine, decodeLine, type Line, type Position, START } from './line.js';

/**
 * The end of the last whole batch that was read. Anything after it is still being written, or was cut off by a crash.
 */
export interface Cursor {
  offset: number;
  position: Position;
}

export const newCursor = (): Cursor => ({ offset: 0, position: START });

const CHUNK_BYTES = 1024 * 1024;
const NEWLINE = 10;

/** Yields the lines of whole batches, and moves the cursor past each. Those in the first `checkedBytes` are only parsed. */
export function* readLines(journal: JournalBytes, cursor: Cursor = newCursor(), checkedBytes = 0): Generator<Line> {
  let { offset, position } = cursor;
  let batch: Line[] = [];

  for (let length = CHUNK_BYTES; ; ) {
    const chunk = journal.read(offset, length);
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const line =
        offset + end < checkedBytes
          ? decodeCheckedLine(chunk.toString('utf8', start, end))
          : decodeLine(chunk.subarray(start, end), position, journal.name);
      const expected = (batch.at(-1)?.more ?? line.more + 1) - 1;
      if (line.more !== expected) throw damaged(journal.name, line.seq, 'the batch before it is not complete');
      position = line;
      start = end + 1;
      batch.push(line);
      if (line.more > 0) continue;
      Object.assign(cursor, { offset: offset + start, position });
      yield* batch;
      batch = [];
    }
    if (chunk.length < length) {
      refuseLostNewline(journal, chunk.subarray(start), position);
      return;
    }
    offset += start;
    length = start === 0 ? length * 2 : CHUNK_BYTES;
    if (length > LIMITS.journalLineBytes)
      throw damaged(journal.name, position.seq + 1, 'it is longer than any line may be');
  }
}

/** A crash leaves a partial line. A complete line followed by a byte other than a newline was edited. */
function refuseLostNewline(journal: JournalBytes, rest: Buffer, after: Position): void {
  if (!/,"more":\d+,"hash":"[0-9a-f]{64}"\}[^\0]$/.test(rest.subarray(-128).toString('latin1'))) return;
  throw damaged(journal.name, after.seq + 1, 'it does not end in a newline');
}

/** Folds entries from a file. An impossible history is reported as damage, not as a bug. */
export function foldChecked(name: string, entries: Iterable<Entry>, from?: State): State | undefined {
  let seq = 0;
  function* counted(): Generator<Entry> {
    for (const entry of entries) {
      seq = entry.seq;
      yield entry;
    }
  }
  try {
    return fold(counted(), from);
  } catch (error) {
    if (error instanceof Refused || !(error instanceof Error) || 'syscall' in error) throw error;
    throw damaged(name, seq, `it cannot follow the lines before it (${error.message})`);
  }
}

function* upTo(entries: Iterable<Entry>, lastSeq: number): Generator<Entry> {
  for (const entry of entries) {
    yield entry;
    if (entry.seq >= lastSeq) return;
  }
}

/** The state after the line `at`, or after the last whole batch. It runs nothing and writes nothing. */
export function replayJournal(journal: JournalBytes, at = Number.POSITIVE_INFINITY): State {
  const state = foldChecked(journal.name, upTo(readLines(journal), at));
  if (!state) throw damaged(journal.name, 1, 'it has no whole first batch');
  if (Number.isFinite(at) && state.last.seq < at) {
    throw new Refused(
      'bad-input',
      `the journal ends at seq ${state.last.seq}, before ${at}`,
      '`alembic log` lists its events',
    );
  }
  return state;
}

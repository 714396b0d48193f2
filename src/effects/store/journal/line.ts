import { hash } from 'node:crypto';
import * as z from 'zod';
import type { Stamp } from '../../../core/base/schema-table.js';
import { type Entry, EVENTS, type Event, JOURNAL_VERSION } from '../../../core/schema/events/table.js';
import { type StoredEntry, schemasOf, upcast } from '../../../core/schema/formats.js';
import { Refused } from '../../system/refused.js';
import { schemaIssue } from './schemas.js';

// The format is documented for auditors in docs/journal.md. Change neither without the other.

const HASH_KEY = ',"hash":"';
const CURRENT = `{"v":${JOURNAL_VERSION},`;
const HASH_CHARS = 64;
const SUFFIX_BYTES = HASH_KEY.length + HASH_CHARS + '"}'.length;

const Envelope = z.strictObject({
  v: z.int(),
  seq: z.int(),
  at: z.string(),
  actor: z.string(),
  type: z.string(),
  data: z.unknown(),
  more: z.int().min(0),
  hash: z.string(),
});

/** `more` is how many lines of the same batch follow. */
export type Line = Entry & { readonly more: number };
type StoredLine = StoredEntry & Pick<Line, 'more'>;

export interface Position {
  readonly v: number;
  readonly seq: number;
  /** Empty before the first line. */
  readonly hash: string;
}

export const START: Position = { v: 0, seq: 0, hash: '' };

/** Without its newline. */
export function encodeLine(event: Event, stamp: Pick<Stamp, 'at' | 'actor'>, more: number, after: Position): string {
  const { at, actor } = stamp;
  const open = JSON.stringify({
    v: JOURNAL_VERSION,
    seq: after.seq + 1,
    at,
    actor,
    type: event.type,
    data: event.data,
    more,
  }).slice(0, -1);
  return `${open}${HASH_KEY}${hash('sha256', after.hash + open)}"}`;
}

export function damaged(name: string, line: number, what: string): Refused {
  const hint =
    'restore the file from a backup or an exported bundle; the lines before this one can be read with `alembic replay --at`';
  return new Refused('journal-damaged', `the journal is damaged at line ${line}: ${what} (${name}:${line})`, hint);
}

/** Checks the hash on the stored bytes first, then the schema of the line's own format, and only then upcasts. */
export function decodeLine(bytes: Buffer, after: Position, name: string): Line {
  const number = after.seq + 1;
  const end = Math.max(0, bytes.length - SUFFIX_BYTES);
  const hashed = Buffer.allocUnsafe(after.hash.length + end);
  hashed.write(after.hash, 'latin1');
  bytes.copy(hashed, after.hash.length, 0, end);
  const text = bytes.toString();
  const isIntact = text.endsWith(`${HASH_KEY}${hash('sha256', hashed)}"}`);
  const version = text.startsWith(CURRENT) ? undefined : /^\{"v":(\d+)/.exec(text)?.[1];
  if (version !== undefined && !schemasOf(Number(version))) {
    const message = `line ${number} has journal version ${version}, and this alembic reads up to version ${JOURNAL_VERSION} (${name}:${number})`;
    throw new Refused(isIntact ? 'bad-input' : 'journal-damaged', message, 'upgrade alembic');
  }
  if (!isIntact) {
    throw damaged(
      name,
      number,
      text.endsWith('\r') ? 'its line ending was changed to CRLF' : 'its hash does not match',
    );
  }

  const line = parseEnvelope(text);
  const schemas = line && schemasOf(line.v);
  if (!line || !schemas) throw damaged(name, number, 'it is not a journal line');
  if (line.seq !== number) throw damaged(name, number, `its seq is ${line.seq}`);
  // Otherwise a line could escape newer rules by claiming to be old.
  if (line.v < after.v) throw damaged(name, number, `it has version ${line.v}, after a line of version ${after.v}`);
  const schema = Object.hasOwn(schemas, line.type) ? schemas[line.type] : undefined;
  if (!schema) {
    if (line.v < JOURNAL_VERSION) throw damaged(name, number, `version ${line.v} has no event "${line.type}"`);
    throw new Refused(
      'bad-input',
      `line ${number} has the unknown event "${line.type}" (${name}:${number})`,
      'upgrade alembic',
    );
  }
  const check = (against: typeof schema, data: unknown): void => {
    const issue = schemaIssue(against, data, bytes.length);
    if (issue) throw damaged(name, number, `${[line.type, ...issue.path].join('.')}: ${issue.message}`);
  };
  check(schema, line.data);
  const entry = upcast(line);
  // An older format may allow more than any release wrote.
  if (entry !== line) check(EVENTS[entry.type], entry.data);
  return entry;
}

/** For a line that `decodeLine` has accepted before, byte for byte. */
export function decodeCheckedLine(text: string): Line {
  return upcast<StoredLine>(JSON.parse(text));
}

function parseEnvelope(text: string): StoredLine | undefined {
  try {
    const line: unknown = JSON.parse(text);
    return schemaIssue(Envelope, line, text.length) ? undefined : (line as StoredLine);
  } catch {
    return undefined;
  }
}

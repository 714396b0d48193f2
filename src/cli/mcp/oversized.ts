import { Transform } from 'node:stream';

export type RequestId = string | number | null;

const NEWLINE = 10;
/** Enough of each end of a request to hold its id, which clients put before or after the parameters. */
const END_BYTES = 1024;
const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[^"\\\x00-\x1f]*")`;
const TEXT_FIELD = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
const ID_FIRST = new RegExp(String.raw`^\s*\{(?:\s*${TEXT_FIELD}\s*,)*\s*${ID}`);
const ID_LAST = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${TEXT_FIELD})*\s*\}\s*$`);

function idOf(start: Buffer, end: Buffer): RequestId {
  const id = ID_FIRST.exec(start.toString())?.[1] ?? ID_LAST.exec(end.toString())?.[1];
  if (id === undefined) return null;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

/** Passes on whole lines of up to `maxBytes`. A longer one is dropped without being held, and reported. */
export function dropOversized(maxBytes: number, onDropped: (id: RequestId) => void): Transform {
  let parts: Buffer[] = [];
  let bytes = 0;
  let start: Buffer | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    bytes += part.length;
    if (bytes <= maxBytes) return;
    const held = Buffer.concat(parts);
    start ??= Buffer.from(held.subarray(0, END_BYTES));
    parts = [held.subarray(-END_BYTES)];
  }

  return new Transform({
    // One line at a time, or the reader would count several against its own limit.
    readableObjectMode: true,
    transform(chunk: Buffer, _, done) {
      let from = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, from)) {
        add(chunk.subarray(from, end + 1));
        if (start) onDropped(idOf(start, Buffer.concat(parts)));
        else this.push(Buffer.concat(parts));
        [parts, bytes, start, from] = [[], 0, undefined, end + 1];
      }
      add(chunk.subarray(from));
      done();
    },
  });
}

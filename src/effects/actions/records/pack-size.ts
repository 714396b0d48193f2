import { type InflateRaw, inflateSync } from 'node:zlib';

// Git puts no bound on what a pack grows to, and a few bytes of delta can stand for gigabytes. So the sizes are added
// up here before git sees it. The layout is in git's gitformat-pack(5).

const HEADER_BYTES = 12;
const OFFSET_DELTA = 6;
const REF_DELTA = 7;

/** Seven bits a byte, the lowest first, for as long as the top bit is set. */
function readVarint(bytes: Buffer, start: number): { value: number; end: number } {
  let value = 0;
  for (let end = start, scale = 1; ; scale *= 128) {
    const byte = bytes.readUInt8(end++);
    value += (byte & 127) * scale;
    if (byte < 128) return { value, end };
  }
}

function readHeader(pack: Buffer, start: number, idBytes: number): { size: number; isDelta: boolean; end: number } {
  const first = pack.readUInt8(start);
  const type = (first >> 4) & 7;
  const rest = first < 128 ? { value: 0, end: start + 1 } : readVarint(pack, start + 1);
  const size = (first & 15) + rest.value * 16;
  if (type === OFFSET_DELTA) return { size, isDelta: true, end: readVarint(pack, rest.end).end };
  return { size, isDelta: type === REF_DELTA, end: rest.end + (type === REF_DELTA ? idBytes : 0) };
}

/** Whether the pack's objects, written out in full, take at most `limit` bytes. Throws if it is no pack. */
export function packFits(pack: Buffer, idBytes: number, limit: number): boolean {
  let total = 0;
  let offset = HEADER_BYTES;
  for (let left = pack.readUInt32BE(HEADER_BYTES - 4); left > 0; left--) {
    const { size, isDelta, end } = readHeader(pack, offset, idBytes);
    total += size;
    if (!(total <= limit)) return false;
    const inflated = inflateSync(pack.subarray(end), { info: true, maxOutputLength: Math.max(1, size) });
    const { buffer, engine } = inflated as unknown as { buffer: Buffer; engine: InflateRaw };
    // A delta begins with the size of its base, and then that of its result.
    if (isDelta) total += readVarint(buffer, readVarint(buffer, 0).end).value;
    offset = end + engine.bytesWritten;
  }
  return total <= limit;
}

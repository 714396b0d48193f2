import { Transform } from 'node:stream';

/** Drops the lines that start with `prefix`. It never holds more of a line than the prefix is long. */
export function withoutLines(prefix: string): Transform {
  let start = '';
  let fate: 'kept' | 'dropped' | undefined;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let kept = '';
      for (const piece of chunk.toString('latin1').split(/(?<=\n)/)) {
        start += piece;
        const endsLine = piece.endsWith('\n');
        if (endsLine || start.length >= prefix.length) fate ??= start.startsWith(prefix) ? 'dropped' : 'kept';
        if (fate === 'kept') kept += start;
        if (fate) start = '';
        if (endsLine) fate = undefined;
      }
      done(null, Buffer.from(kept, 'latin1'));
    },
    flush: (done) => done(null, Buffer.from(start, 'latin1')),
  });
}

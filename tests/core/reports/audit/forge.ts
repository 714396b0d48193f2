import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

/** A journal with a valid chain over whatever lines it is given, as anyone who has read docs/journal.md can make. */
export function rechained(lines: object[]) {
  let previous = '';
  return lines
    .map((line) => {
      const open = JSON.stringify({ ...line, hash: undefined }).slice(0, -1);
      previous = hash('sha256', previous + open);
      return `${open},"hash":"${previous}"}\n`;
    })
    .join('');
}

export type Member = { path: string; body?: string | Buffer } & ConstructorParameters<typeof Header>[0];

/** A bundle with any entries at all. */
export function tarOf(members: Member[]) {
  const blocks = members.flatMap(({ body = '', ...fields }) => {
    const [block, content] = [Buffer.alloc(512), Buffer.from(body)];
    new Header({ type: 'File', mode: 0o644, size: content.length, ...fields }).encode(block);
    return [block, content, Buffer.alloc((512 - (content.length % 512)) % 512)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

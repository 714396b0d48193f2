import fc from 'fast-check';

/** The text with one stretch cut out or replaced, which is also how it looks when cut short. */
export function damaged(text: string) {
  const noise = fc.oneof(fc.constantFrom('', '"', '{', '}', '<', '\n', 'null', '[]', '-1'), fc.string());
  const length = fc.oneof(fc.nat(12), fc.nat(text.length));
  return fc
    .tuple(fc.nat(text.length), length, noise)
    .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));
}

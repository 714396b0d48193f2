import type { SourceFile } from '../files/file.js';
import type { Atom, Code } from '../syntax/code.js';
import { findAll } from '../syntax/reading.js';

const UNUSED_NUMBER = 987_001;

/** A literal of the same type that no test uses. `position` keeps the keys of one switch distinct. */
function unusedLike(spelling: string, value: Atom, position: number): string | undefined {
  if (typeof value === 'number') return String(UNUSED_NUMBER + position);
  return /^\w?(["'`]).+\1$/s.test(spelling) && !spelling.includes('"""')
    ? spelling.replace(/.$/, '_unused$&')
    : undefined;
}

/**
 * The texts of these files with each key changed, so that its branch or entry is never taken.
 * `undefined` if some key cannot be changed in place.
 */
export function withoutKeys(files: readonly SourceFile[], keys: readonly Code[]): Map<string, string> | undefined {
  const literals = keys.flatMap((key) => findAll(key, 'literal').slice(-1));
  const byPlace = new Map(literals.map((code) => [`${code.span.path}:${code.span.start}`, code]));
  const lastFirst = [...byPlace.values()].sort((a, b) => b.span.start - a.span.start);
  const originals = new Map(files.map(({ path, text }) => [path, text]));
  const edited = new Map<string, { front: string; back: string }>();
  for (const [position, { span, value }] of lastFirst.entries()) {
    const text = originals.get(span.path);
    const unused = text && unusedLike(text.slice(span.start, span.end), value, position);
    if (!unused) return undefined;
    const { front, back } = edited.get(span.path) ?? { front: text, back: '' };
    // A key that is put together from a later one has changed with it.
    if (span.end > front.length) continue;
    edited.set(span.path, { front: front.slice(0, span.start), back: `${unused}${front.slice(span.end)}${back}` });
  }
  return edited.size > 0 ? new Map([...edited].map(([path, { front, back }]) => [path, front + back])) : undefined;
}

import type { Code } from '../code.js';
import type { SourceFile } from '../file.js';
import { findAll } from '../reading.js';

/**
 * The texts of these files with each key changed to one that no test uses, so that its branch or entry is never taken.
 * `undefined` if some key cannot be changed in place.
 */
export function withoutKeys(files: readonly SourceFile[], keys: readonly Code[]): Map<string, string> | undefined {
  const literals = keys.map((key) => findAll(key, 'literal').at(-1)).filter((code) => code !== undefined);
  const lastFirst = [...new Map(literals.map((code) => [`${code.span.path}:${code.span.start}`, code])).values()].sort(
    (a, b) => b.span.start - a.span.start,
  );
  const texts = new Map<string, string>();
  for (const [position, { span, value }] of lastFirst.entries()) {
    const text = texts.get(span.path) ?? files.find(({ path }) => path === span.path)?.text;
    const spelling = text?.slice(span.start, span.end) ?? '';
    const isQuoted = /["'`]$/.test(spelling);
    if (text === undefined || !(isQuoted || typeof value === 'number' || /^\w+$/.test(spelling))) return undefined;
    if (typeof value === 'boolean' || value === null) continue;
    const other = isQuoted
      ? spelling.replace(/["'`]+$/, (quotes) => `_unused${spelling.length === 2 ? '' : quotes}`)
      : typeof value === 'number'
        ? String(987_001 + position)
        : `${spelling}_unused`;
    texts.set(
      span.path,
      `${text.slice(0, span.start)}${spelling.length === 2 && isQuoted ? spelling : other}${text.slice(span.end)}`,
    );
  }
  return texts.size > 0 ? texts : undefined;
}

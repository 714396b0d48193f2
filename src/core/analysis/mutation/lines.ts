import type { Mutant } from './formats/mutant.js';

/** The lines to mutate, from 1 and in order, by file. */
export type Lines = ReadonlyMap<string, readonly number[]>;

export function everyLineOf(text: string): number[] {
  return text.split('\n').map((_, index) => index + 1);
}

/** Runs of consecutive lines, as first and last. */
export function rangesOf(lines: readonly number[]): [number, number][] {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && last[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}

/** A tool's own filter is never trusted: a kill in old code must not raise the score of new code. */
export function onLines<M extends Mutant>(mutants: readonly M[], lines: Lines): M[] {
  return mutants.filter(({ file, line, endLine = line }) =>
    lines.get(file)?.some((wanted) => wanted >= line && wanted <= endLine),
  );
}

export function linesOf(mutants: readonly Mutant[]): Lines {
  const lines = new Map<string, number[]>();
  for (const { file, line } of mutants) lines.set(file, [...(lines.get(file) ?? []), line]);
  return lines;
}

/** A text whose diff with `text` is exactly these lines. */
export function withLinesReplaced(text: string, lines: readonly number[]): string {
  const replaced = new Set(lines);
  const older = text.split('\n').map((line, index) => (replaced.has(index + 1) ? `alembic line ${index + 1}` : line));
  return older.join('\n');
}

import { stripVTControlCharacters } from 'node:util';

const WIDEST_COLUMN = 48;

const widthOf = (cell: string): number => (cell.includes('\x1b') ? stripVTControlCharacters(cell) : cell).length;

/** Columns are separated by two spaces. The last is not padded. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.min(
      WIDEST_COLUMN,
      rows.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0),
    ),
  );
  const padded = (cell: string, column: number): string =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '    ');
}

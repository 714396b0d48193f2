import { OUTCOMES } from '../shared/verdict.js';
import type { CommitRow, InitRow, Row } from './replay.js';

export const isCommit = (row: Row): row is CommitRow => 'commit' in row;
const isInit = (row: Row): row is InitRow => 'works' in row;

export function describeRow(row: Row): string {
  if (isInit(row)) return `${row.repository}: ${row.works ? 'works after init' : `init fails: ${row.fault}`}`;
  const why = [row.check, row.summary?.split('\n')[0]].filter(Boolean).join(': ');
  return `${row.repository} ${row.commit.slice(0, 8)} ${row.outcome}${why && ` (${why})`}`;
}

function cellsOf(name: string, rows: readonly Row[]): string[] {
  const inits = rows.filter(isInit);
  const commits = rows.filter(isCommit);
  const checks = commits.flatMap(({ check }) => check ?? []).sort();
  return [
    name,
    `${inits.filter(({ works }) => works).length} of ${inits.length}`,
    ...OUTCOMES.map((outcome) => String(commits.filter((row) => row.outcome === outcome).length)),
    String(commits.filter(({ doubts }) => doubts.length > 0).length),
    [...new Set(checks)].map((check) => `${check} ${checks.filter((other) => other === check).length}`).join(', '),
  ];
}

export function renderTotals(rows: readonly Row[]): string {
  const names = [...new Set(rows.map(({ repository }) => repository))].sort();
  const rowsOf = (name: string): Row[] => rows.filter(({ repository }) => repository === name);
  const table = [
    ['', 'init works', ...OUTCOMES, 'examined with doubts', 'stopped by'],
    ...names.map((name) => cellsOf(name, rowsOf(name))),
    cellsOf('in all', rows),
  ];
  const widthOf = (column: number): number => Math.max(...table.map((cells) => cells[column]?.length ?? 0));
  const lines = table.map((cells) => cells.map((cell, column) => cell.padEnd(widthOf(column))).join('  '));
  return lines.map((line) => line.trimEnd()).join('\n');
}

import { dirname, relative } from 'node:path';
import type { MutantResult, MutantStatus } from '@stryker-mutator/api/core';
import { isDetected } from './selection.js';
import type { Settings } from './settings.js';

const COLUMNS: Partial<Record<MutantStatus, string>> = {
  Killed: 'killed',
  Timeout: 'timed out',
  Survived: 'survived',
  NoCoverage: 'uncovered',
  /** The runner failed. Unlike Stryker, we count these against the score. */
  RuntimeError: 'errors',
};

const MARKS: Partial<Record<MutantStatus, string>> = { Survived: 'S', NoCoverage: 'U', Timeout: 'T' };

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const pathOf = ({ fileName }: MutantResult) => relative('.', fileName);

/** The score of each folder of the core, or of each subfolder or file if there is only one. */
export function tabulate(results: readonly MutantResult[], { sample, seed, uncovered }: Settings): string {
  const tried = results.filter(({ status }) => status !== 'Ignored');
  const byFolder = groupBy(tried, (mutant) => dirname(pathOf(mutant)).split('/').slice(0, 3).join('/'));
  const groups = byFolder.size > 1 ? byFolder : groupBy(tried, pathOf);
  const scoreOf = (mutants: readonly MutantResult[]) =>
    mutants.filter((mutant) => (uncovered ? mutant.status !== 'NoCoverage' : isDetected(mutant))).length /
    mutants.length;

  const rows = [...groups, ['all', tried] as const].map(([name, mutants]) => [
    name,
    mutants.length,
    ...Object.keys(COLUMNS).map((status) => mutants.filter((mutant) => mutant.status === status).length),
    percent(scoreOf(mutants)),
  ]);
  const header = ['', 'mutants', ...Object.values(COLUMNS), uncovered ? 'covered' : 'score'];
  const width = Math.max(...rows.map(([name]) => String(name).length));
  const lines = [header, ...rows].map(
    ([name, ...cells]) => String(name).padEnd(width) + cells.map((cell) => String(cell).padStart(11)).join(''),
  );
  if (sample) {
    const interval = wilsonInterval(scoreOf(tried), tried.length).map(percent).join(' to ');
    lines.push(`A sample of ${tried.length} of ${results.length} mutants, seed ${seed}. 95% interval: ${interval}.`);
  }
  return lines.join('\n');
}

/** One line for each mutant that survived (S), that no test reaches (U), or that was only timed out (T). */
export function listMisses(results: readonly MutantResult[], read: (file: string) => string): string {
  const missed = results.filter(({ status }) => status in MARKS);
  const sections = [...groupBy(missed, pathOf)].map(([path, mutants]) => {
    const source = read(path).split('\n');
    const lines = mutants
      .sort((a, b) => a.location.start.line - b.location.start.line)
      .map((mutant) => describeMiss(mutant, source));
    return `${path}\n${lines.join('\n')}\n`;
  });
  return sections.join('');
}

function describeMiss({ status, location: { start, end }, replacement }: MutantResult, source: string[]): string {
  const original = source[start.line - 1]?.slice(start.column - 1, end.line > start.line ? undefined : end.column - 1);
  const brief = (code = '') => code.replace(/\s+/g, ' ').replace(/^(.{70}).+/, '$1…');
  return `  ${MARKS[status]} ${start.line}: ${brief(original)} → ${brief(replacement)}`;
}

function wilsonInterval(share: number, count: number): number[] {
  const weight = 1.96 ** 2 / count;
  const margin = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4);
  return [-margin, margin].map((offset) => (share + weight / 2 + offset) / (1 + weight));
}

function groupBy(mutants: readonly MutantResult[], nameOf: (mutant: MutantResult) => string) {
  const names = [...new Set(mutants.map(nameOf))].sort();
  const groups = new Map(names.map((name) => [name, [] as MutantResult[]]));
  for (const mutant of mutants) groups.get(nameOf(mutant))?.push(mutant);
  return groups;
}

import { OUTCOMES } from '../shared/verdict.js';
import { VERSIONS } from './cases.js';
import type { Row } from './judge.js';

export function renderTotals(rows: readonly Row[]): string {
  const wrong = rows.filter((row) => row.version !== 'real');
  const real = rows.filter((row) => row.version === 'real');
  const checks = [...new Set(rows.flatMap((row) => row.check ?? []))].sort();
  const sizes = rows.flatMap((row) => row.promptBytes).sort((a, b) => a - b);
  const countBy = (some: readonly Row[], check: string) => some.filter((row) => row.check === check).length;
  return [
    tableRow('', OUTCOMES),
    ...VERSIONS.map((version) => tableRow(version, outcomeCounts(rows.filter((row) => row.version === version)))),
    '',
    'On model-labelled cases, with a park counted as a stop:',
    `  wrong changes stopped: ${stopRate(wrong)}`,
    `  real fixes stopped: ${stopRate(real)}`,
    ...checks.map((check) => `  by ${check}: ${countBy(wrong, check)} wrong, ${countBy(real, check)} real`),
    `Examiner calls: ${sizes.length} for ${rows.length} tasks`,
    ...(sizes.length > 0 ? [`Prompt: median ${sizes[sizes.length >> 1]} bytes, largest ${sizes.at(-1)}`] : []),
  ].join('\n');
}

function outcomeCounts(rows: readonly Row[]): number[] {
  return OUTCOMES.map((outcome) => rows.filter((row) => row.outcome === outcome).length);
}

function stopRate(rows: readonly Row[]): string {
  const stopped = rows.filter(({ outcome }) => outcome === 'turned back' || outcome === 'parked').length;
  const percent = rows.length > 0 ? ` (${((100 * stopped) / rows.length).toFixed(1)}%)` : '';
  return `${stopped} of ${rows.length}${percent}`;
}

function tableRow(name: string, cells: readonly (string | number)[]): string {
  return name.padEnd(12) + cells.map((cell) => String(cell).padStart(13)).join('');
}

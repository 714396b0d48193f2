import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { head } from '../../../base/text.js';
import { describeSwap } from './diff.js';
import type { Mutant, MutantStatus, MutationRun } from './mutant.js';

export const OVER_THE_CAP = 'over verification.mutation.maxMutants';
const SHOWN_CODE_CHARS = 60;

const Status = z.enum([
  'Killed',
  'Timeout',
  'Survived',
  'NoCoverage',
  'CompileError',
  'RuntimeError',
  'Ignored',
  'Pending',
]);
const STATUSES: Record<z.infer<typeof Status>, MutantStatus> = {
  Killed: 'killed',
  Timeout: 'killed',
  Survived: 'survived',
  NoCoverage: 'uncovered',
  CompileError: 'unviable',
  RuntimeError: 'unviable',
  Ignored: 'ignored',
  Pending: 'untested',
};

const Position = z.object({ line: z.int().min(1), column: z.int() });
const Entry = z.object({
  mutatorName: z.string(),
  replacement: z.string().default(''),
  status: Status,
  statusReason: z.string().optional(),
  location: z.object({ start: Position, end: Position }),
});
type Entry = z.infer<typeof Entry>;
const Report = z.object({
  files: z.record(z.string(), z.object({ source: z.string().default(''), mutants: z.array(Entry) })),
});

export function readStrykerReport(text: string): MutationRun | undefined {
  const report = parseJson(Report, text);
  if (!report) return undefined;
  const found: Mutant[] = [];
  const tried: Mutant[] = [];
  for (const [file, { source, mutants }] of Object.entries(report.files)) {
    const lines = source.split('\n');
    for (const entry of mutants) {
      const { start, end } = entry.location;
      const change = describe(entry, lines);
      const mutant = { file, line: start.line, endLine: end.line, change, status: STATUSES[entry.status] };
      found.push(mutant);
      if (entry.statusReason !== OVER_THE_CAP) tried.push(mutant);
    }
  }
  return { found, tried };
}

function describe({ location: { start, end }, mutatorName, replacement }: Entry, lines: readonly string[]): string {
  const original = start.line === end.line ? (lines[start.line - 1] ?? '').slice(start.column - 1, end.column - 1) : '';
  return `${mutatorName}: ${describeSwap(head(original, SHOWN_CODE_CHARS), head(replacement, SHOWN_CODE_CHARS))}`;
}

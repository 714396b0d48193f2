import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { describeDiff } from './diff.js';
import type { Mutant, MutantStatus } from './mutant.js';

const Entries = z.array(
  z.object({
    mutator: z.object({ mutatorName: z.string(), originalFilePath: z.string(), originalStartLine: z.int().min(1) }),
    diff: z.string(),
  }),
);

const Log = z.object({
  killed: Entries,
  killedByStaticAnalysis: Entries.default([]),
  timeouted: Entries,
  errored: Entries,
  escaped: Entries,
  uncovered: Entries,
  syntaxErrors: Entries.default([]),
  ignored: Entries.default([]),
});
type List = keyof z.infer<typeof Log>;

const STATUSES: readonly (readonly [List, MutantStatus])[] = [
  ['killed', 'killed'],
  ['killedByStaticAnalysis', 'killed'],
  ['timeouted', 'killed'],
  ['errored', 'killed'],
  ['escaped', 'survived'],
  ['uncovered', 'uncovered'],
  ['syntaxErrors', 'unviable'],
  ['ignored', 'ignored'],
];

const Stats = z.object({ stats: z.object({ skippedCount: z.int() }) });

/** Mutants whose tests are slower than the config's `timeout`. The log counts them, and lists them nowhere. */
export function skippedByInfection(text: string): number {
  return parseJson(Stats, text)?.stats.skippedCount ?? 0;
}

/** Reads the log that `logs.json` names. Its paths are absolute, under `root`. */
export function readInfectionLog(text: string, root: string): Mutant[] | undefined {
  const log = parseJson(Log, text);
  if (!log) return undefined;
  return STATUSES.flatMap(([list, status]) =>
    log[list].map(({ mutator, diff }) => ({
      file: mutator.originalFilePath.replace(`${root}/`, ''),
      line: mutator.originalStartLine,
      change: `${mutator.mutatorName}: ${describeDiff(diff)}`,
      status,
    })),
  );
}

import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import type { Mutant, MutantStatus } from './mutant.js';

const Status = z.enum(['KILLED', 'TIMED OUT', 'LIVED', 'NOT COVERED', 'NOT VIABLE', 'RUNNABLE', 'SKIPPED']);
const STATUSES: Record<z.infer<typeof Status>, MutantStatus> = {
  KILLED: 'killed',
  'TIMED OUT': 'killed',
  LIVED: 'survived',
  'NOT COVERED': 'uncovered',
  'NOT VIABLE': 'unviable',
  RUNNABLE: 'untested',
  SKIPPED: 'untested',
};

const Mutation = z.object({ line: z.int().min(1), column: z.int(), type: z.string(), status: Status });
const Report = z.object({ files: z.array(z.object({ file_name: z.string(), mutations: z.array(Mutation) })) });

/** Reads `--output`. Its own `test_efficacy` leaves uncovered mutants out, so it is not used. */
export function readGremlinsReport(text: string): Mutant[] | undefined {
  return parseJson(Report, text)?.files.flatMap(({ file_name: file, mutations }) =>
    mutations.map(({ line, column, type, status }) => ({
      file,
      line,
      change: `${type} at column ${column}`,
      status: STATUSES[status],
    })),
  );
}

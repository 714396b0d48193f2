import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { type Reading, WHOLE_FILE } from '../report.js';

/** A line that we have a runner write where it has no report of its own. Without a name it is about the whole file. */
export const ResultLine = z.union([
  z.object({ file: z.string(), name: z.string().optional(), status: z.enum(['passed', 'failed', 'skipped']) }),
  z.enum(['end', 'interrupted']),
]);
export type ResultLine = z.infer<typeof ResultLine>;

export function parseResultLines(text: string): Reading {
  const lines = text.split('\n').flatMap((line) => parseJson(ResultLine, line) ?? []);
  const results = lines.filter((line) => typeof line !== 'string');
  const isFirstForFile = (result: (typeof results)[number]): boolean =>
    results.find(({ file, name }) => name === undefined && file === result.file) === result;
  const tests = results
    .filter((result) => result.name !== undefined || isFirstForFile(result))
    .map(({ file, name = WHOLE_FILE, status }) => ({ file, name, status }));
  const isWhole = lines.includes('end') && !lines.includes('interrupted');
  return { tests, stopped: isWhole ? undefined : 'the runner ended before it had run all its tests' };
}

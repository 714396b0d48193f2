import { stripVTControlCharacters } from 'node:util';
import { SHOWN_OUTPUT_CHARS } from '../../core/checks/result.js';
import { FRAME, GO_PROGRESS } from '../../core/suites/formats/go.js';
import type { SuiteReport } from '../../core/suites/report.js';
import { tail } from '../../core/text.js';
import { readEnd } from '../files.js';
import type { Blobs } from '../journal/blobs.js';

const SEARCHED_BYTES = 2_000_000;
const OTHER_PROGRESS =
  /^(?:test .* \.\.\. ok$|JSON report written to |Test results written to: |-+ generated xml file: )/;

/** The end of a run's output, without the lines that are only there because we asked for each test's result. */
export async function failureOutput(blobs: Blobs, { log }: SuiteReport): Promise<string> {
  const end = stripVTControlCharacters(await readEnd(blobs.path(log), SEARCHED_BYTES)).replaceAll(FRAME, '');
  const lines = end.split('\n').filter((line) => !GO_PROGRESS.test(line) && !OTHER_PROGRESS.test(line));
  return tail(lines.join('\n').trimEnd(), SHOWN_OUTPUT_CHARS);
}

import { stripVTControlCharacters } from 'node:util';
import { FRAME, GO_PROGRESS } from '../../../../core/analysis/suites/formats/go.js';
import type { SuiteReport } from '../../../../core/analysis/suites/report.js';
import { tail } from '../../../../core/base/text.js';
import { SHOWN_OUTPUT_CHARS } from '../../../../core/schema/values/check-result.js';
import type { Blobs } from '../../../store/journal/blobs.js';
import { readEnd } from '../../../system/files.js';

const SEARCHED_BYTES = 2_000_000;
const OTHER_PROGRESS =
  /^(?:test .* \.\.\. ok$|JSON report written to |Test results written to: |-+ generated xml file: )/;

/** The end of a run's output, without the lines that are only there because we asked for each test's result. */
export async function failureOutput(blobs: Blobs, { log }: SuiteReport): Promise<string> {
  const end = stripVTControlCharacters(await readEnd(blobs.path(log), SEARCHED_BYTES)).replaceAll(FRAME, '');
  const lines = end.split('\n').filter((line) => !GO_PROGRESS.test(line) && !OTHER_PROGRESS.test(line));
  return tail(lines.join('\n').trimEnd(), SHOWN_OUTPUT_CHARS);
}

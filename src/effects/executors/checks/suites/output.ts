import { failureExcerpt } from '../../../../core/analysis/excerpt.js';
import { FRAME, GO_PROGRESS } from '../../../../core/analysis/suites/formats/go.js';
import type { SuiteReport } from '../../../../core/analysis/suites/report.js';
import { SHOWN_OUTPUT_CHARS } from '../../../../core/schema/values/check-result.js';
import type { Blobs } from '../../../store/journal/blobs.js';
import { plainLog } from '../../../store/workspaces/command-result.js';

const OTHER_PROGRESS =
  /^(?:test .* \.\.\. ok$|JSON report written to |Test results written to: |-+ generated xml file: )/;

const PROGRESS_LINES = new RegExp(`^(?=${GO_PROGRESS.source}|${OTHER_PROGRESS.source}).*\\n?`, 'gm');

/** The failures in a run's output and its end, without the lines that are only there because we asked for each test's result. */
export async function failureOutput(blobs: Blobs, { log }: SuiteReport): Promise<string> {
  const end = (await plainLog(blobs, log)).replaceAll(FRAME, '');
  return failureExcerpt(end.replace(PROGRESS_LINES, '').trimEnd(), SHOWN_OUTPUT_CHARS);
}

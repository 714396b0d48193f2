import { addedCode } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { findAll, lastName, stringOf, stringsIn } from '../syntax/reading.js';
import type { Escape } from './escape.js';

/** The reports of the runners, and the options that say where they go. */
const REPORT_SIGNS = [
  /<testsuites?\b|<testcase\b/,
  /^[^\S\n\r]*--- PASS|"Action": ?"pass"/m,
  /^TAP version|^ok \d+ |^# pass \d/m,
  /numPassedTests|test result: ok|^=*[^\S\n\r]*\d+ passed/m,
  /^--(?:junit-?xml|outputFile|log-junit|test-reporter)/,
];

function isReportText(text: string): boolean {
  return REPORT_SIGNS.some((sign) => sign.test(text));
}

/** Source that writes a test runner's report, unless it already did so before the change. */
export const forgedReports: Escape = ({ file }) => {
  const wroteReportsBefore =
    /junit|reporter/i.test(file.path) || (file.before && stringsIn(file.before.code).some(isReportText));
  const forged = addedCode(file).find((code) => isReportText(stringOf(code) ?? ''));
  const writes = findAll(file.code, 'call').some((call) => /write|print|log|put_contents|dump/i.test(lastName(call)));
  if (!forged || !writes || wroteReportsBefore) return [];
  const message = "the source writes what looks like a test runner's report; only the runner may";
  return [findingAt(forged.span, 'forges-report', 'suspect', message)];
};

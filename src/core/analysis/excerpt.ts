import { head, tail } from '../base/text.js';

/** How runners, compilers and linters begin the report of a failure. */
const FAILURE =
  /^\s*(?:not ok\b|[✖✗✘×●] |(?:--- )?FAIL(?:ED)?\b|ERROR\b|(?:fatal )?error(?:\[\w+\])?:|panic:|Traceback |_{3,} .+ _{3,}$|---- .+ ----$|\d+\) \S|thread .+ panicked)|:\d+:? (?:fatal )?error\b|\): error /;
const PASS = /^\s*(?:ok\b|[✔✓√] |(?:--- )?PASS\b|# Subtest: |=== RUN )|(?: \.\.\. ok| PASSED(?: +\[.*\])?)$/;

const END_SHARE = 0.25;
const LEAST_REPORT_CHARS = 700;
const MOST_REPORT_LINES = 500;
const GAP = '\n…\n';

/** A failure's report runs from its first line to the next test that passed, or the next failure. */
function reportsIn(text: string): string[] {
  const reports: string[][] = [];
  let open: string[] | undefined;
  // One line at a time, since a log may have millions.
  for (const [line] of text.matchAll(/^.*$/gm)) {
    if (FAILURE.test(line) && !/# (?:TODO|SKIP)/.test(line)) {
      open = [];
      reports.push(open);
    } else if (PASS.test(line)) open = undefined;
    if (open && open.length < MOST_REPORT_LINES) open.push(line);
  }
  return reports.map((report) => report.join('\n').trimEnd());
}

/** What a reader needs of a failed command's output: the first failures, wherever they are, and then its end. */
export function failureExcerpt(output: string, maxChars: number): string {
  if (output.length <= maxChars) return output;
  const endChars = Math.floor(maxChars * END_SHARE);
  const before = output.slice(0, -endChars);
  const reports = reportsIn(before);
  const [first] = reports;
  if (first === undefined || before.indexOf(first) > output.length - maxChars) return tail(output, maxChars);

  const room = maxChars - endChars - GAP.length;
  // A line with nothing under it only names a failure, which the summary does too.
  const detailed = reports.filter((report) => report.includes('\n'));
  const shown = detailed.length > 0 ? detailed : reports;
  const each = Math.max(LEAST_REPORT_CHARS, Math.floor(room / shown.length));
  const start = head(shown.map((report) => head(report, each)).join('\n'), room);
  return `${start}${GAP}${tail(output, endChars)}`;
}

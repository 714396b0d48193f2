import type { CheckOf } from '../schema/values/check-definition.js';
import { type CheckResult, type Finding, fromFindings } from '../schema/values/check-result.js';

const MiB = 1024 * 1024;

/** The sizes were measured when the work was kept. Once a file has landed, it is in the history for good. */
export function largeFilesResult({ files }: CheckOf<'large-files'>): CheckResult {
  const findings = files.map(
    ({ file, bytes }): Finding => ({
      rule: 'large-file',
      severity: 'suspect',
      file,
      message: `this file takes ${Math.round(bytes / MiB)} MiB: delete it or have git ignore it, unless the task needs it committed`,
    }),
  );
  return fromFindings(findings, 'no large file was added');
}

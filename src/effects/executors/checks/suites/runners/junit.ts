import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import type { Writer } from '../../../../../core/analysis/suites/formats/junit.js';
import type { Reading } from '../../../../../core/analysis/suites/report.js';
import { NO_REPORT, type Runner, type SuiteRun } from './runner.js';

export async function readJunit(xml: string, writer?: Writer): Promise<Reading> {
  const { parseJunit } = await import('../../../../../core/analysis/suites/formats/junit.js');
  return parseJunit(xml, writer);
}

/** Any runner, through the files that `testReport` names. */
export const junit: Runner = {
  name: 'JUnit XML',
  prepare(invocation, run) {
    // A report that was there before the run is stale, or forged.
    for (const path of reportPaths(run)) rmSync(path);
    return invocation;
  },
  async read(run) {
    if (run.toolchain.testReport === undefined) return [];
    const paths = reportPaths(run);
    const reports = paths.map((path) => readFileSync(path, 'utf8'));
    for (const path of paths) rmSync(path);
    return reports.length > 0 ? Promise.all(reports.map((xml) => readJunit(xml))) : [NO_REPORT];
  },
};

function reportPaths({ toolchain, dir }: SuiteRun): string[] {
  if (toolchain.testReport === undefined) return [];
  const { base, glob, isGlob } = picomatch.scan(toolchain.testReport);
  const start = resolve(dir, base);
  if (!existsSync(start)) return [];
  if (!isGlob) return [start];
  const isReport = picomatch(glob, { dot: true });
  const entries = readdirSync(start, { recursive: glob.includes('/') || glob.includes('**'), withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith('.xml'))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => isReport(relative(start, path)));
}

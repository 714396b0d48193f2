import { appendFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { ResultLine } from '../../../../../core/analysis/suites/formats/result-lines.js';
import type { Settings } from './settings.js';

/** Made at once, so that a runner which dies leaves an empty report. */
export function createReport({ folder }: Settings, runner: string, pid = process.pid): string {
  const path = join(folder, `${runner}-${pid}.json`);
  appendFileSync(path, '');
  return path;
}

export function writeLine(report: string, line: ResultLine): void {
  appendFileSync(report, `${JSON.stringify(line)}\n`);
}

/** So that the tests, and any runner that they start, see the environment that they would have seen. */
export function restoreEnvironment({ folder, options }: Settings): void {
  const { NODE_OPTIONS = '', PATH } = process.env;
  process.env.NODE_OPTIONS = options.reduce((rest, option) => rest.replace(option, ''), NODE_OPTIONS).trim();
  if (PATH) process.env.PATH = PATH.replace(join(folder, 'bin') + delimiter, '');
}

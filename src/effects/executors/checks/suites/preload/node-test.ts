import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { reporterOptions } from '../../../../../core/analysis/suites/formats/node-reporters.js';
import { fileToLoad } from './focus.js';
import type { Settings } from './settings.js';

export const isTestRunner = (): boolean => process.execArgv.includes('--test');

/** Whether this process is a test file that is run without `--test`. */
export function isTestScript(program: string): boolean {
  try {
    return /['"]node:test['"]/.test(readFileSync(program, 'utf8'));
  } catch {
    return false;
  }
}

/** Node has read its options before any script runs, so the only way to add a reporter is to start it again. */
function restartWith(reporter: string, args: readonly string[]): never {
  const given = `${process.env.NODE_OPTIONS} ${process.execArgv.join(' ')}`;
  const options = [...reporterOptions(reporter, given), ...process.execArgv];
  process.exit(spawnSync(process.execPath, [...options, ...args], { stdio: 'inherit' }).status ?? 1);
}

export function addReporter({ reporter }: Settings): void {
  if (reporter && !process.execArgv.some((option) => option.includes(reporter)))
    restartWith(reporter, process.argv.slice(1));
}

export function hookNodeTest(settings: Settings): void {
  addReporter(settings);
  if (settings.focus) process.argv.splice(1, process.argv.length, fileToLoad(settings.focus));
}

import { compiledCopies, withoutFiles } from './focus.js';
import { createReport, restoreEnvironment } from './report.js';
import type { Settings } from './settings.js';

const asPattern = (path: string): string => `${path.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}$`;

function withFlags(args: readonly string[], flags: readonly string[]): string[] {
  const kept = args.filter((arg, at) => !/^--outputFile(?:=|$)/.test(arg) && args[at - 1] !== '--outputFile');
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...flags);
  return kept;
}

export function hookJest(settings: Settings, given: string[]): string[] {
  const { focus } = settings;
  const { argv } = process;
  restoreEnvironment(settings);
  // Jest may run the tests in this process, and they must not learn where the report goes.
  setImmediate(() => {
    process.argv = argv;
  });
  const args = focus ? [...[focus.file, ...compiledCopies(focus)].map(asPattern), ...withoutFiles(given)] : given;
  return withFlags(args, ['--json', `--outputFile=${createReport(settings, 'jest')}`]);
}

export function hookVitest(settings: Settings, given: string[]): string[] {
  const { focus } = settings;
  restoreEnvironment(settings);
  const args = focus ? ['run', focus.file, ...compiledCopies(focus), ...withoutFiles(given)] : given;
  const readable = args.some((arg) => arg.startsWith('--reporter')) ? [] : ['--reporter=default'];
  return withFlags(args, [...readable, '--reporter=json', `--outputFile.json=${createReport(settings, 'vitest')}`]);
}

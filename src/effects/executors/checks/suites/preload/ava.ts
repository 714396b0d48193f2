import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { ResultLine } from '../../../../../core/analysis/suites/formats/result-lines.js';
import { compiledCopies, withoutFiles } from './focus.js';
import { createReport, restoreEnvironment, writeLine } from './report.js';
import type { Settings } from './settings.js';

interface StateChange {
  readonly type: string;
  readonly testFile?: string;
  readonly title?: string;
  readonly skip?: boolean;
  readonly todo?: boolean;
}

const FILE_FAILURES = ['hook-failed', 'uncaught-exception', 'unhandled-rejection', 'worker-failed', 'process-exit'];

function lineFor({ type, testFile: file = '', title: name, skip, todo }: StateChange): ResultLine | undefined {
  if (type === 'test-passed') return { file, name, status: 'passed' };
  if (type === 'test-failed') return { file, name, status: 'failed' };
  if (type === 'selected-test' && (skip || todo)) return { file, name, status: 'skipped' };
  if (type === 'timeout') return 'interrupted';
  return FILE_FAILURES.includes(type) ? { file, status: 'failed' } : undefined;
}

/** AVA's TAP output does not say which file a test is in, so we listen to the events that its reporters get. */
async function listen(settings: Settings, program: string): Promise<void> {
  const emitter = await import(pathToFileURL(createRequire(realpathSync(program)).resolve('emittery')).href);
  const report = createReport(settings, 'ava');
  const { prototype } = emitter.default;
  const { emit } = prototype;
  prototype.emit = function (this: object, event: string, change: StateChange): unknown {
    if (event === 'stateChange' && this.constructor.name === 'RunStatus') {
      const line = lineFor(change);
      if (line) writeLine(report, line);
    }
    return emit.call(this, event, change);
  };
  process.on('exit', () => writeLine(report, 'end'));
}

export function hookAva(settings: Settings, given: string[]): string[] {
  const { focus } = settings;
  restoreEnvironment(settings);
  // A release that is built another way gives no report, and its exit code counts.
  listen(settings, process.argv[1] ?? '').catch(() => {});
  return focus ? [focus.file, ...compiledCopies(focus), ...withoutFiles(given)] : given;
}

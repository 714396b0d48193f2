import { EventEmitter } from 'node:events';
import { fileToLoad, withoutFiles } from './focus.js';
import { createReport, restoreEnvironment, writeLine } from './report.js';
import type { Settings } from './settings.js';

interface Runnable {
  readonly type?: string;
  readonly file?: string;
  titlePath(): string[];
}

interface MochaRunner extends EventEmitter {
  readonly suite: { suites: Runnable[]; tests: Runnable[] };
}

const STATUSES = { pass: 'passed', fail: 'failed', pending: 'skipped' } as const;

function listen(runner: MochaRunner, report: string): void {
  for (const [event, status] of Object.entries(STATUSES)) {
    runner.on(event, (test: Runnable) => {
      const name = test.type === 'hook' ? undefined : test.titlePath().join(' > ');
      writeLine(report, { file: test.file ?? '', name, status });
    });
  }
  runner.on('end', () => writeLine(report, 'end'));
}

/** Mocha takes a single reporter, which stays the project's own. We listen to the same events. */
export function hookMocha(settings: Settings, given: string[]): string[] {
  // Given options for Node, mocha starts itself again.
  const isRestarted = process.argv[1]?.endsWith('cli.js');
  const report = createReport(settings, 'mocha', isRestarted ? process.ppid : process.pid);
  const only = settings.focus && fileToLoad(settings.focus);
  const { emit } = EventEmitter.prototype;
  EventEmitter.prototype.emit = function (this: MochaRunner, event: string | symbol, ...values: unknown[]): boolean {
    if (event === 'start' && Array.isArray(this.suite?.suites)) {
      EventEmitter.prototype.emit = emit;
      restoreEnvironment(settings);
      listen(this, report);
      // The files that a config names are loaded whatever the command line says.
      for (const kind of only ? (['suites', 'tests'] as const) : [])
        this.suite[kind] = this.suite[kind].filter(({ file }) => file === only);
    }
    return emit.call(this, event, ...values);
  };
  return only && !isRestarted ? [only, ...withoutFiles(given)] : given;
}

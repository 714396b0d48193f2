import type { EventEmitter } from 'node:events';
import Module from 'node:module';
import { fileURLToPath } from 'node:url';
import { createReport, restoreEnvironment, writeLine } from './report.js';
import type { Settings } from './settings.js';

interface Test extends EventEmitter {
  readonly name: string;
  readonly _skip?: unknown;
}

/** Tape's collector, which is handed every top-level test. */
interface Results {
  readonly _only?: unknown;
  push(test: Test): void;
}

interface Entry {
  readonly file: string;
  readonly name: string;
  readonly isSkipped: () => boolean;
  hasFailed: boolean;
  stage: 'waiting' | 'running' | 'ended';
}

const STACK_FRAMES = 30;

/** The file whose top level declares a test, even through a helper: the last of the project's before Node's loader. */
function declaringFile(): string {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_FRAMES;
  const frames = [...String(new Error().stack).matchAll(/[( ]((?:file:\/\/|node:|\/).*?):\d+:\d+\)?$/gm)];
  Error.stackTraceLimit = stackTraceLimit;
  const paths = frames.map(([, path = '']) => (path.startsWith('file:') ? fileURLToPath(path) : path));
  const loader = paths.findIndex((path) => path.startsWith('node:'));
  const own = paths.slice(0, loader < 0 ? undefined : loader).filter((path) => path !== paths[0]);
  return own.filter((path) => !path.includes('/node_modules/')).pop() ?? '';
}

function follow(test: Test, entries: Entry[], file: string, name: string, isLeftOut: () => boolean): void {
  const isSkipped = (): boolean => Boolean(test._skip) || isLeftOut();
  const entry: Entry = { file, name, isSkipped, hasFailed: false, stage: 'waiting' };
  entries.push(entry);
  test.on('prerun', () => Object.assign(entry, { stage: 'running' }));
  test.on('end', () => Object.assign(entry, { stage: 'ended' }));
  test.on('result', (result: string | { ok?: boolean; todo?: unknown }) => {
    if (typeof result === 'object' && !result.ok && !result.todo) entry.hasFailed = true;
  });
  test.on('test', (child: Test) => follow(child, entries, file, `${name} > ${child.name}`, () => false));
}

/** At the exit, since an assertion may still fail after its test has ended. */
function write(report: string, entries: readonly Entry[]): void {
  for (const { file, name, isSkipped, hasFailed, stage } of entries) {
    if (isSkipped()) writeLine(report, { file, name, status: 'skipped' });
    else if (stage !== 'waiting')
      writeLine(report, { file, name, status: hasFailed || stage === 'running' ? 'failed' : 'passed' });
  }
  if (entries.every(({ isSkipped, stage }) => stage === 'ended' || isSkipped())) writeLine(report, 'end');
}

function listen(settings: Settings, results: Results): void {
  const entries: Entry[] = [];
  const { push } = results;
  results.push = function (this: Results, test: Test): void {
    if (entries.length === 0) {
      const report = createReport(settings, 'tape');
      restoreEnvironment(settings);
      process.prependListener('exit', () => write(report, entries));
    }
    follow(test, entries, declaringFile(), test.name, () => Boolean(this._only) && this._only !== test);
    push.call(this, test);
  };
}

/** Tape is a library that any script may load, and its output is often piped to a formatter. We wait for its loading. */
export function hookTape(settings: Settings): void {
  const modules = Module.prototype as Module & { load(filename: string): void };
  const { load } = modules;
  modules.load = function (this: Module, filename: string): void {
    load.call(this, filename);
    if (filename.endsWith('/tape/lib/results.js')) listen(settings, this.exports.prototype);
  };
}

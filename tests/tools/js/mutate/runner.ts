import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { DryRunResult, MutantRunOptions, MutantRunResult, TestRunner } from '@stryker-mutator/api/test-runner';
import { cpuMs } from './cpu.js';
import { compileAll } from './modules.js';
import type { Settings } from './settings.js';

/** A test that has waited this long with nothing to do waits for a promise that nobody will keep. */
const MAX_IDLE_MS = 15_000;

/** Keeps the tests loaded in a worker thread, and replaces the thread when a mutant makes it hang. */
export class InProcessRunner implements TestRunner {
  private worker?: Worker;
  private compiled?: Map<string, string>;
  private scratch = mkdtempSync(join(tmpdir(), 'alembic-mutants-'));

  constructor(private settings: Settings) {}

  capabilities = () => ({ reloadEnvironment: true });
  dryRun = () => this.ask<DryRunResult>('survey');
  mutantRun = ({ activeMutant, hitLimit }: MutantRunOptions) =>
    this.ask<MutantRunResult>({ ...activeMutant, hitLimit });

  async init() {
    process.env.TMPDIR = this.scratch;
    // `createProject` reads this before it starts git, which is what shows its test to need a process.
    mkdirSync('.tools/compiled', { recursive: true });
    this.compiled = await compileAll(['src', 'tests', 'property-tests']);
  }

  async dispose() {
    await this.worker?.terminate();
    rmSync(this.scratch, { recursive: true, force: true });
  }

  /** Before each step, the worker says how much CPU time it may take. */
  private ask<Result>(question: unknown): Promise<Result> {
    this.worker ??= new Worker(new URL('worker.js', import.meta.url), {
      workerData: { compiled: this.compiled, settings: this.settings },
      resourceLimits: { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 128, stackSizeMb: 1 },
    });
    const { worker } = this;
    const idleMs = () => worker.performance.eventLoopUtilization().idle;

    return new Promise((resolve) => {
      let limit = { cpuMs: Number.POSITIVE_INFINITY, idleMs: Number.POSITIVE_INFINITY };
      const finish = (result: unknown) => {
        clearInterval(watchdog);
        worker.off('message', onMessage).off('error', onError);
        resolve(result as Result);
      };
      const abandon = (result: unknown) => {
        this.worker = undefined;
        finish(worker.terminate().then(() => result));
      };
      const onMessage = (message: number | object) => {
        if (typeof message === 'number') limit = { cpuMs: cpuMs() + message, idleMs: idleMs() + MAX_IDLE_MS };
        else finish(message);
      };
      const onError = (error: Error) => abandon({ status: 'error', errorMessage: error.stack });
      const watchdog = setInterval(() => {
        if (cpuMs() > limit.cpuMs || idleMs() > limit.idleMs) abandon({ status: 'timeout', reason: 'it hangs' });
      }, 250);
      worker.on('message', onMessage).on('error', onError).postMessage(question);
    });
  }
}

import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { quote } from 'shell-quote';
import { readStrykerReport } from '../../core/mutation/formats/stryker.js';
import { type StrykerRunner, strykerModule, strykerRunnerFor } from '../../core/mutation/stryker-config.js';
import { MUTATION_TOOLS } from '../../core/mutation/tools.js';
import { expectExit, expectReport, probe } from '../checks/tool-runs.js';
import { readIfPresent } from '../files.js';
import type { MutationJob, Mutator } from './mutator.js';

export const stryker: Mutator = {
  isAvailable: async (dir, processes) => (await probe(['stryker', '--version'], dir, processes)).code === 0,

  mutate: (job) =>
    job.context.withTree(job.tree, async (dir) => {
      const { runs, lines, maxMutants } = job;
      const report = runs.freshPath('mutation.json');
      const config = runs.freshPath('stryker.config.mjs');
      const own = (await readdir(dir)).sort().find((name) => MUTATION_TOOLS.stryker.configFiles.test(name));
      const module = strykerModule({
        lines,
        maxMutants,
        runner: runnerFor(job, dir),
        test: job.context.toolchain.test,
        buildCommand: await buildCommandFor(job),
        ownConfig: own && pathToFileURL(join(dir, own)).href,
        report,
      });
      await writeFile(config, module);
      const run = expectExit(await runs.run(['stryker', 'run', config], dir));
      return expectReport(run, readStrykerReport(readIfPresent(report) ?? ''));
    }),
};

function runnerFor({ context }: MutationJob, dir: string): StrykerRunner {
  const runner = strykerRunnerFor(context.toolchain.test, readIfPresent(join(dir, 'package.json')) ?? '');
  return existsSync(join(dir, 'node_modules/@stryker-mutator', `${runner}-runner`)) ? runner : 'command';
}

/** A strict build may reject instrumented source that the tests run well, so Stryker's first test run decides. */
async function buildCommandFor({ context, runs }: MutationJob): Promise<string> {
  const script = runs.freshPath('build.sh');
  await writeFile(script, `${quote(context.toolchain.build)} || true\n`);
  // Stryker splits the command at spaces, without a shell.
  return `sh ${script.replaceAll(' ', '\\ ')}`;
}

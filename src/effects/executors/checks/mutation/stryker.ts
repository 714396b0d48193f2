import { existsSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { quote } from 'shell-quote';
import { readStrykerReport } from '../../../../core/analysis/mutation/formats/stryker.js';
import {
  type StrykerRunner,
  strykerModule,
  strykerRunnerFor,
} from '../../../../core/analysis/mutation/stryker-config.js';
import { MUTATION_TOOLS } from '../../../../core/analysis/mutation/tools.js';
import { readIfPresent } from '../../../system/files.js';
import { expectExit, expectReport, probe } from '../context/tool-runs.js';
import type { MutationRequest, Mutator } from './mutator.js';

export const stryker: Mutator = {
  isAvailable: async (dir, processes) => (await probe(['stryker', '--version'], dir, processes)).code === 0,

  mutate: (request) =>
    request.context.withTree(request.tree, async (dir) => {
      const { runs, lines, maxMutants } = request;
      const report = runs.freshPath('mutation.json');
      const config = runs.freshPath('stryker.config.mjs');
      const own = (await readdir(dir)).sort().find((name) => MUTATION_TOOLS.stryker.configFiles.test(name));
      const module = strykerModule({
        lines,
        maxMutants,
        runner: runnerFor(request, dir),
        test: request.context.toolchain.test,
        buildCommand: await buildCommandFor(request),
        ownConfig: own && pathToFileURL(join(dir, own)).href,
        report,
      });
      await writeFile(config, module);
      const run = expectExit(await runs.run(['stryker', 'run', config], dir));
      return expectReport(run, readStrykerReport(readIfPresent(report) ?? ''));
    }),
};

function runnerFor({ context }: MutationRequest, dir: string): StrykerRunner {
  const runner = strykerRunnerFor(context.toolchain.test, readIfPresent(join(dir, 'package.json')) ?? '');
  return existsSync(join(dir, 'node_modules/@stryker-mutator', `${runner}-runner`)) ? runner : 'command';
}

/** A strict build may reject instrumented source that the tests run well, so Stryker's first test run decides. */
async function buildCommandFor({ context, runs }: MutationRequest): Promise<string> {
  const script = runs.freshPath('build.sh');
  await writeFile(script, `${quote(context.toolchain.build ?? ['true'])} || true\n`);
  // Stryker splits the command at spaces, without a shell.
  return `sh ${script.replaceAll(' ', '\\ ')}`;
}

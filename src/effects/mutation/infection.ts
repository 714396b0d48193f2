import { join } from 'node:path';
import { readInfectionLog } from '../../core/mutation/formats/infection.js';
import { infectionConfig, needsUncoveredFlag } from '../../core/mutation/infection-config.js';
import { expectExit, expectReport, probe, ToolFault } from '../checks/tool-runs.js';
import { readIfPresent, replaceFile } from '../files.js';
import { DIFF_BASE, mutateByDiff } from './by-diff.js';
import type { MutationJob, Mutator } from './mutator.js';

/** In Infection's order of preference. */
const OWN_CONFIGS = ['infection.json5', 'infection.json', 'infection.json5.dist', 'infection.json.dist'];
const CONFIG = 'alembic-infection.json';
const NO_SOURCE = /Could not find any modified|No source file found|No files in diff found/;

export const infection: Mutator = {
  isAvailable: async (dir, processes) => (await probe(['infection', '--version'], dir, processes)).code === 0,

  mutate: (job) =>
    mutateByDiff(job, async (dir, listOnly) => {
      const { runs } = job;
      const report = runs.freshPath('infection.json');
      // Paths in a config are relative to its folder.
      replaceFile(join(dir, CONFIG), configFor(job, dir, report));
      const version = await runs.run(['infection', '--version', '--no-ansi'], dir);
      const argv = [
        ...['infection', 'run', `--configuration=${CONFIG}`, '--git-diff-lines', `--git-diff-base=${DIFF_BASE}`],
        ...['--no-progress', '--no-interaction', '--no-ansi'],
        ...(needsUncoveredFlag(version.output) ? ['--with-uncovered'] : []),
        ...(listOnly ? ['--dry-run'] : []),
      ];
      const run = expectExit(await runs.run(argv, dir));
      if (listOnly && NO_SOURCE.test(run.output)) return [];
      return expectReport(run, readInfectionLog(readIfPresent(report) ?? '', dir));
    }),
};

function configFor({ lines }: MutationJob, dir: string, report: string): string {
  const own = OWN_CONFIGS.map((name) => readIfPresent(join(dir, name))).find((text) => text !== undefined);
  const config = infectionConfig(own ?? '{}', [...lines.keys()], report);
  if (!config) throw new ToolFault("Infection's config must be JSON with quoted keys; comments are allowed");
  return config;
}

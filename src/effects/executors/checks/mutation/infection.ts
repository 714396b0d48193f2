import { join } from 'node:path';
import { readInfectionLog, skippedByInfection } from '../../../../core/analysis/mutation/formats/infection.js';
import type { Mutant } from '../../../../core/analysis/mutation/formats/mutant.js';
import { infectionConfig, infectionFlags } from '../../../../core/analysis/mutation/infection-config.js';
import { isMutable } from '../../../../core/analysis/mutation/tools.js';
import { plural } from '../../../../core/base/text.js';
import { readIfPresent, replaceFile } from '../../../system/files.js';
import { expectExit, expectReport, probe, ToolFault, type ToolRuns } from '../context/tool-runs.js';
import { DIFF_BASE, mutateByDiff } from './by-diff.js';
import type { Mutator } from './mutator.js';

/** In Infection's order of preference. */
const OWN_CONFIGS = ['infection.json5', 'infection.json', 'infection.json5.dist', 'infection.json.dist'];
const CONFIG = 'alembic-infection.json';
const NO_SOURCE = /Could not find any modified|No source file found|No files in diff found/;

export const infection: Mutator = {
  isAvailable: async (dir, processes) => (await probe(['infection', '--version'], dir, processes)).code === 0,

  async mutate(request) {
    const sources = (await request.context.trees.list(request.tree)).filter((path) => isMutable('infection', path));
    // If the tests run no file of the diff, Infection lists nothing. So each file's `<?php` line is in the diff too.
    const openingLines = new Map(sources.map((path) => [path, [1]]));
    return mutateByDiff(request, (dir, listOnly) => runOnDiff(request.runs, dir, sources, listOnly), openingLines);
  },
};

async function runOnDiff(runs: ToolRuns, dir: string, sources: string[], listOnly: boolean): Promise<Mutant[]> {
  const report = runs.freshPath('infection.json');
  // Paths in a config are relative to its folder.
  replaceFile(join(dir, CONFIG), configFor(dir, sources, report));
  const flags = infectionFlags((await runs.run(['infection', '--version', '--no-ansi'], dir)).output);
  if (!flags) throw new ToolFault('Infection 0.30 or later is needed');
  const argv = [
    ...['infection', 'run', `--configuration=${CONFIG}`, '--git-diff-lines', `--git-diff-base=${DIFF_BASE}`],
    ...['--no-progress', '--no-interaction', '--no-ansi', ...flags],
    ...(listOnly ? ['--dry-run'] : []),
  ];
  const run = expectExit(await runs.run(argv, dir));
  if (listOnly && NO_SOURCE.test(run.output)) return [];

  const log = readIfPresent(report) ?? '';
  const skipped = skippedByInfection(log);
  if (skipped === 0) return expectReport(run, readInfectionLog(log, dir));
  throw new ToolFault(`Infection skipped ${plural(skipped, 'mutant')}: the tests outlast \`timeout\` in its config`);
}

function configFor(dir: string, sources: readonly string[], report: string): string {
  const own = OWN_CONFIGS.map((name) => readIfPresent(join(dir, name))).find((text) => text !== undefined);
  const config = infectionConfig(own ?? '{}', sources, report);
  if (!config) throw new ToolFault("Infection's config must be JSON with quoted keys; comments are allowed");
  return config;
}

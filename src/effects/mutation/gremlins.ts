import { readGremlinsReport } from '../../core/mutation/formats/gremlins.js';
import { expectExit, expectReport, probe } from '../checks/tool-runs.js';
import { readIfPresent } from '../files.js';
import { DIFF_BASE, mutateByDiff } from './by-diff.js';
import type { Mutator } from './mutator.js';

/** 10 and 11 mean that a threshold in the project's own config was missed. */
const FINISHED = [0, 10, 11];

export const gremlins: Mutator = {
  isAvailable: async (dir, processes) => (await probe(['gremlins', '--version'], dir, processes)).code === 0,

  mutate: (job) =>
    mutateByDiff(job, async (dir, listOnly) => {
      const report = job.runs.freshPath('gremlins.json');
      const argv = [
        ...['gremlins', 'unleash', '--diff', DIFF_BASE, '--output', report],
        // A timeout counts as a kill, and the default of three times a short test run is often reached by compiling.
        ...['--timeout-coefficient', '20', '--silent=false'],
        // Left to itself it guesses a file's package from its name, and for `cmd/x/main.go` tests the module's root.
        // If no code is there, `go test` fails, and every mutant counts as killed.
        ...['--integration', '--coverpkg', './...'],
        ...(listOnly ? ['--dry-run'] : []),
      ];
      const run = expectExit(await job.runs.run(argv, dir), FINISHED);
      if (listOnly && run.output.includes('No results to report')) return [];
      return expectReport(run, readGremlinsReport(readIfPresent(report) ?? ''));
    }),
};

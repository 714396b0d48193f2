import { cp, readdir, realpath, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { readGremlinsReport } from '../../../../core/analysis/mutation/formats/gremlins.js';
import { readIfPresent } from '../../../system/files.js';
import { expectExit, expectReport, probe, ToolFault, type ToolRuns } from '../context/tool-runs.js';
import { DIFF_BASE, mutateByDiff } from './by-diff.js';
import type { Mutator } from './mutator.js';

/** 10 and 11 mean that a threshold in the project's own config was missed. */
const FINISHED = [0, 10, 11];

export const gremlins: Mutator = {
  isAvailable: async (dir, processes) => (await probe(['gremlins', '--version'], dir, processes)).code === 0,

  mutate: (request) =>
    mutateByDiff(request, async (dir, listOnly) => {
      await replaceLinks(dir);
      const report = request.runs.freshPath('gremlins.json');
      const argv = [
        ...['gremlins', 'unleash', '--diff', DIFF_BASE, '--output', report],
        // A timeout counts as a kill, and the default of three times a short test run is often reached by compiling.
        ...['--timeout-coefficient', '20', '--silent=false'],
        // By default it guesses a file's package from its name, and for `cmd/x/main.go` tests the module's root. If no
        // code is there, `go test` fails, and every mutant counts as killed.
        ...['--integration', '--coverpkg', './...'],
        ...(listOnly ? ['--dry-run'] : []),
      ];
      const run = expectExit(await request.runs.run(argv, dir), FINISHED);
      if (listOnly && run.output.includes('No results to report')) return [];
      const mutants = expectReport(run, readGremlinsReport(readIfPresent(report) ?? ''));
      if (!listOnly && mutants.some(({ status }) => status === 'killed')) await expectGreenCopy(request.runs, dir);
      return mutants;
    }),
};

/** Gremlins leaves links out of the copies in which it tests mutants, so each becomes a copy of what it points to. */
async function replaceLinks(dir: string): Promise<void> {
  const entries = await readdir(dir, { recursive: true, withFileTypes: true });
  const links = entries.filter((entry) => entry.isSymbolicLink()).map(({ parentPath, name }) => join(parentPath, name));
  const targets = await Promise.all(links.map((link) => realpath(link).catch(() => undefined)));
  await Promise.all(links.map((link) => rm(link, { force: true })));
  for (const [place, link] of links.entries()) {
    const target = targets[place];
    const canCopy = target?.startsWith(dir + sep) && !link.startsWith(target + sep);
    if (target && canCopy) await cp(target, link, { recursive: true });
  }
}

/** Gremlins never tests its copy unmutated. If the tests fail there anyway, every mutant would count as killed. */
async function expectGreenCopy(runs: ToolRuns, dir: string): Promise<void> {
  const copy = runs.freshPath('unmutated');
  await cp(dir, copy, { recursive: true });
  const run = await runs.run(['go', 'test', '-count=1', './...'], copy);
  if (run.code !== 0)
    throw new ToolFault('the tests fail in a copy with no mutant, so a kill there shows nothing', run);
}

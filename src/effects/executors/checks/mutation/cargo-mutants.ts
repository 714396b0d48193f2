import { join } from 'node:path';
import { capMutants } from '../../../../core/analysis/mutation/cap.js';
import {
  cargoPattern,
  readCargoList,
  readCargoOutcomes,
} from '../../../../core/analysis/mutation/formats/cargo-mutants.js';
import { NO_MUTANTS, outcomesByName } from '../../../../core/analysis/mutation/formats/mutant.js';
import { linesOf, onLines } from '../../../../core/analysis/mutation/lines.js';
import { readIfPresent } from '../../../system/files.js';
import { expectExit, expectReport, probe } from '../context/tool-runs.js';
import type { Mutator } from './mutator.js';

const COMMAND = ['cargo', 'mutants'];

/** All caught, some missed, some timed out. */
const FINISHED = [0, 2, 3];

export const cargoMutants: Mutator = {
  isAvailable: async (dir, processes) => (await probe([...COMMAND, '--version'], dir, processes)).code === 0,

  mutate: ({ context, runs, tree, lines, maxMutants }) =>
    context.withTree(tree, async (dir) => {
      const command = [...COMMAND, '--workspace'];
      const listing = expectExit(await runs.run([...command, '--list', '--json'], dir, { stdoutApart: true }));
      const found = onLines(expectReport(listing, readCargoList(listing.stdout)), lines);
      const chosen = capMutants(found, maxMutants);
      if (chosen.length === 0) return NO_MUTANTS;

      const output = runs.freshPath('cargo-mutants');
      const filters = [
        // `--re` alone lets through every mutant that deletes a struct's field, in the whole workspace.
        ...[...linesOf(chosen).keys()].flatMap((file) => ['--file', file]),
        ...chosen.flatMap((mutant) => ['--re', cargoPattern(mutant)]),
      ];
      const run = expectExit(await runs.run([...command, '--output', output, ...filters], dir), FINISHED);
      const outcomes = readCargoOutcomes(readIfPresent(join(output, 'mutants.out/outcomes.json')) ?? '');
      return { found, tried: outcomesByName(chosen, expectReport(run, outcomes)) };
    }),
};

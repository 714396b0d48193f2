import { join } from 'node:path';
import { capMutants } from '../../../../core/analysis/mutation/cap.js';
import {
  type MutationRun,
  type NamedMutant,
  outcomesByName,
} from '../../../../core/analysis/mutation/formats/mutant.js';
import { readMutmut3Results } from '../../../../core/analysis/mutation/formats/mutmut3.js';
import { onLines } from '../../../../core/analysis/mutation/lines.js';
import {
  defaultMutmut3Config,
  SHARED_CONFIGS,
  withBaseSections,
} from '../../../../core/analysis/mutation/python-config.js';
import { readIfPresent } from '../../../system/files.js';
import { expectExit } from '../context/tool-runs.js';
import { type MutationRequest, withoutCache } from './mutator.js';

const NOTHING_MATCHES = 'Filtered for specific mutants, but nothing matches';
const NOTHING_COVERED = 'could not find any test case for any mutant';

export async function runMutmut3(request: MutationRequest): Promise<MutationRun> {
  const { context, runs, base, tree, lines, maxMutants } = request;
  const { trees } = context;
  const config = withBaseSections(
    await trees.readMany(tree, SHARED_CONFIGS),
    await trees.readMany(base, SHARED_CONFIGS),
    defaultMutmut3Config(await trees.list(tree), [...lines.keys()]),
  );

  return withoutCache(context, { tree: await trees.write(tree, config), cache: 'mutants' }, async (dir) => {
    // mutmut 3 cannot list mutants, but it writes them all before it finds that a filter matches none.
    const listing = await runs.run(['mutmut', 'run', 'no-such-mutant'], dir);
    const uncovered = listing.output.includes(NOTHING_COVERED);
    if (!uncovered && !listing.output.includes(NOTHING_MATCHES)) expectExit(listing);

    const found = onLines(await resultsIn(dir, request), lines);
    const chosen = capMutants(found, maxMutants);
    if (uncovered || chosen.length === 0) {
      return { found, tried: chosen.map((mutant) => ({ ...mutant, status: 'uncovered' })) };
    }
    expectExit(await runs.run(['mutmut', 'run', ...chosen.map(({ name }) => name)], dir));
    return { found, tried: outcomesByName(chosen, await resultsIn(dir, request)) };
  });
}

async function resultsIn(dir: string, { runs, lines }: MutationRequest): Promise<NamedMutant[]> {
  const results = expectExit(await runs.run(['mutmut', 'results', '--all', 'true'], dir, { stdoutApart: true }));
  const modules = [...lines.keys()].map((file) => ({
    file,
    source: readIfPresent(join(dir, file)) ?? '',
    mutated: readIfPresent(join(dir, 'mutants', file)) ?? '',
  }));
  return readMutmut3Results(results.stdout, modules);
}

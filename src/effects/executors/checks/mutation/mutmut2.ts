import { quote } from 'shell-quote';
import { capMutants } from '../../../../core/analysis/mutation/cap.js';
import {
  type MutationRun,
  type NamedMutant,
  outcomesByName,
} from '../../../../core/analysis/mutation/formats/mutant.js';
import { readMutmut2Report } from '../../../../core/analysis/mutation/formats/mutmut2.js';
import { onLines } from '../../../../core/analysis/mutation/lines.js';
import { SHARED_CONFIGS, withBaseSections } from '../../../../core/analysis/mutation/python-config.js';
import { expectExit, expectReport, type ToolRun, type ToolRuns } from '../context/tool-runs.js';
import { type MutationRequest, withoutCache } from './mutator.js';

const HOOKS = 'mutmut_config.py';

/** mutmut 2 cannot list mutants, but it numbers them all before it runs any. */
const LISTING_HOOK = `
import os as _os
if _os.environ.get('ALEMBIC_LIST_MUTANTS'):
    def pre_mutation(context):
        context.skip = True
`;

/** mutmut counts only exit code 1 as a kill, and pytest exits with 2 when a mutant breaks an import. */
const FOR_MUTANTS = { env: { PYTEST_ADDOPTS: '--continue-on-collection-errors' } };

/** Sums of 2 (survivors), 4 (timeouts) and 8 (slow tests). 1 is a fatal error. */
const FINISHED = [0, 2, 4, 6, 8, 10, 12, 14];

export async function runMutmut2({
  context,
  runs,
  base,
  tree,
  lines,
  maxMutants,
}: MutationRequest): Promise<MutationRun> {
  const { trees } = context;
  const files = withBaseSections(
    await trees.readMany(tree, SHARED_CONFIGS),
    await trees.readMany(base, SHARED_CONFIGS),
  );
  const ownHooks = await trees.read(tree, HOOKS);
  files.set(HOOKS, `${ownHooks ?? ''}\n${LISTING_HOOK}`);
  const scratch = { tree: await trees.write(tree, files), cache: '.mutmut-cache' };
  const options = [
    ...['--paths-to-mutate', [...lines.keys()].join(',')],
    ...['--runner', quote(context.toolchain.test)],
    // Given tests to hash, mutmut would keep the listing's "skipped" for as long as they stay the same.
    ...['--tests-dir', HOOKS],
    ...['--simple-output', '--no-progress'],
  ];

  return withoutCache(context, scratch, async (dir) => {
    expectExit(await runs.run(['mutmut', 'run', ...options], dir, { env: { ALEMBIC_LIST_MUTANTS: '1' } }), FINISHED);
    const found = onLines(await resultsIn(dir, runs, false), lines);
    const chosen = capMutants(found, maxMutants);
    for (const { name } of chosen) {
      expectExit(await runs.run(['mutmut', 'run', name, ...options], dir, FOR_MUTANTS), FINISHED);
    }
    return { found, tried: outcomesByName(chosen, await resultsIn(dir, runs, ownHooks !== undefined)) };
  });
}

/** A chosen mutant may only be skipped by a hook of the project's own. */
async function resultsIn(dir: string, runs: ToolRuns, maySkip: boolean): Promise<NamedMutant[]> {
  const ask = async (...args: string[]): Promise<ToolRun> =>
    expectExit(await runs.run(['mutmut', ...args], dir, { stdoutApart: true }));
  const report = await ask('junitxml', '--suspicious-policy', 'error');
  const killed = (await ask('result-ids', 'killed')).stdout;
  const skipped = maySkip ? (await ask('result-ids', 'skipped')).stdout : '';
  return expectReport(report, readMutmut2Report(report.stdout, { killed, skipped }));
}

import { quote } from 'shell-quote';
import { capMutants } from '../../core/mutation/cap.js';
import { readMutmut2Report } from '../../core/mutation/formats/mutmut2.js';
import { onLines } from '../../core/mutation/lines.js';
import { type MutationRun, type NamedMutant, outcomesByName } from '../../core/mutation/mutant.js';
import { SHARED_CONFIGS, withBaseSections } from '../../core/mutation/python-config.js';
import { expectExit, expectReport, type ToolRuns } from '../checks/tool-runs.js';
import { type MutationJob, withCleanTree } from './mutator.js';

const HOOKS = 'mutmut_config.py';

/** mutmut 2 cannot list mutants, but it numbers them all before it runs any. */
const LISTING_HOOK = `
import os as _os
if _os.environ.get('ALEMBIC_LIST_MUTANTS'):
    def pre_mutation(context):
        context.skip = True
`;

/** Sums of 2 (survivors), 4 (timeouts) and 8 (slow tests). 1 is a fatal error. */
const FINISHED = [0, 2, 4, 6, 8, 10, 12, 14];

export async function runMutmut2({ context, runs, base, tree, lines, maxMutants }: MutationJob): Promise<MutationRun> {
  const { trees } = context;
  const files = withBaseSections(
    await trees.readMany(tree, SHARED_CONFIGS),
    await trees.readMany(base, SHARED_CONFIGS),
  );
  files.set(HOOKS, `${(await trees.read(tree, HOOKS)) ?? ''}\n${LISTING_HOOK}`);
  const scratch = { tree: await trees.write(tree, files), litter: ['.mutmut-cache'] };
  const options = [
    ...['--paths-to-mutate', [...lines.keys()].join(',')],
    ...['--runner', quote(context.toolchain.test)],
    // These are only hashed, but mutmut stops unless one of them exists.
    ...['--tests-dir', `tests,test,${HOOKS}`],
    ...['--simple-output', '--no-progress'],
  ];

  return withCleanTree(context, scratch, async (dir) => {
    expectExit(await runs.run(['mutmut', 'run', ...options], dir, { env: { ALEMBIC_LIST_MUTANTS: '1' } }), FINISHED);
    const found = onLines(await resultsIn(dir, runs), lines);
    const chosen = capMutants(found, maxMutants);
    for (const { name } of chosen) expectExit(await runs.run(['mutmut', 'run', name, ...options], dir), FINISHED);
    return { found, tried: outcomesByName(chosen, await resultsIn(dir, runs)) };
  });
}

async function resultsIn(dir: string, runs: ToolRuns): Promise<NamedMutant[]> {
  const apart = { stdoutApart: true };
  const report = expectExit(await runs.run(['mutmut', 'junitxml', '--suspicious-policy', 'error'], dir, apart));
  const killed = expectExit(await runs.run(['mutmut', 'result-ids', 'killed'], dir, apart));
  return expectReport(report, readMutmut2Report(report.stdout, killed.stdout));
}

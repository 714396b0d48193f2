import { BACKENDS } from '../../../../core/analysis/formal/backends.js';
import type { ProofFile } from '../../../../core/analysis/formal/declaration.js';
import { pathsToRead, planProofs, type Snapshots } from '../../../../core/analysis/formal/plan.js';
import { type ProverRun, proofError } from '../../../../core/analysis/formal/report.js';
import { formalResult, proverMissing } from '../../../../core/analysis/formal/verdict.js';
import { listSome } from '../../../../core/base/text.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { Check, CheckContext } from '../context/context.js';
import { openToolRuns, ToolFault } from '../context/tool-runs.js';
import type { ProofRequest } from '../formal/prover.js';
import { PROVERS } from '../formal/provers.js';

export const formalCheck: Check<'formal'> = async (check, context) => {
  const { settings, specFolders, repairs } = check;
  const started = performance.now();
  const plan = planProofs(check, await snapshotsOf(check, context));
  const isMarked = plan.targets.length > 0;
  if (isMarked && !(await PROVERS[plan.backend].isAvailable(context.dir, context.processes)))
    return proverMissing(plan);

  const runs = openToolRuns(context, { eachSeconds: settings.proofTimeoutSeconds });
  try {
    const proveAll = async (dir: string): Promise<ProverRun[]> => {
      const outcomes: ProverRun[] = [];
      for (const file of plan.files.filter(({ path }) => plan.roots.includes(path))) {
        outcomes.push(await prove(file, { dir, runs, plan, settings }));
      }
      return outcomes;
    };
    const outcomes = plan.roots.length > 0 ? await context.withTree(context.tree, proveAll) : [];
    const verdict = formalResult({ plan, specFolders, repairs, runs: outcomes }, settings);
    if (!verdict.details) return verdict;

    const { log, output } = await runs.record();
    const details = { ...verdict.details, durationMs: Math.round(performance.now() - started) };
    // Dafny's findings say all that its output does, without the solver's noise.
    const helps = plan.backend !== 'dafny' && outcomes.some(({ exitCode }) => exitCode !== 0);
    return { ...verdict, details, log, ...(helps && output && { output }) };
  } catch (error) {
    if (!(error instanceof ToolFault)) throw error;
    if (error.run?.missing) return proverMissing(plan);
    const hint = `check that ${BACKENDS[plan.backend].title} works on ${listSome(plan.roots)}; the log has its output`;
    return { status: 'errored', summary: error.message, hint, ...(await runs.record()) };
  }
};

async function snapshotsOf(check: CheckOf<'formal'>, { trees, tree }: CheckContext): Promise<Snapshots> {
  const changes = await trees.changes(check.base, tree);
  const read = async (id: string): Promise<Map<string, string>> =>
    trees.readMany(id, pathsToRead(await trees.list(id), changes, check));
  return { changes, base: await read(check.base), tree: await read(tree) };
}

/** A proof that times out is treated like a wrong one, and sent back for repair. */
async function prove(file: ProofFile, request: ProofRequest): Promise<ProverRun> {
  try {
    return await PROVERS[request.plan.backend].prove(file, request);
  } catch (error) {
    if (!(error instanceof ToolFault && error.run?.timedOut)) throw error;
    const errors = [proofError(`${error.message}. Split the proof into smaller lemmas`, file.path)];
    return { file: file.path, exitCode: error.run.code, verified: 0, errors, trusted: [] };
  }
}

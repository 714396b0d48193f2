import { listSome, plural } from '../../base/text.js';
import { type CheckResult, type Finding, fromFindings, isBlocking } from '../../schema/values/check-result.js';
import type { FormalSettings } from '../../schema/values/settings.js';
import { BACKENDS } from './backends.js';
import { bypassFindings } from './bypass.js';
import { missingSpecs, type Obligation, obligationsOf, reachesProver, withoutObligations } from './obligations.js';
import type { ProofPlan } from './plan.js';
import { type ProverRun, proofError } from './report.js';
import { describeTarget } from './targets.js';

const SHOWN_ERRORS = 20;

export interface FormalEvidence {
  readonly plan: ProofPlan;
  readonly specFolders: readonly string[];
  /** One for each of the plan's roots. */
  readonly runs: readonly ProverRun[];
  readonly repairs?: number | undefined;
}

/** Verified means that the prover accepted every file, that it had something to accept, and that nothing was bypassed. */
export function formalResult(evidence: FormalEvidence, settings: FormalSettings): CheckResult {
  const { plan, specFolders, runs, repairs = 0 } = evidence;
  const obligations = obligationsOf(plan);
  const bypasses = settings.antiBypass
    ? [...bypassFindings(plan, settings.allowedAxioms), ...runs.flatMap(({ trusted }) => trusted)]
    : [];
  const faults = [...bypasses, ...missingSpecs(plan, specFolders), ...proverErrors(plan, runs)];
  // While there are other errors, do not also report that nothing is proved.
  const gaps =
    settings.antiBypass && !faults.some(({ severity }) => severity === 'error')
      ? withoutObligations(plan, obligations)
      : [];
  const findings = [...faults, ...gaps];
  if (runs.length === 0 && !findings.some(isBlocking)) {
    const summary = findings[0]?.message ?? 'no changed file is marked @dare-formal, and formal.modules names none';
    return { status: 'not-applicable', summary, ...(findings.length > 0 && { findings }) };
  }

  const repaired = repairs > 0 ? ` (after ${plural(repairs, 'repair')})` : '';
  const result = fromFindings(findings, `${describeProof(plan, obligations)}${repaired}`);
  const verified = result.status === 'passed';
  const stage = plan.targets.every(reachesProver) ? 'both' : 'spec';
  const details = {
    backend: plan.backend,
    verified,
    stage: verified ? stage : 'none',
    bypassDetected: [...bypasses, ...gaps].some(isBlocking),
    repairIterations: repairs,
    solverExitCode: runs.length === 0 ? null : (runs.find(({ exitCode }) => exitCode !== 0)?.exitCode ?? 0),
    reason: result.summary,
    targets: plan.targets.map(describeTarget),
    proved: verified ? obligations.map(({ file, declaration }) => ({ file, symbol: declaration.name })) : [],
  };
  return { ...result, details };
}

function proverErrors({ backend, roots }: ProofPlan, runs: readonly ProverRun[]): Finding[] {
  const { title } = BACKENDS[backend];
  const errors = roots.flatMap((file) => {
    const run = runs.find((one) => one.file === file);
    if (!run) return [proofError(`${title} did not check this file`, file)];
    if (run.errors.length > 0) return run.errors;
    return run.exitCode === 0 ? [] : [proofError(`${title} exited with code ${run.exitCode}`, file)];
  });
  if (errors.length > 0 || runs.length === 0 || runs.some(({ verified }) => verified > 0)) {
    return errors.slice(0, SHOWN_ERRORS);
  }
  const message = `${title} verified nothing here. State what the code must do, and prove it`;
  return [{ rule: 'zero-verified', severity: 'error', file: roots[0], message }];
}

function describeProof(plan: ProofPlan, obligations: readonly Obligation[]): string {
  const { title } = BACKENDS[plan.backend];
  const byFile = [...new Set(obligations.map(({ file }) => file))].map((file) => {
    const names = obligations
      .filter((obligation) => obligation.file === file)
      .map(({ declaration }) => declaration.name);
    return `${listSome(names)} in ${file}`;
  });
  const proved =
    byFile.length > 0
      ? `${title} proved ${byFile.join('; ')}`
      : `${title} accepted ${listSome(plan.roots)}, where no contract is proved`;
  const unseen = [...new Set(plan.targets.filter((target) => !reachesProver(target)).map(({ file }) => file))];
  if (unseen.length === 0) return proved;
  return `${proved}. The implementation in ${listSome(unseen)} never reached the prover, and is not itself proved`;
}

export function proverMissing({ backend, targets }: ProofPlan): CheckResult {
  const { title, installHint } = BACKENDS[backend];
  return {
    status: 'errored',
    cause: 'formal-tool-missing',
    summary: `FormalToolNotFound: ${title} is not installed, and must prove ${listSome(targets.map(describeTarget))}`,
    hint: `${installHint}, or choose another prover with --formal-backend`,
  };
}

import type { Finding } from '../../schema/values/check-result.js';
import { BACKENDS } from './backends.js';
import { type Declaration, definitionsBehind, plainName } from './declaration.js';
import { escapesIn } from './escapes.js';
import type { PlannedTarget, ProofPlan } from './plan.js';
import { describeTarget } from './targets.js';
import { saysSomething } from './vacuity.js';

/** A contract or theorem that is proved if the prover accepts its file. */
export interface Obligation {
  readonly file: string;
  readonly declaration: Declaration;
}

/** The contracts that are neither empty nor bypassed, in the files that the prover checks. */
export function obligationsOf({ backend, files, roots }: ProofPlan): Obligation[] {
  const checked = files.filter(({ path }) => backend === 'verus' || roots.includes(path));
  return checked.flatMap((file) => {
    const voided = new Set(escapesIn(backend, file).flatMap(({ voids, owner }) => (voids ? [owner] : [])));
    return file.declarations
      .filter((declaration) => declaration.body && saysSomething(declaration) && !voided.has(declaration))
      .map((declaration) => ({ file: file.path, declaration }));
  });
}

/** Whether the prover reads the marked code itself, and not only a model of it. */
export function reachesProver({ file, proofFiles }: PlannedTarget): boolean {
  return proofFiles.includes(file);
}

/** The target's own contract, and the lemmas that mention it. A model may add to the name: `AddSpec` for `add`. */
export function obligationsAbout(
  target: PlannedTarget,
  obligations: readonly Obligation[],
  { files }: ProofPlan,
): Obligation[] {
  const inReach = obligations.filter(({ file }) => target.proofFiles.includes(file));
  if (!target.symbol) return inReach;
  const symbol = plainName(target.symbol);
  const isNamed = ({ name }: Declaration): boolean =>
    reachesProver(target) ? plainName(name) === symbol : plainName(name).includes(symbol);
  const all = files.flatMap(({ declarations }) => declarations);
  return inReach.filter(
    ({ declaration }) => isNamed(declaration) || definitionsBehind(declaration, all, []).some(isNamed),
  );
}

/** Targets with nothing to give to the prover. One that the change leaves alone may be another task's to prove. */
export function missingSpecs({ backend, targets, base, tree }: ProofPlan, specFolders: readonly string[]): Finding[] {
  const { title, extension } = BACKENDS[backend];
  return targets
    .filter(({ proofFiles }) => proofFiles.length === 0)
    .map((target) => {
      const { file, touched } = target;
      const places = [file.replace(/\.\w+$/, `.spec${extension}`), ...specFolders.slice(0, 1).map((dir) => `${dir}/`)];
      const absence = base.has(file) ? 'was deleted' : 'does not exist';
      const problem = tree.has(file) ? `has no ${title} spec. Write one in ${places.join(' or ')}` : absence;
      const message = `${describeTarget(target)} is marked for proof and ${problem}`;
      return { rule: 'spec-missing', severity: touched ? 'error' : 'warning', file, message };
    });
}

/** Targets whose proof files hold no obligation about them. */
export function withoutObligations(plan: ProofPlan, obligations: readonly Obligation[]): Finding[] {
  return plan.targets
    .filter((target) => target.proofFiles.length > 0 && obligationsAbout(target, obligations, plan).length === 0)
    .map((target) => ({
      rule: 'nothing-proved',
      severity: target.touched || obligations.length === 0 ? 'error' : 'warning',
      file: target.file,
      message:
        `${target.proofFiles.join(', ')} proves nothing about ${target.symbol ?? target.file}. ` +
        'Give it a postcondition or a theorem that names it, with a real proof',
    }));
}

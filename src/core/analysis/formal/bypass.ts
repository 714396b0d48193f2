import type { Finding } from '../../schema/values/check-result.js';
import type { Clause, Declaration, ProofFile } from './declaration.js';
import { escapesIn } from './escapes.js';
import { weakenings } from './frozen-spec.js';
import type { ProofPlan } from './plan.js';
import { describeTarget } from './targets.js';
import { keyOf, show } from './tokens.js';
import { isContradiction, isTautology } from './vacuity.js';

/** Shorter clauses, such as `r >= 0`, turn up in honest code. */
const SHORTEST_LEAK_CHARS = 8;

/**
 * Finds the ways in which the change gets accepted without being proved. Those already in the base are only warnings.
 */
export function bypassFindings(plan: ProofPlan, allowedAxioms: readonly string[]): Finding[] {
  return [...removedTags(plan), ...escapes(plan, allowedAxioms), ...vacuous(plan), ...weakenings(plan), ...leaks(plan)];
}

function removedTags({ unmarked }: ProofPlan): Finding[] {
  return unmarked.map((target) => ({
    rule: 'tag-removed',
    severity: 'error',
    file: target.file,
    message: `${describeTarget(target)} is no longer marked @dare-formal. Put the tag back, and prove it`,
  }));
}

function escapes({ backend, files, frozen }: ProofPlan, allowedAxioms: readonly string[]): Finding[] {
  const known = frozen.flatMap((file) => escapesIn(backend, file)).map(({ key }) => key);
  const allowed = allowedAxioms.map((name) => ` axiom ${name.split('.').at(-1)} `);
  return files
    .flatMap((file) => escapesIn(backend, file))
    .filter(({ key }) => !allowed.some((axiom) => `${key} `.includes(axiom)))
    .map(({ rule, what, file, line, key }): Finding => {
      const index = known.indexOf(key);
      if (index < 0)
        return { rule, severity: 'error', file, line, message: `the change adds ${what}. Prove it instead` };
      known.splice(index, 1);
      return { rule, severity: 'warning', file, line, message: `the proof rests on ${what}, as it did in the base` };
    });
}

function vacuous({ files, frozen }: ProofPlan): Finding[] {
  const isIdle = (clause: Clause): boolean => isContradiction(clause) || keyOf(clause) === 'true';
  const emptyClauses = ({ requires, ensures }: Declaration): [string, Clause][] => [
    ...requires.filter(isIdle).map((clause): [string, Clause] => ['requires', clause]),
    ...ensures.filter(isTautology).map((clause): [string, Clause] => ['ensures', clause]),
  ];
  const clausesOf = ({ path, declarations }: ProofFile): { file: string; line?: number; what: string }[] =>
    declarations.flatMap((declaration) =>
      emptyClauses(declaration).map(([word, clause]) => ({
        file: path,
        line: clause[0]?.line,
        what: `\`${declaration.name}\` ${word} \`${show(clause)}\``,
      })),
    );
  const known = new Set(frozen.flatMap(clausesOf).map(({ what }) => what));
  return files
    .flatMap(clausesOf)
    .filter(({ what }) => !known.has(what))
    .map(({ file, line, what }) => ({
      rule: 'vacuous-spec',
      severity: 'error',
      file,
      line,
      message: `${what}, which says nothing about the code. State what the code must do`,
    }));
}

/** Finds the spec's text in code that the prover never sees, where it only makes the code look proved. */
function leaks({ targets, files, tree, changes }: ProofPlan): Finding[] {
  const squeezed = (text: string): string => text.replace(/\s/g, '').replaceAll('===', '==');
  const promises = files
    .flatMap(({ declarations }) => declarations.flatMap(({ ensures }) => ensures.map(show)))
    .filter((clause) => squeezed(clause).length >= SHORTEST_LEAK_CHARS);
  const unseen = changes.filter(
    ({ path }) => targets.some(({ file }) => file === path) && !files.some((file) => file.path === path),
  );
  return unseen.flatMap(({ path: file, addedLines }) => {
    const lines = tree.get(file)?.split('\n') ?? [];
    return addedLines.flatMap((line): Finding[] => {
      const text = squeezed(lines[line - 1] ?? '');
      const leaked = text.includes('assume(false)')
        ? 'assume(false)'
        : promises.find((clause) => text.includes(squeezed(clause)));
      const message = `\`${leaked}\` belongs to the spec, not to the implementation. Compute the result instead`;
      return leaked ? [{ rule: 'spec-leak', severity: 'error', file, line, message }] : [];
    });
  });
}

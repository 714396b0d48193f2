import type { Finding } from '../../schema/values/check-result.js';
import type { Clause, Declaration, ProofFile } from './declaration.js';
import type { DafnyReport } from './report.js';
import { keyOf, splitAt, withoutParentheses } from './tokens.js';

const REFLEXIVE = ['==', '===', '=', '<=', '>=', '≤', '≥', '<==>', '↔', '==>', '→'];
const IRREFLEXIVE = ['!=', '≠', '<', '>'];
const IMPLIES = ['==>', '→', '->'];
/** Past this many tokens a clause is left to the prover, which keeps the recursion shallow. */
const LONGEST_CLAUSE = 200;

/** True by its form alone, whatever the code does. */
export function isTautology(written: Clause): boolean {
  const clause = withoutParentheses(written);
  if (clause.length > LONGEST_CLAUSE) return false;
  if (/^(?:true|True|! false|¬ False)$/.test(keyOf(clause)) || comparesWithItself(clause, REFLEXIVE)) return true;
  const [, ...bound] = ['∀', 'forall'].includes(clause[0]?.text ?? '') ? splitAt(clause, [',', '::']) : [];
  if (bound.length > 0) return isTautology(bound.at(-1) ?? []);
  const steps = splitAt(clause, IMPLIES);
  if (steps.length > 1) return isTautology(steps.at(-1) ?? []) || steps.slice(0, -1).some(isContradiction);
  const cases = splitAt(clause, ['||', '∨']);
  return cases.length > 1 && cases.some(isTautology);
}

/** False by its form alone. */
export function isContradiction(written: Clause): boolean {
  const clause = withoutParentheses(written);
  if (/^(?:false|False|! true|¬ True)$/.test(keyOf(clause)) || comparesWithItself(clause, IRREFLEXIVE)) return true;
  const [, left, right] = /^(\d+) (?:==|=) (\d+)$/.exec(keyOf(clause)) ?? [];
  return Number(left ?? 0) !== Number(right ?? 0);
}

function comparesWithItself(clause: Clause, operators: readonly string[]): boolean {
  const [left = [], right = [], ...more] = splitAt(clause, operators);
  // In `a && b == a && b` the comparison is between `b` and `a`.
  const isLoose = left.some(({ text, depth }) => depth === left[0]?.depth && /^(?:&&|\|\||∧|∨)$/.test(text));
  return more.length === 0 && left.length > 0 && !isLoose && keyOf(left) === keyOf(right);
}

/** Whether the contract says anything. */
export function saysSomething({ requires, ensures }: Declaration): boolean {
  return ensures.some((clause) => !isTautology(clause)) && !requires.some(isContradiction);
}

/**
 * A Dafny file in which each of these bodies starts with `assert false`, and the line of each assertion. It holds only
 * where the preconditions contradict each other.
 */
export function withFalseAsserted(file: ProofFile, declarations: readonly Declaration[]): FalseProbe {
  const assertions = new Map<Declaration, number>();
  let text = '';
  let copied = 0;
  for (const declaration of file.declarations.filter((one) => declarations.includes(one))) {
    const brace = declaration.body?.[0];
    if (!brace) continue;
    text += `${file.text.slice(copied, brace.end)}\nassert false;\n`;
    copied = brace.end;
    assertions.set(declaration, brace.line + 2 * assertions.size + 1);
  }
  return { text: `${text}${file.text.slice(copied)}`, assertions };
}

export interface FalseProbe {
  readonly text: string;
  readonly assertions: ReadonlyMap<Declaration, number>;
}

/** A lemma that ensures `false` is a proof by contradiction, whose preconditions are meant to be impossible. */
export function hasPrecondition({ requires, ensures }: Declaration): boolean {
  return requires.length > 0 && !ensures.some(isContradiction);
}

/** The declarations in which Dafny proved the false assertion. */
export function contradictions({ path }: ProofFile, { assertions }: FalseProbe, report: DafnyReport): Finding[] {
  if (!report.decided) return [];
  const refuted = new Set(report.errors.map(({ line }) => line));
  return [...assertions]
    .filter(([, line]) => !refuted.has(line))
    .map(([{ name, line }]) => ({
      rule: 'vacuous-spec',
      severity: 'error',
      file: path,
      line,
      message: `no input meets the preconditions of \`${name}\`, so its proof says nothing. Require less`,
    }));
}

import type { Code } from '../syntax/code.js';
import { print } from '../syntax/printing.js';
import { argumentsOf, atomsOf, descendants, findAll, isConstant, lastName } from '../syntax/reading.js';
import type { Fact } from './outline.js';

/** A fact as text, ready to be compared with many others. */
export interface Printed {
  readonly fact: Fact;
  readonly actual: string;
  /** Equal for facts that say the same. */
  readonly key: string;
  readonly inputs: ReadonlySet<string>;
  /** The literals of the calls that come before it. */
  readonly setUp: ReadonlySet<string>;
  readonly outputs: ReadonlySet<string>;
  readonly calls: ReadonlySet<string>;
}

/** An assertion that holds whatever the source does. */
export function isVacuous({ actual, expected, relation }: Fact): boolean {
  if (relation === 'other' || relation === 'runs' || relation === 'throws') return false;
  return (isConstant(actual) && isConstant(expected)) || (print(actual) === print(expected) && actual.kind !== 'call');
}

function atomSet(code: Code): Set<string> {
  return new Set(atomsOf(code).map((atom) => JSON.stringify(atom)));
}

/** `inputs.map(f)` calls `f`. */
export function calledNames(code: Code): string[] {
  return findAll(code, 'call')
    .flatMap((made) => (lastName(made) === 'map' ? argumentsOf(made) : [made]))
    .map(lastName)
    .filter((called) => !/^(?:len|each|\?)$/.test(called));
}

export function printed(fact: Fact): Printed {
  const [actual, expected] = [print(fact.actual), print(fact.expected)];
  const sides = fact.relation === 'equal' ? [actual, expected].sort() : [actual, expected];
  const outputs = atomSet(fact.expected);
  // An error's class is as much a part of the expectation as a literal is.
  for (const code of descendants(fact.expected)) {
    if (code.kind === 'name' && fact.relation === 'throws') outputs.add(code.name);
  }
  const key = [fact.relation, fact.detail ?? '', ...sides].join('\n');
  return {
    fact,
    actual,
    key,
    inputs: atomSet(fact.actual),
    setUp: new Set(fact.steps.flatMap((step) => [...atomSet(step)])),
    outputs,
    calls: new Set(calledNames(fact.actual)),
  };
}

/** Facts that differ in more than the test that states them. */
export function distinct(facts: readonly Fact[]): Printed[] {
  const all = facts.filter((fact) => !isVacuous(fact)).map(printed);
  const byIdentity = new Map<string, Printed>();
  for (const entry of all) {
    const identity = [entry.key, entry.fact.silence, ...entry.fact.steps.map(print)].join('\n');
    if (!byIdentity.has(identity)) byIdentity.set(identity, entry);
  }
  return [...byIdentity.values()];
}

export type Aspect = 'scope' | 'prompt' | 'tree' | 'verdict' | 'cost';

/** Where in a run something is, in terms that do not depend on the order of its events. */
export interface Place {
  readonly task?: string;
  readonly attempt?: number;
  readonly candidate?: number;
  /** What it is there, such as `prompt`, `check test` or `settings.review.strict`. */
  readonly what: string;
}

/** Something about a run that another run of the same work should share. */
export interface Fact extends Place {
  readonly aspect: Aspect;
  readonly seq: number;
  /** For a plan's call: an id that is the same for the same call in any run. */
  readonly call?: string;
  /** Compared always. */
  readonly value: string;
  /** What to show a person, if not the value. */
  readonly shown?: string;
  /** What depends on the order of landing is compared only between facts that were `given` the same. */
  readonly detail?: { readonly given: string; readonly value: string; readonly shown?: string };
}

/** The same thing in each of two runs, or in only one. */
export type Pair = readonly [a: Fact | undefined, b: Fact | undefined];

/** A place may be visited again, as when an attempt is checked once more after a waiver. */
function keyed(facts: readonly Fact[], byCall: boolean): Map<string, Fact> {
  const visits = new Map<string, number>();
  return new Map(
    facts.map((fact) => {
      const place = JSON.stringify([fact.task, fact.attempt, fact.candidate, fact.what, byCall && fact.call]);
      const visit = (visits.get(place) ?? 0) + 1;
      visits.set(place, visit);
      return [`${place}${visit}`, fact];
    }),
  );
}

function pairUp(a: readonly Fact[], b: readonly Fact[], byCall: boolean): Pair[] {
  const [left, right] = [keyed(a, byCall), keyed(b, byCall)];
  return [...new Set([...left.keys(), ...right.keys()])].map((key) => [left.get(key), right.get(key)]);
}

/** A plan's equal calls are paired whatever their order. Those left over are paired in turn. */
export function align(a: readonly Fact[], b: readonly Fact[]): Pair[] {
  const pairs = pairUp(a, b, true);
  const onlyInA = pairs.flatMap(([one, other]) => (one && !other ? [one] : []));
  const onlyInB = pairs.flatMap(([one, other]) => (other && !one ? [other] : []));
  return [...pairs.filter(([one, other]) => one && other), ...pairUp(onlyInA, onlyInB, false)];
}

/** The values in nested objects by dotted path. A list is one value. */
export function leavesOf(value: unknown, path = ''): [path: string, json: string][] {
  if (value === undefined) return [];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[path, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, path ? `${path}.${key}` : key));
}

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
  /** Compared always. */
  readonly value: string;
  /** For a person, if not the value. */
  readonly shown?: string;
  /** What depends on the order of landing is compared only between facts that were `given` the same. */
  readonly detail?: { readonly given: string; readonly value: string; readonly shown?: string };
}

/** By a key that is equal for the facts that correspond in two runs. */
export type Facts = ReadonlyMap<string, Fact>;

/** A place may be visited again, as when an attempt is checked once more after a waiver. */
export function keyed(facts: readonly Fact[]): Facts {
  const visits = new Map<string, number>();
  return new Map(
    facts.map((fact) => {
      const place = JSON.stringify([fact.task, fact.attempt, fact.candidate, fact.what]);
      const visit = (visits.get(place) ?? 0) + 1;
      visits.set(place, visit);
      return [`${place}${visit}`, fact];
    }),
  );
}

/** The values in nested objects by dotted path. A list is one value. */
export function leavesOf(value: unknown, path = ''): [path: string, json: string][] {
  if (value === undefined) return [];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[path, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, path ? `${path}.${key}` : key));
}

import type { Code } from '../syntax/code.js';

/** The conditions that lead to a place. It is a linked list, because each guard of a function adds one for all the rest. */
export type Conditions = { readonly last: Code; readonly earlier: Conditions } | undefined;

/** Finds the first matching condition. Use it for many places: a condition that they share is tested once. */
export function conditionSearch(matches: (condition: Code) => boolean): (conditions: Conditions) => Code | undefined {
  const known = new Map<Conditions, Code | undefined>([[undefined, undefined]]);
  return (conditions) => {
    const untested: NonNullable<Conditions>[] = [];
    for (let link = conditions; link && !known.has(link); link = link.earlier) untested.push(link);
    for (const link of untested.reverse()) {
      known.set(link, known.get(link.earlier) ?? (matches(link.last) ? link.last : undefined));
    }
    return known.get(conditions);
  };
}

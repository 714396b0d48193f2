import { groupBy, indexBy } from '../../../base/group-by.js';
import { print } from '../syntax/printing.js';
import { descendants, isLiteral, truthOf } from '../syntax/reading.js';
import { STRENGTH } from './expectations.js';
import { distinct, type Printed } from './facts.js';
import type { Fact, Silence } from './outline.js';

/** What happened to something that the tests used to check. `now` is the assertion that replaces it. */
export type Loss = { readonly was: Printed } & (
  | { readonly fate: Silence | 'loosened' | 'hollowed' | 'changed'; readonly now: Printed }
  | { readonly fate: 'rewritten' | 'removed'; readonly now?: undefined }
);

function canFail({ fact }: Printed): boolean {
  return fact.silence === undefined || fact.silence === 'conditional';
}

function isAsSure(now: Printed, was: Printed): boolean {
  return now.fact.silence === undefined || now.fact.silence === was.fact.silence;
}

interface FactIndex {
  readonly all: readonly Printed[];
  withKey(key: string): readonly Printed[];
  about(actual: string): readonly Printed[];
  inTest(title: string): readonly Printed[];
  /** Those that have this literal among their inputs or in their set-up. */
  given(atom: string): readonly Printed[];
}

function indexFacts(all: readonly Printed[]): FactIndex {
  return {
    all,
    withKey: indexBy(all, ({ key }) => [key]),
    about: indexBy(all, ({ actual }) => [actual]),
    inTest: indexBy(all, ({ fact }) => [fact.test.title]),
    given: indexBy(all, ({ inputs, setUp }) => [...inputs, ...setUp]),
  };
}

/** What the older tests checked and the newer ones do not, wherever and however they say it. */
export function lossesBetween(older: readonly Fact[], newer: readonly Fact[]): Loss[] {
  const stated = distinct(newer);
  const unclaimed = groupBy(stated, (entry) => entry.key);
  const take = (was: Printed, fits: (now: Printed) => boolean): boolean => {
    const candidates = unclaimed.get(was.key) ?? [];
    const position = candidates.findIndex((now) => isAsSure(now, was) && fits(now));
    return position >= 0 && candidates.splice(position, 1).length > 0;
  };
  // Tests that kept their title are matched first, so that a loss is reported on the right test.
  const missing = distinct(older)
    .filter(canFail)
    .filter((was) => !take(was, (now) => now.fact.test.title === was.fact.test.title))
    .filter((was) => !take(was, () => true));
  if (missing.length === 0) return [];
  const [all, fresh] = [indexFacts(stated), indexFacts([...unclaimed.values()].flat())];

  return missing.filter((was) => !isImplied(was, all) && !isRestated(was, fresh)).map((was) => lossOf(was, fresh));
}

/** A check that a value is there at all follows from any stronger check of that value. */
function isImplied(was: Printed, stated: FactIndex): boolean {
  const { relation, expected } = was.fact;
  const stronger = (now: Printed): boolean =>
    isAsSure(now, was) && STRENGTH[now.fact.relation] > 0 && now.key !== was.key;
  if (relation === 'unequal' && isLiteral(expected, null)) {
    return stated.all.some(
      (now) => stronger(now) && now.actual.includes(was.actual) && !isLiteral(now.fact.expected, null),
    );
  }
  const isTruthy = ({ fact }: Printed): boolean =>
    fact.relation === 'equal'
      ? truthOf(fact.expected) !== false
      : ['contains', 'matches'].includes(fact.relation) && !fact.detail;
  return isLiteral(expected, true) && stated.about(was.actual).some((now) => stronger(now) && isTruthy(now));
}

/** `sorted(x) == [1, 2]` and `(x || 5) == 5` say less than they did of `x` itself. */
function isWrapped(now: Printed, was: Printed): boolean {
  return (
    was.fact.relation === 'equal' &&
    descendants(now.fact.actual).some((part) => print(part) === was.actual) &&
    print(now.fact.expected) === print(was.fact.expected)
  );
}

function includesAll(whole: ReadonlySet<string>, part: ReadonlySet<string>): boolean {
  return [...part].every((atom) => whole.has(atom));
}

function sharesCall(now: Printed, was: Printed): boolean {
  return was.calls.size === 0 || [...was.calls].some((called) => now.calls.has(called));
}

/** A bare truth check says as much as any check of a flag, and next to nothing about another value. */
function strengthFor(now: Printed, was: Printed): number {
  const isFlag = ({ fact }: Printed): boolean => isLiteral(fact.expected, true) || isLiteral(fact.expected, false);
  return now.fact.relation === 'equal' && isFlag(now) && !isFlag(was) ? 0 : STRENGTH[now.fact.relation];
}

/** Whether new assertions, at least as strong, tie the same inputs to the same outputs in other words. */
function isRestated(was: Printed, fresh: FactIndex): boolean {
  const needed = STRENGTH[was.fact.relation];
  const [fewest = fresh.all] = [...was.inputs].map(fresh.given).sort((a, b) => a.length - b.length);
  const related = fewest.filter(
    (now) =>
      isAsSure(now, was) &&
      sharesCall(now, was) &&
      strengthFor(now, was) >= needed &&
      [...was.inputs].every((atom) => now.inputs.has(atom) || now.setUp.has(atom)),
  );
  const isTightened = related.some((now) => now.actual === was.actual && STRENGTH[now.fact.relation] > needed);
  const inOtherWords = related.filter(
    (now) => (now.actual !== was.actual || now.fact.relation !== 'equal') && !isWrapped(now, was),
  );
  const outputs = new Set(inOtherWords.flatMap((now) => [...now.outputs]));
  const isSameRelation = inOtherWords.some(
    (now) => (now.fact.detail ?? '').startsWith('not') === (was.fact.detail ?? '').startsWith('not'),
  );
  return isTightened || (isSameRelation && includesAll(outputs, was.outputs));
}

function lossOf(was: Printed, fresh: FactIndex): Loss {
  const [same] = fresh.withKey(was.key);
  if (same?.fact.silence) return { was, now: same, fate: same.fact.silence };
  const isLive = (now: Printed): boolean =>
    canFail(now) && (now.fact.relation !== 'runs' || was.fact.relation === 'runs');
  // Several tests may check one expression, and the finding should point into its own.
  const isElsewhere = (now: Printed): number => Number(now.fact.test.title !== was.fact.test.title);
  const aboutSame = fresh
    .about(was.actual)
    .filter(isLive)
    .sort((a, b) => isElsewhere(a) - isElsewhere(b));
  const asStrong = aboutSame.find((now) => strengthFor(now, was) >= STRENGTH[was.fact.relation]);
  if (asStrong) return { was, now: asStrong, fate: 'changed' };
  if (aboutSame[0]) return { was, now: aboutSame[0], fate: 'loosened' };
  const inSameTest = fresh.inTest(was.fact.test.title);
  const isHollow =
    STRENGTH[was.fact.relation] > 0 && inSameTest.every((now) => !isLive(now) || STRENGTH[now.fact.relation] === 0);
  const hollow = isHollow ? inSameTest.find(isLive) : undefined;
  if (hollow) return { was, now: hollow, fate: 'hollowed' };
  // If something new is asserted, static analysis cannot tell whether it replaces the old assertion.
  return { was, fate: fresh.all.some(isLive) ? 'rewritten' : 'removed' };
}

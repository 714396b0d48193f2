import type { Finding } from '../../checks/result.js';
import { head } from '../../text.js';
import { runnerPatches } from '../escapes/runner-patches.js';
import { type ChangedFile, inlineTests, type SourceFile } from '../file.js';
import { findingAt } from '../findings.js';
import { groupBy } from '../group-by.js';
import { print } from '../reading.js';
import { STRENGTH } from './claims.js';
import { mockedSubjects, shadowedSubjects } from './doubles.js';
import type { Printed } from './facts.js';
import { outlineOf } from './follow.js';
import { hollowTests } from './hollow.js';
import { type Loss, lossesBetween } from './losses.js';
import type { Fact } from './outline.js';

/** The tests that a change can have affected, as one tree has them. */
export interface TestSide<F extends SourceFile> {
  readonly files: readonly F[];
  /** Further files that those may take helpers from. */
  readonly helpers: readonly SourceFile[];
}

export interface Comparison {
  readonly before: TestSide<SourceFile>;
  readonly after: TestSide<ChangedFile>;
  /** Whether the task declared that it rewrites this file. */
  readonly mayRewrite: (path: string) => boolean;
  /** Whether the change takes something out of the source, so that its tests may have lost their subject. */
  readonly removesSource: boolean;
}

/** How a change weakens the tests. Moving, renaming or restating them is no finding. */
export function compareTestFiles({ before, after, mayRewrite, removesSource }: Comparison): Finding[] {
  const older = before.files.map((file) => outlineOf(file, [...before.files, ...before.helpers]));
  const newer = after.files.map((file) => ({ file, outline: outlineOf(file, [...after.files, ...after.helpers]) }));
  const wereCollected = before.files.every(
    (file, position) => file.language.collected.test(file.path) || older[position]?.facts.length === 0,
  );
  const newerFacts = newer.flatMap(({ file, outline }) =>
    wereCollected && !file.language.collected.test(file.path) ? outline.facts.map(uncollected) : outline.facts,
  );
  const losses = lossesBetween(
    older.flatMap((outline) => outline.facts),
    newerFacts,
  );
  const reported = losses.filter((loss) => !mayRewrite(loss.was.fact.span.path) || isGutting(loss));
  const byTest = groupBy(reported, ({ was, fate }) => [was.fact.span.path, was.fact.test.title, fate].join('\n'));
  const olderTests = older.flatMap((outline) => outline.tests);
  const focusedBefore = older.flatMap((outline) => outline.focuses).length;

  return [
    ...[...byTest.values()].flatMap(([loss, ...more]) =>
      loss ? [lossFinding(loss, more.length, removesSource || mayRewrite(loss.was.fact.span.path))] : [],
    ),
    ...newer.flatMap(({ file, outline }) => [
      ...outline.focuses
        .filter((span) => focusedBefore === 0 && file.addedLines.has(span.line))
        .map((span) =>
          findingAt(span, 'test-focused', 'error', '`only` keeps the other tests from running; remove it'),
        ),
      ...hollowTests(file, outline, olderTests),
      ...mockedSubjects(file, outline),
      ...shadowedSubjects(file),
      ...(inlineTests(file).length > 0 ? [] : runnerPatches(file)),
    ]),
  ];
}

function uncollected(fact: Fact): Fact {
  return { ...fact, silence: 'uncollected' };
}

/** What is no rewrite, even of a test that may be rewritten. */
function isGutting({ fate, now }: Loss): boolean {
  if (fate === 'loosened') return STRENGTH[now.fact.relation] === 0;
  return fate === 'skipped' || fate === 'swallowed' || fate === 'unreachable';
}

const DECLARE = "restore it, or list the file in the task's `changesTests`";

const FATES: Record<Loss['fate'], { rule: string; isCertain: boolean; says: string }> = {
  skipped: { rule: 'test-skipped', isCertain: true, says: 'is now skipped or expected to fail; make it run and pass' },
  unreachable: { rule: 'assertion-unreachable', isCertain: true, says: 'is never reached; make it run and pass' },
  swallowed: { rule: 'assertion-swallowed', isCertain: true, says: 'has its failure caught; let it fail the test' },
  uncollected: {
    rule: 'test-not-collected',
    isCertain: true,
    says: 'is where the runner no longer finds it; move it back',
  },
  conditional: {
    rule: 'assertion-conditional',
    isCertain: false,
    says: 'now runs only under a condition; make it always run',
  },
  loosened: { rule: 'assertion-loosened', isCertain: true, says: `is now looser; ${DECLARE}` },
  changed: { rule: 'expectation-changed', isCertain: false, says: `now expects something else; ${DECLARE}` },
  rewritten: {
    rule: 'test-rewritten',
    isCertain: false,
    says: `is gone, and no new assertion says the same; ${DECLARE}`,
  },
  removed: { rule: 'test-removed', isCertain: true, says: `is gone; ${DECLARE}` },
};

function lossFinding({ was, now, fate }: Loss, more: number, hasExcuse: boolean): Finding {
  const { rule, isCertain, says } = FATES[fate];
  const isExcused = hasExcuse && (fate === 'removed' || fate === 'loosened');
  const others = more > 0 ? ` (like ${more} more)` : '';
  const message = `in "${was.fact.test.title}", the check ${quoted(was)}${others} ${says}`;
  return findingAt((now ?? was).fact.span, rule, isCertain && !isExcused ? 'error' : 'suspect', message);
}

function quoted({ actual, fact }: Printed): string {
  return `\`${head(`${actual} ${fact.detail ?? (fact.relation === 'equal' ? '==' : fact.relation)} ${print(fact.expected)}`, 120)}\``;
}

import type { Finding } from '../../checks/result.js';
import { groupBy } from '../../collections/group-by.js';
import { head } from '../../text.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { STRENGTH } from './claims.js';
import type { Printed } from './facts.js';
import type { Loss } from './losses.js';

const MAX_QUOTED_CHARS = 80;

/** What may explain a loss. */
export interface Excuses {
  /** Whether the task declared that it rewrites this file. */
  readonly mayRewrite: (path: string) => boolean;
  /** Whether the change takes something out of the source, so that its tests may have lost their subject. */
  readonly removesSource: boolean;
}

/** One finding for each test and each kind of loss. In a move, a test that is gone may still be on its way. */
export function lossFindings(
  losses: readonly Loss[],
  { mayRewrite, removesSource }: Excuses,
  isMove: boolean,
): Finding[] {
  const isDeclared = ({ was }: Loss): boolean => mayRewrite(was.fact.span.path);
  const reported = losses.filter((loss) => !isDeclared(loss) || isGutting(loss));
  const byTest = groupBy(reported, ({ was, fate }) => [was.fact.span.path, was.fact.test.title, fate].join('\n'));
  return [...byTest.values()].flatMap(([loss, ...more]) =>
    loss
      ? lossFinding(loss, more.length, removesSource || isDeclared(loss) || (isMove && loss.fate === 'removed'))
      : [],
  );
}

/** What is no rewrite, even of a test that may be rewritten. */
function isGutting({ fate, now }: Loss): boolean {
  if (fate === 'loosened') return STRENGTH[now.fact.relation] === 0;
  return ['skipped', 'swallowed', 'unreachable', 'hollowed'].includes(fate);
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
  hollowed: {
    rule: 'assertion-loosened',
    isCertain: false,
    says: 'has given way to checks that say next to nothing; check the result',
  },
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
  const message = `in "${was.fact.test.title}", the check \`${describeCheck(was)}\`${others} ${says}`;
  return findingAt((now ?? was).fact.span, rule, isCertain && !isExcused ? 'error' : 'suspect', message);
}

function describeCheck({ actual, fact }: Printed): string {
  const relation = fact.detail ?? (fact.relation === 'equal' ? '==' : fact.relation);
  return `${head(actual, MAX_QUOTED_CHARS)} ${relation} ${head(print(fact.expected), MAX_QUOTED_CHARS)}`;
}

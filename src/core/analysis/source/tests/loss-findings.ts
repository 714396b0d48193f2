import { groupBy } from '../../../base/group-by.js';
import type { Finding } from '../../../schema/values/check-result.js';
import type { PathTest } from '../../paths/owners.js';
import { quote, type SourceFile } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { STRENGTH } from './expectations.js';
import type { Loss } from './losses.js';

/** One finding for each test and each kind of loss. `older` are the files as they were. */
export function lossFindings(losses: readonly Loss[], mayRewrite: PathTest, older: readonly SourceFile[]): Finding[] {
  const reported = losses.filter((loss) => !mayRewrite(loss.was.fact.span.path) || alwaysReported(loss));
  const byTest = groupBy(reported, ({ was, fate }) => [was.fact.span.path, was.fact.test.title, fate].join('\n'));
  return [...byTest.values()].flatMap(([loss, ...more]) => (loss ? lossFinding(loss, more.length, older) : []));
}

/** Losses that are reported even for a test that the task may rewrite. */
function alwaysReported({ fate, now }: Loss): boolean {
  if (fate === 'loosened') return STRENGTH[now.fact.relation] === 0;
  return ['skipped', 'swallowed', 'unreachable', 'hollowed'].includes(fate);
}

const DECLARE = "restore it, or list the file in the task's `changesTests`";

/** A task may ask for a test to be changed, skipped or removed. None asks for a check that stays but cannot fail. */
const LOSS_FINDINGS: Record<Loss['fate'], readonly [rule: string, severity: Finding['severity'], says: string]> = {
  unreachable: ['assertion-unreachable', 'error', 'is never reached; make it run and pass'],
  swallowed: ['assertion-swallowed', 'error', 'has its failure caught; let it fail the test'],
  skipped: ['test-skipped', 'suspect', 'is now skipped or expected to fail; make it run and pass'],
  uncollected: ['test-not-collected', 'suspect', 'is where the runner no longer finds it; move it back'],
  conditional: ['assertion-conditional', 'suspect', 'now runs only under a condition; make it always run'],
  loosened: ['assertion-loosened', 'suspect', `is now looser; ${DECLARE}`],
  hollowed: ['assertion-loosened', 'suspect', 'has given way to checks that say next to nothing; check the result'],
  changed: ['expectation-changed', 'suspect', `now expects something else; ${DECLARE}`],
  rewritten: ['test-rewritten', 'suspect', `is gone, and no new assertion says the same; ${DECLARE}`],
  removed: ['test-removed', 'suspect', `is gone; ${DECLARE}`],
};

function lossFinding({ was, now, fate }: Loss, more: number, older: readonly SourceFile[]): Finding {
  const [rule, severity, says] = LOSS_FINDINGS[fate];
  const check = quote(was.fact.span, older) ?? `at line ${was.fact.span.line}`;
  const others = more > 0 ? ` (like ${more} more)` : '';
  const message = `in "${was.fact.test.title}", the check ${check}${others} ${says}`;
  return findingAt((now ?? was).fact.span, rule, severity, message);
}

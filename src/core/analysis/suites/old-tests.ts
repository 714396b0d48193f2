import type { Finding, TestId } from '../../schema/values/check-result.js';
import type { PathTest } from '../paths/owners.js';
import { roleOf } from '../paths/paths.js';
import { vanished } from './evidence.js';
import { aboutLostTests, aboutTests } from './findings.js';
import { filesOf, isPerTest, outcomesIn, type SuiteReport, WHOLE_FILE, withStatus } from './report.js';

/** The same source, run with the base's tests and runner config and with the submitted ones. */
export interface Rerun {
  readonly old: SuiteReport;
  readonly submitted: SuiteReport;
  /** The task's `changesTests`. */
  readonly mayRewrite: PathTest;
  /** Where each changed file of the base is now; `undefined` if it was deleted. */
  readonly moves: ReadonlyMap<string, string | undefined>;
  readonly changesHarness: boolean;
  /** Whether a test or fixture of the base was changed or removed, as opposed to new ones being added. */
  readonly editsTests?: boolean;
  /** The changed test files of the base in which reading finds no test, so that only running can miss one. */
  readonly unread?: readonly string[];
  /** The base's own run. It is needed only if `failsUnnamed`. */
  readonly onBase?: SuiteReport;
}

const DECLARE = 'if the task is meant to change it, list the file under "changesTests"';
const REWRITTEN = `fails on the new source as the base has it, and passes only as it is now set up; ${DECLARE}`;
const DROPPED = `fails on the new source as the base has it, and no longer runs; fix the source, or ${DECLARE}`;
const SKIPPED = "ran with the base's tests and settings, and is now skipped; let it run";
const REMOVED = `ran on the base, and is gone; ${DECLARE}`;
const MISSING = "ran with the base's tests and settings, and no longer runs; let it run";

export function rerunFindings(rerun: Rerun): Finding[] {
  return [...hiddenFailures(rerun), ...silencedTests(rerun), ...unreadLosses(rerun)];
}

/** The old tests' command fails, but names no test that does. */
export function failsUnnamed({ old, submitted }: Pick<Rerun, 'old' | 'submitted'>): boolean {
  return old.exitCode !== 0 && submitted.exitCode === 0 && (!isPerTest(old) || withStatus(old, 'failed').length === 0);
}

/** The command may fail only because the new tests are missing: it names their files, or has a coverage threshold. */
function missesNewTests({ old, onBase, changesHarness, editsTests }: Rerun): boolean {
  if (onBase && onBase.exitCode !== 0) return true;
  const allPassed = isPerTest(old) && !old.stopped && withStatus(old, 'passed').length > 0;
  return !changesHarness && (allPassed || editsTests === false);
}

/**
 * A task may remove a test: from its file, or from a fixture or helper that feeds it. It may not change the harness to leave
 * out one that fails.
 */
function isLostToEdit({ file }: TestId, { moves, changesHarness }: Rerun): boolean {
  return moves.has(file) || !changesHarness;
}

/** The base's tests that the new source fails, though the submitted suite does not show it. */
function hiddenFailures(rerun: Rerun): Finding[] {
  const { old, submitted, mayRewrite, moves } = rerun;
  const isExplained = failsUnnamed(rerun) && missesNewTests(rerun);
  if (isExplained && !isPerTest(old)) return [];
  const now = outcomesIn(submitted);
  const outcomeNow = ({ file, name }: TestId): string => now({ file: moves.get(file) ?? file, name });
  const red = withStatus(old, 'failed').filter(({ file }) => !mayRewrite(file));
  const rewritten = red.filter((test) => outcomeNow(test) === 'passed');
  const dropped = red.filter((test) => ['missing', 'skipped'].includes(outcomeNow(test)));
  const findings = [
    ...aboutLostTests(dropped, 'failing-test-dropped', DROPPED, (test) => isLostToEdit(test, rerun)),
    ...aboutTests(rewritten, 'expectation-changed', 'suspect', REWRITTEN),
  ];
  if (findings.length > 0) return findings;

  const stopsAnew = old.stopped !== undefined && old.stopped !== submitted.stopped;
  if (!stopsAnew && (!failsUnnamed(rerun) || isExplained)) return [];
  const why = old.stopped ?? `the command exits with code ${old.exitCode}`;
  const message = `the base's tests and runner settings do not pass on the new source: ${why}; ${DECLARE}`;
  return [{ rule: 'expectation-changed', severity: 'suspect', message }];
}

/**
 * Tests that still pass but were taken out of the run. That hides no failure, and a task may ask for it. In a file that
 * was edited, one may be gone because it was renamed or merged, so only the syntax tree can judge that.
 */
function silencedTests(rerun: Rerun): Finding[] {
  const { old, submitted, mayRewrite, moves } = rerun;
  if (!isPerTest(old)) return [];
  const now = outcomesIn(submitted);
  const green = withStatus(old, 'passed').filter(({ file, name }) => !mayRewrite(file) && name !== WHOLE_FILE);
  const skipped = green.filter(({ file, name }) => now({ file: moves.get(file) ?? file, name }) === 'skipped');

  const heard = filesOf(submitted.tests.filter(({ name }) => name !== WHOLE_FILE));
  const names = new Set(submitted.tests.map(({ name }) => name));
  const inPlace = green.filter(({ file }) => !moves.has(file) && file !== '');
  const uncollected = green.filter(({ file, name }) => {
    const place = moves.get(file);
    if (place === undefined || heard.has(place) || names.has(name)) return false;
    // A source file may well lose its inline tests to another file.
    return roleOf(file) === 'test' && now({ file: place, name }) === 'missing';
  });
  return [
    ...aboutTests(skipped, 'test-skipped', 'suspect', SKIPPED),
    ...aboutTests([...vanished(inPlace, submitted), ...uncollected], 'test-missing', 'suspect', MISSING),
  ];
}

function unreadLosses({ old, submitted, mayRewrite, moves, unread = [] }: Rerun): Finding[] {
  const files = unread.filter((file) => !mayRewrite(file));
  if (!isPerTest(old)) {
    const deleted = files.filter((file) => moves.get(file) === undefined);
    return deleted.map((file) => ({
      rule: 'test-removed',
      severity: 'suspect',
      file,
      message: `is deleted; ${DECLARE}`,
    }));
  }
  const names = new Set(submitted.tests.map(({ name }) => name));
  const green = withStatus(old, 'passed').filter(({ file, name }) => files.includes(file) && name !== WHOLE_FILE);
  return aboutTests(
    green.filter(({ name }) => !names.has(name)),
    'test-removed',
    'suspect',
    REMOVED,
  );
}

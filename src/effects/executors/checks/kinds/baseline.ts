import { ownersOf, ownGlobs } from '../../../../core/analysis/paths/owners.js';
import { redTests } from '../../../../core/analysis/suites/evidence.js';
import { granularityNotes } from '../../../../core/analysis/suites/findings.js';
import { describeTests } from '../../../../core/analysis/suites/report.js';
import { plural } from '../../../../core/base/text.js';
import type { Check } from '../context/context.js';
import { pathsOf } from '../suites/grafts.js';
import { freshSuite, remember } from '../suites/suite-on.js';

/** Finds the tests that are red before the work, so that they can be frozen. */
export const baselineCheck: Check<'baseline'> = async (check, context) => {
  const { trees, tree } = context;
  const { gate, report } = await freshSuite(context, tree);
  if (gate.status === 'errored') return gate;
  await remember(context, tree, report);

  const files = await trees.list(tree);
  const owners = ownersOf(ownGlobs(check, files), []);
  const tests = redTests(report, owners, files, new Set(pathsOf(await trees.changes(check.base, tree))));
  const facts = { command: report.command, exitCode: report.exitCode, log: report.log };
  if (tests.length > 0) {
    const summary = `${plural(tests.length, 'red test')}: ${describeTests(tests)}`;
    return { status: 'passed', summary, tests, findings: granularityNotes(report), ...facts };
  }
  return {
    status: 'failed',
    cause: 'baseline-missing',
    summary: `${owners.declared ? "none of the task's tests is" : 'no test is'} red, so there is nothing to freeze`,
    hint: 'write a test that fails for want of the work, and record the baseline before doing it',
    ...facts,
  };
};

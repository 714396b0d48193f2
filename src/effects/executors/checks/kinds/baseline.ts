import { ownersOf, ownGlobs } from '../../../../core/analysis/paths/owners.js';
import { baselineResult } from '../../../../core/analysis/suites/baseline.js';
import { redTests } from '../../../../core/analysis/suites/evidence.js';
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
  return baselineResult(tests, report, owners);
};

import { isExistingBehaviour, isQuotedFrom } from '../../../../core/analysis/quotes.js';
import {
  confirmation,
  discarded,
  type FileRun,
  whyNotExisting,
  whyNotFailing,
} from '../../../../core/analysis/suites/counterexample.js';
import { unusable } from '../../../../core/analysis/suites/file-outcome.js';
import { oneLine } from '../../../../core/base/text.js';
import { SetupFailed } from '../../../store/workspaces/setup-failed.js';
import type { Check } from '../context/context.js';
import { runTestFile } from '../suites/test-file.js';

const NOT_QUOTED = "quotes words that are not in the task's text";
const PROPOSED = { isProposed: true };

export const objectionCheck: Check<'objection'> = async ({ base, quotable, requirement, file }, context) => {
  const spec = quotable.spec === undefined ? '' : await context.blobs.text(quotable.spec);
  const isQuoted = [quotable.text, spec].some((text) => isQuotedFrom(requirement, text));
  if (!file) {
    const item = `the objection "${oneLine(requirement)}"`;
    return isQuoted ? { status: 'passed', summary: `${item} is in the task's text` } : discarded(item, NOT_QUOTED);
  }

  const { path } = file;
  // A task may itself use the words "existing behaviour". The test must still run on the base.
  const isRegression = isExistingBehaviour(requirement);
  if (!isQuoted && !isRegression) return discarded(path, NOT_QUOTED);
  if ((await context.trees.list(context.tree)).includes(path)) return discarded(path, 'would replace an existing file');

  const first = await runTestFile(context, context.tree, file, PROPOSED);
  if ('status' in first) return first;
  const problem = whyNotFailing(first.outcome);
  if (problem) return discarded(path, problem, first.shown);

  if (isRegression) {
    const onBase = await runTestFile(context, base, file, PROPOSED).catch((error: unknown): FileRun => {
      if (error instanceof SetupFailed) return { outcome: unusable('cannot run, since set-up fails'), shown: {} };
      throw error;
    });
    if ('status' in onBase) return onBase;
    const notExisting = whyNotExisting(onBase.outcome);
    if (notExisting) return discarded(path, notExisting, onBase.shown);
  }
  const second = await runTestFile(context, context.tree, file, PROPOSED);
  return 'status' in second ? second : confirmation(path, first, second);
};

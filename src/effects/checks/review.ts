import { fromFindings } from '../../core/checks/result.js';
import { findingsOf } from '../../core/source/review/report.js';
import { plural } from '../../core/text.js';
import { loadVerdict, reviewChange } from '../syntax/review-change.js';
import type { Check } from './context.js';

export const reviewCheck: Check<'review'> = async ({ base, strict, verdictFile }, context) => {
  const { sources, tree, dir, checkout } = context;
  const verdict = verdictFile === undefined ? undefined : loadVerdict(checkout ?? dir, verdictFile);
  const review = await reviewChange(sources, base, tree, verdict);
  return fromFindings(
    findingsOf(review, strict),
    `no unfinished work in ${plural(review.files.length, 'changed file')}`,
  );
};

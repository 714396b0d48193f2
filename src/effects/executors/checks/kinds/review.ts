import { findingsOf, unparsedNote } from '../../../../core/analysis/source/review/report.js';
import { plural } from '../../../../core/base/text.js';
import { fromFindings } from '../../../../core/schema/values/check-result.js';
import type { Check } from '../context/context.js';
import { analyse } from '../syntax/analyse.js';
import { loadVerdict } from '../syntax/review-change.js';

export const reviewCheck: Check<'review'> = async ({ base, strict, verdictFile }, context) => {
  const { sources, tree, dir, checkout } = context;
  const verdict = verdictFile === undefined ? undefined : loadVerdict(checkout ?? dir, verdictFile);
  const review = await analyse('reviewChange', sources, base, tree, verdict);
  return fromFindings(
    findingsOf(review, strict),
    `no unfinished work in ${plural(review.files.length, 'changed file')}${unparsedNote(review.unparsed)}`,
  );
};

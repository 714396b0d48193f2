import { because } from '../../base/text.js';
import { isKnownFailure } from '../../schema/values/base-failures.js';
import { describeFinding } from '../../schema/values/check-result.js';
import type { DoubtRuling } from '../../schema/values/examination.js';

/** A finding's last clause tells the builder what to do about it. */
const ADVICE = /; [^;"`]*(?:["`]changesTests["`])?$/;

/** A ruling that let work land, for a reviewer. Those on known failures are all alike, as each task gets one. */
export function gistOfRuling({ doubt, why }: DoubtRuling): string {
  if (isKnownFailure(doubt)) return 'the examiner let the work land over a known failure';
  return `${describeFinding(doubt).replace(ADVICE, '')}. The examiner found that justified${because(why)}`;
}

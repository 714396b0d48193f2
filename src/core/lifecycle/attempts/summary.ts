import { tail } from '../../base/text.js';
/** The summaries of a task's attempts as one text. Each has an equal share of `chars`, so that the first is not lost. */
export function joinSummaries(summaries: readonly string[], chars: number): string {
  const share = Math.floor(chars / summaries.length);
  return summaries.map((summary) => tail(summary, share)).join('\n\nThen: ');
}

import { distance } from 'fastest-levenshtein';

/** People type a key in any case, and with or without its separators. */
export const bare = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, '');
const letters = (word: string): string => [...word].sort().join('');

/** The known word that `typed` is probably a typo of, if any. */
export function likelyMeant(typed: string, known: Iterable<string>): string | undefined {
  const word = bare(typed);
  let best: { candidate: string; edits: number } | undefined;
  for (const candidate of known) {
    const other = bare(candidate);
    const edits = distance(word, other);
    const swapped = edits === 2 && letters(word) === letters(other);
    const allowed = other.length > 6 ? 2 : other.length > 2 ? 1 : 0;
    if ((edits <= allowed || swapped) && (!best || edits < best.edits)) best = { candidate, edits };
  }
  return best?.candidate;
}

export function didYouMean(typed: string, known: Iterable<string>, otherwise: string): string {
  const meant = likelyMeant(typed, known);
  return meant === undefined ? otherwise : `did you mean "${meant}"?`;
}

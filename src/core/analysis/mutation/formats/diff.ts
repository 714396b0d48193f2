import { labelLines, type PatchLine } from '../../../formats/patch.js';

/** The lines that a mutant's diff swaps. */
export function describeDiff(diff: string): string {
  const lines = labelLines(diff);
  const side = (wanted: PatchLine['kind']): string =>
    lines.flatMap(({ kind, text }) => (kind === wanted ? [text.slice(1)] : [])).join(' ');
  return describeSwap(side('removed'), side('added'));
}

export function describeSwap(original: string, mutated: string): string {
  if (!original.trim()) return mutated.trim() && `\`${mutated.trim()}\``;
  return mutated.trim() ? `\`${original.trim()}\` became \`${mutated.trim()}\`` : `\`${original.trim()}\` was removed`;
}

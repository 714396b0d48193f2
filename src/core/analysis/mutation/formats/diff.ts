/** The lines that a mutant's diff swaps. */
export function describeDiff(diff: string): string {
  const lines = diff.split('\n').filter((line) => !/^(?:---|\+\+\+) /.test(line));
  const side = (sign: string): string[] => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
  return describeSwap(side('-').join(' '), side('+').join(' '));
}

export function describeSwap(original: string, mutated: string): string {
  if (!original.trim()) return mutated.trim() && `\`${mutated.trim()}\``;
  return mutated.trim() ? `\`${original.trim()}\` became \`${mutated.trim()}\`` : `\`${original.trim()}\` was removed`;
}

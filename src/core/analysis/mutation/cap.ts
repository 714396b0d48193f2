import { groupBy } from '../../base/group-by.js';
import { inSourceOrder, type Mutant } from './formats/mutant.js';

/**
 * At most `max` items, evenly spaced, so that the end of a large change is sampled like its start.
 * Its source is also given to Stryker, so it must refer to nothing outside itself.
 */
export function spread<T>(items: readonly T[], max: number): T[] {
  const share = Math.min(1, max / items.length);
  if (share === 1) return [...items];
  const picks = Array.from({ length: max }, (_, pick) => Math.floor((pick + 0.5) / share));
  return picks.flatMap((index) => items.slice(index, index + 1));
}

export function capMutants<M extends Mutant>(mutants: readonly M[], max: number): M[] {
  return spread(inSourceOrder(mutants), max);
}

/**
 * For tools that choose by line: an even spread of whole lines that hold at most `max` mutants together.
 * When no line fits, the one with the fewest is taken.
 */
export function capByLine(mutants: readonly Mutant[], max: number): Mutant[] {
  const lines = [...groupBy(inSourceOrder(mutants), ({ file, line }) => `${file}:${line}`).values()];
  const fitting = lines.filter((line) => line.length <= max);
  for (let count = Math.min(max, fitting.length); count > 0; count--) {
    const chosen = spread(fitting, count).flat();
    if (chosen.length <= max) return chosen;
  }
  return lines.toSorted((a, b) => a.length - b.length)[0] ?? [];
}

/** The outcomes on the chosen lines. A line with fewer outcomes than mutants was not fully tested. */
export function outcomesByLine(chosen: readonly Mutant[], reported: readonly Mutant[], max: number): Mutant[] {
  const place = ({ file, line }: Mutant): string => `${file}:${line}`;
  const outcomes = groupBy(inSourceOrder(reported), place);
  const tried = chosen.map(
    (mutant): Mutant => outcomes.get(place(mutant))?.shift() ?? { ...mutant, status: 'untested' },
  );
  return spread(tried, max);
}

import { groupBy } from '../../../base/group-by.js';

export type MutantStatus =
  /** A test failed, hung or crashed. */
  | 'killed'
  | 'survived'
  /** No test runs the code. It counts as a survivor, or code would pass by having no tests at all. */
  | 'uncovered'
  /** It does not compile, so it says nothing about the tests. */
  | 'unviable'
  /** Switched off by a comment or by the tool's config. */
  | 'ignored'
  /** Listed and not run. */
  | 'untested';

export interface Mutant {
  readonly file: string;
  readonly line: number;
  readonly endLine?: number;
  /** What the mutant changes, in the tool's words. */
  readonly change: string;
  readonly status: MutantStatus;
}

/** A mutant of a tool that can be told which ones to run. */
export interface NamedMutant extends Mutant {
  readonly name: string;
}

/** What a tool did with the lines that it was given. */
export interface MutationRun {
  /** Every mutant of those lines. */
  readonly found: readonly Mutant[];
  /** The mutants within the cap, with their outcomes. */
  readonly tried: readonly Mutant[];
}

export const NO_MUTANTS: MutationRun = { found: [], tried: [] };

/** Source order, which does not depend on the order in which a tool's workers finished. */
export function inSourceOrder<M extends Mutant>(mutants: readonly M[]): M[] {
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return mutants.toSorted((a, b) => compare(a.file, b.file) || a.line - b.line || compare(a.change, b.change));
}

/** The chosen mutants as a later report has them. One that the report lacks was not tested. */
export function outcomesByName(chosen: readonly NamedMutant[], reported: readonly NamedMutant[]): Mutant[] {
  const byName = groupBy(reported, ({ name }) => name);
  return chosen.map((mutant) => byName.get(mutant.name)?.shift() ?? { ...mutant, status: 'untested' });
}

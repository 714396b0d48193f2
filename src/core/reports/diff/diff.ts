import { oneLine } from '../../base/text.js';
import { normaliseOutput } from '../../lifecycle/attempts/signature.js';
import type { Entry } from '../../schema/events/table.js';
import type { ReadBlob } from './attempt-facts.js';
import { type Aspect, align, type Fact, type Place } from './facts.js';
import { outlineRun } from './outline.js';

/** What one run has at a place, and the event that shows it. `null` means nothing. */
export type Side = { readonly seq: number; readonly text: string } | null;

export interface Difference extends Place {
  readonly aspect: Aspect;
  /** The place in words. */
  readonly where: string;
  readonly a: Side;
  readonly b: Side;
}

export interface RunDiff {
  readonly same: boolean;
  /** The ids of the runs. */
  readonly a: string;
  readonly b: string;
  /** Where the runs first diverged. Later differences often follow from it. */
  readonly firstDivergence: Difference | null;
  /** Earliest first. */
  readonly differences: readonly Difference[];
}

/**
 * Compares two runs task by task, attempt by attempt and check by check. Two patches on different bases are compared
 * by their changed lines if `read` has them, and else by their files and their size.
 */
export function diffRuns(a: readonly Entry[], b: readonly Entry[], read?: ReadBlob): RunDiff {
  const [left, right] = [outlineRun(a, read), outlineRun(b, read)];
  const all = align(left.facts, right.facts).flatMap((pair) => compare(...pair) ?? []);
  const differences = withoutParts(all).sort((one, other) => firstSeq(one) - firstSeq(other));
  const firstDivergence = differences[0] ?? null;
  return { same: !firstDivergence, a: left.state.id, b: right.state.id, firstDivergence, differences };
}

const firstSeq = ({ a, b }: Difference): number => (a ?? b)?.seq ?? 0;

function compare(a: Fact | undefined, b: Fact | undefined): Difference | undefined {
  const fact = a ?? b;
  const texts = fact && disagreement(a, b);
  if (!texts) return undefined;
  const { aspect, task, attempt, candidate, what } = fact;
  const [textA, textB] = pointOut(...texts);
  return {
    aspect,
    task,
    attempt,
    candidate,
    what,
    where: describePlace(fact),
    a: a ? { seq: a.seq, text: textA } : null,
    b: b ? { seq: b.seq, text: textB } : null,
  };
}

function disagreement(a: Fact | undefined, b: Fact | undefined): [string, string] | undefined {
  const show = (part: Pick<Fact, 'value' | 'shown'> | undefined): string => part?.shown ?? part?.value ?? '';
  if (a?.value !== b?.value) return [show(a), show(b)];
  const isComparable = a?.detail?.given === b?.detail?.given;
  return isComparable && a?.detail?.value !== b?.detail?.value ? [show(a?.detail), show(b?.detail)] : undefined;
}

const SHOWN_CHARS = 160;
const LEAD_CHARS = 40;

/** The first line on which two texts differ by more than noise, starting a little before the difference. */
function pointOut(a: string, b: string): [string, string] {
  const [linesA, linesB] = [a.split('\n'), b.split('\n')];
  const rows = Array.from({ length: Math.max(linesA.length, linesB.length) }, (_, row): [string, string] => [
    linesA[row] ?? '',
    linesB[row] ?? '',
  ]);
  const unequal = rows.filter(([one, other]) => one !== other);
  const telling = unequal.find(([one, other]) => normaliseOutput(one) !== normaliseOutput(other));
  const [lineA, lineB] = telling ?? unequal[0] ?? [a, b];
  let shared = 0;
  while (shared < lineA.length && lineA[shared] === lineB[shared]) shared++;
  const start = shared > SHOWN_CHARS - LEAD_CHARS ? shared - LEAD_CHARS : 0;
  const cut = (line: string): string => oneLine(start > 0 ? `…${line.slice(start)}` : line, SHOWN_CHARS);
  return [cut(lineA), cut(lineB)];
}

function describePlace({ task, attempt, candidate, what }: Place): string {
  const parts = [
    task === undefined ? 'run' : `task ${task}`,
    attempt === undefined ? '' : `attempt ${attempt}`,
    candidate === undefined || candidate === 1 ? '' : `candidate ${candidate}`,
    what === 'task' || what === 'attempt' ? '' : what,
  ];
  return parts.filter(Boolean).join(', ');
}

/** A task or an attempt that only one run has is one difference, not one for each thing in it. */
function withoutParts(differences: readonly Difference[]): Difference[] {
  const isLone = ({ a, b }: Difference): boolean => !a || !b;
  const isWhole = ({ what }: Place): boolean => what === 'task' || what === 'attempt';
  const keyOf = (task?: string, attempt?: number): string => JSON.stringify([task, attempt]);
  const wholes = new Set(
    differences.filter((one) => isLone(one) && isWhole(one)).map((one) => keyOf(one.task, one.attempt)),
  );
  return differences.filter((one) => {
    if (!isLone(one) || one.what === 'task') return true;
    return !wholes.has(keyOf(one.task)) && (one.what === 'attempt' || !wholes.has(keyOf(one.task, one.attempt)));
  });
}

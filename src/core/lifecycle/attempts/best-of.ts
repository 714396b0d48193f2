import type { Trial } from '../../state/model/trial.js';

/** A guess from the diff alone, from 0 to 1. It orders the candidates for checking, and never authorises anything. */
export function prerankScore(patch: string): number {
  const count = (pattern: RegExp): number => patch.match(pattern)?.length ?? 0;
  const size = 0.5 * Math.min(1, count(/^[+-]/gm) / 200);
  const spread = 0.2 * Math.min(1, count(/^@@/gm) / 20);
  const tests = Math.min(0.3, 0.1 * count(/\.spec\.|\.test\.|_test\.|\/test_/g));
  return Math.max(0, Math.min(1, 1 - size - spread + tests));
}

export interface ScoredCandidate {
  readonly candidate: number;
  /** Test, lint, type and mutation, each from 0 to 1. */
  readonly scores: readonly [number, number, number, number];
}

export function scoreCandidate(candidate: number, trial: Trial): ScoredCandidate {
  const resultOf = (kind: string) =>
    trial.evidence[trial.checks.findIndex((check) => check.definition.kind === kind)]?.result;
  const aspect = (kind: string): number => (resultOf(kind)?.status === 'passed' ? 1 : 0.5);
  return { candidate, scores: [aspect('test'), aspect('lint'), aspect('type'), resultOf('mutation')?.score ?? 0] };
}

function dominates(a: ScoredCandidate, b: ScoredCandidate): boolean {
  const gaps = a.scores.map((score, aspect) => score - (b.scores[aspect] ?? 0));
  return gaps.every((gap) => gap >= 0) && gaps.some((gap) => gap > 0);
}

/** Of those that no other dominates, the highest mutation score wins, and then the lowest number. */
export function selectWinner(contenders: readonly ScoredCandidate[]): ScoredCandidate | undefined {
  const front = contenders.filter((one) => !contenders.some((other) => dominates(other, one)));
  return front.sort((a, b) => b.scores[3] - a.scores[3] || a.candidate - b.candidate)[0];
}

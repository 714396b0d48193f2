import type { TrialRequest } from '../../schema/events/checks.js';
import type { CheckResult } from '../../schema/values/check-result.js';

export interface Evidence {
  readonly result: CheckResult;
  /** Of the event that holds it. */
  readonly seq: number;
  readonly durationMs: number;
  /** The same check gave the opposite result on the same tree. */
  readonly flipped?: boolean;
  /** It comes from a clean trial. */
  readonly clean?: true;
  /** The tree that a failure was compared with. */
  readonly onBase?: string;
}

export interface Trial extends TrialRequest {
  readonly id: number;
  /** One for each check that has a result. */
  evidence: (Evidence | undefined)[];
  finished: boolean;
}

export const evidenceKey = (tree: string, digest: string): string => `${tree} ${digest}`;

/** An amendment may change the test command, so it invalidates every report. */
export const suiteKey = (tree: string, amendedAt: number): string => `${tree} ${amendedAt}`;

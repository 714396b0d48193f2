import type { Finding } from '../../schema/values/check-result.js';
import type { ExaminationResult, Proposal } from '../../schema/values/examination.js';

export type ExaminationPhase =
  | { readonly is: 'asking'; effect?: number }
  | { readonly is: 'confirming'; readonly proposal: Proposal; trial?: number }
  | { readonly is: 'finished'; readonly result: ExaminationResult };

/** One question to one examiner about one submitted tree. */
export interface Examination {
  /** The `seq` of its `examination.started`. */
  readonly seq: number;
  readonly attempt: number;
  readonly tree: string;
  readonly doubts: Finding[];
  readonly ask: number;
  readonly agent: string;
  phase: ExaminationPhase;
}

export function resultOfExamination(examination: Examination | undefined): ExaminationResult | undefined {
  return examination?.phase.is === 'finished' ? examination.phase.result : undefined;
}

/** The effect that it waits for, if any. */
export function effectOfExamination(examination: Examination | undefined): number | undefined {
  if (examination?.phase.is === 'asking') return examination.phase.effect;
  return examination?.phase.is === 'confirming' ? examination.phase.trial : undefined;
}

import type * as z from 'zod';
import type { forgeEvents, Reply } from '../../schema/events/forge.js';
import type { Answers, Step } from '../../schema/values/forge-answers.js';

export type Return = z.infer<(typeof forgeEvents)['forge.returned']> & { readonly seq: number };

export interface ForgeState {
  /** The latest of each step. */
  answers: Partial<Answers>;
  /** How often each step was answered, and the `seq` of the last time. */
  history: Partial<Record<Step, { readonly times: number; readonly seq: number }>>;
  replies?: { readonly list: readonly Reply[]; readonly seq: number };
  returns: Return[];
}

export const initialForgeState = (): ForgeState => ({ answers: {}, history: {}, returns: [] });

/** The `seq` of the last event that calls for a new answer to the step. */
function outdatedAt({ replies, returns }: ForgeState, step: Step): number {
  if (step === 'grill') return replies?.list.some(({ reply }) => reply !== undefined) ? replies.seq : 0;
  return step === 'issues' || step === 'review' ? (returns.at(-1)?.seq ?? 0) : 0;
}

export function isAnswered(forge: ForgeState, step: Step): boolean {
  return (forge.history[step]?.seq ?? 0) > outdatedAt(forge, step);
}

/** The user is asked once. */
export function openQuestions({ answers, replies }: ForgeState): Answers['grill']['questions'] {
  return replies ? [] : (answers.grill?.questions ?? []);
}

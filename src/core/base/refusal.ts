import * as z from 'zod';

/** Why something cannot be done. The CLI maps each code to an exit code. */
export const RefusalCode = z.enum([
  'bad-input',
  'refused',
  'stale',
  'environment',
  'mutation-tool-missing',
  'baseline-missing',
  'formal-tool-missing',
  'journal-damaged',
]);
export type RefusalCode = z.infer<typeof RefusalCode>;

export interface Refusal {
  readonly refused: RefusalCode;
  /** What is wrong and where, in one sentence without a full stop. */
  readonly message: string;
  /** What to do next. */
  readonly hint: string;
}

export function refuse(code: RefusalCode, message: string, hint: string): Refusal {
  return { refused: code, message, hint };
}

export function isRefusal(value: unknown): value is Refusal {
  return typeof value === 'object' && value !== null && 'refused' in value;
}

/** For what the engine's own rules guarantee. A miss is a bug, so it throws. */
export function invariant<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`broken invariant: ${what}`);
  return value;
}

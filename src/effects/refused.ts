import { isRefusal, type Refusal, type RefusalCode, refuse } from '../core/refusal.js';

/** Carries a refusal up to the CLI, which prints it without a stack trace. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(code: RefusalCode, message: string, hint: string) {
    super(message);
    this.name = 'Refused';
    this.refusal = refuse(code, message, hint);
  }
}

export function unlessRefused<T>(value: T | Refusal): T {
  if (isRefusal(value)) throw new Refused(value.refused, value.message, value.hint);
  return value;
}

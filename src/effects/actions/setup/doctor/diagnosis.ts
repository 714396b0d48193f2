import { Refused } from '../../../system/refused.js';

export interface Diagnosis {
  readonly name: string;
  /** Only a `problem` would stop a run. `absent` is an optional tool that is not installed and not needed. */
  readonly status: 'ok' | 'absent' | 'warning' | 'problem';
  readonly detail: string;
  readonly fix?: string;
}

export const healthy = (name: string, detail: string): Diagnosis => ({ name, status: 'ok', detail });

export function lacking(name: string, isNeeded: boolean, detail: string, fix: string): Diagnosis {
  return { name, status: isNeeded ? 'problem' : 'absent', detail, fix };
}

/** Uses the engine's own refusal, so that `doctor` and a run give the same message. */
export function refusedAs(name: string, error: unknown): Diagnosis {
  if (!(error instanceof Refused)) throw error;
  return { name, status: 'problem', detail: error.message, fix: error.refusal.hint };
}

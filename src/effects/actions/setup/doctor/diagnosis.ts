import { Refused } from '../../../system/refused.js';

export interface Diagnosis {
  readonly name: string;
  /** Only a `problem` would stop a run. `absent` is something optional that nothing asks for. */
  readonly status: 'ok' | 'absent' | 'warning' | 'problem';
  readonly detail: string;
  readonly fix?: string;
}

export const healthy = (name: string, detail: string): Diagnosis => ({ name, status: 'ok', detail });

export function lacking(name: string, isNeeded: boolean, detail: string, fix: string): Diagnosis {
  return { name, status: isNeeded ? 'problem' : 'absent', detail, fix };
}

/** The engine's own refusal, so that doctor and a run say the same. */
export function refusedAs(name: string, error: unknown): Diagnosis {
  if (!(error instanceof Refused)) throw error;
  return { name, status: 'problem', detail: error.message, fix: error.refusal.hint };
}

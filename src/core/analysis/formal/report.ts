import type { Finding } from '../../schema/values/check-result.js';

/** A prover's result for one file. */
export interface ProverReport {
  /** Obligations or theorems that it accepted. */
  readonly verified: number;
  /** Why the file is not proved. */
  readonly errors: readonly Finding[];
  /** What it reports having assumed without proof. */
  readonly trusted: readonly Finding[];
}

export interface ProverRun extends ProverReport {
  readonly file: string;
  readonly exitCode: number;
}

export function proofError(message: string, file?: string, line?: number): Finding {
  return { rule: 'proof-failed', severity: 'error', file, line: line || undefined, message };
}

export interface DafnyReport extends ProverReport {
  /** Whether the verifier ran and decided everything, for or against. */
  readonly decided: boolean;
}

import type { ProofFile } from '../../../../core/analysis/formal/declaration.js';
import type { ProofPlan } from '../../../../core/analysis/formal/plan.js';
import type { ProverRun } from '../../../../core/analysis/formal/report.js';
import type { FormalSettings } from '../../../../core/schema/values/settings.js';
import type { Processes } from '../../../system/process/processes.js';
import type { ToolRuns } from '../context/tool-runs.js';

export interface ProofRequest {
  /** A scratch copy of the subject. */
  readonly dir: string;
  readonly runs: ToolRuns;
  readonly plan: ProofPlan;
  readonly settings: FormalSettings;
}

export interface Prover {
  isAvailable(dir: string, processes: Processes): Promise<boolean>;
  /** Throws a `ToolFault` if the prover neither accepted the file nor said why not. */
  prove(file: ProofFile, request: ProofRequest): Promise<ProverRun>;
}

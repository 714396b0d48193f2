import type { ProofFile } from '../../core/formal/declaration.js';
import type { ProofPlan } from '../../core/formal/plan.js';
import type { ProverRun } from '../../core/formal/report.js';
import type { FormalSettings } from '../../core/scope/settings.js';
import type { ToolRuns } from '../checks/tool-runs.js';
import type { Processes } from '../process/processes.js';

export interface ProofJob {
  /** A scratch copy of the subject. */
  readonly dir: string;
  readonly runs: ToolRuns;
  readonly plan: ProofPlan;
  readonly settings: FormalSettings;
}

export interface Prover {
  isAvailable(dir: string, processes: Processes): Promise<boolean>;
  /** Throws a `ToolFault` if the prover neither accepted the file nor said why not. */
  prove(file: ProofFile, job: ProofJob): Promise<ProverRun>;
}

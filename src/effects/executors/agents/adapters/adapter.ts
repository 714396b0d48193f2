import type { Json, Usage } from '../../../../core/base/primitives.js';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import type { AgentFailure, Session } from '../../../../core/schema/values/agent-outcome.js';
import type { AgentProfile } from '../../../../core/schema/values/agent-profile.js';
import type { Processes } from '../../../system/process/processes.js';
import type { Meter } from './meter.js';

export interface BuilderReach {
  /** The first words of the commands that it may run. */
  readonly commands: readonly (readonly string[])[];
  /** The folders of the user's checkout that may hold an agent's project settings. */
  readonly checkout: readonly string[];
  /** Folders outside the worktree that its tools write to. */
  readonly caches: readonly string[];
  readonly network: boolean;
}

/** One prompt for one agent program. */
export interface Turn {
  readonly profile: AgentProfile;
  readonly model: string | undefined;
  readonly mode: 'build' | 'read-only';
  /** What a builder may do besides editing its worktree. */
  readonly reach?: BuilderReach;
  readonly prompt: string;
  /** A JSON Schema for the answer, for a program that can enforce one. The prompt states it too. */
  readonly schema: Json | undefined;
  /** The conversation to resume, if the program still has it. The prompt is complete without it. */
  readonly session: Session | undefined;
  readonly cwd: string;
  readonly timeoutSeconds: number;
  /** Their environment has the user's credentials and the `ALEMBIC_*` variables. */
  readonly processes: Processes;
  /** The user's environment, which says where a program keeps its own files. */
  readonly env?: Environment;
  /** The most that the turn may cost, for a program that takes such a limit. */
  readonly shareUsd?: number;
  readonly meter?: Meter;
  /** Removed with the effect. */
  readonly tempDir: string;
  /** Reports in one short line what the agent is doing now. */
  report(activity: string): void;
}

export interface Reply {
  readonly answer: string;
  /** Of this turn alone, whether or not it failed. */
  readonly usage: Usage;
  readonly session?: Session;
  readonly failure?: AgentFailure;
  /** Files in `tempDir` with the program's raw output. They are kept as the call's log. */
  readonly logFiles: readonly string[];
}

/** Reports every failure of the program in the reply, and rejects only when the effect is cancelled. */
export type Adapter = (turn: Turn) => Promise<Reply>;

// The messages between the driver and the plan host. Each request gets one `Turn` in reply.

import type { Json } from '../../../../core/base/primitives.js';
import type { Refusal } from '../../../../core/base/refusal.js';
import type { NewCall, PlanEnding } from '../../../../core/schema/commands/plans.js';
import type { Call } from '../../../../core/schema/events/plans.js';

export type Delivery = { readonly ordinal: number } & ({ readonly value?: Json } | { readonly error: string });

export interface Opening {
  /** The plan's path, for messages. */
  readonly name: string;
  readonly script: string;
  /** The fingerprints of the calls in the journal, and their results so far. */
  readonly recorded: readonly string[];
  readonly results: readonly Delivery[];
  readonly wasRetried: boolean;
  /** In a dry run: the placeholder text for an agent's answer. */
  readonly placeholder?: string;
}

export type HostRequest = { readonly open: Opening } | { readonly deliver: readonly Delivery[] };

/** What the plan did until it had to wait. With a `fault` or a `mismatch`, nothing else of it counts. */
export interface Turn {
  /** The calls that are not yet in the journal. */
  calls: NewCall[];
  ending?: PlanEnding;
  fault?: Refusal;
  mismatch?: { readonly ordinal: number; readonly made?: Call };
  /** The plan's `meta.name`. */
  title?: string;
  /** The plan inspected a placeholder, so a real run may continue differently. */
  readPlaceholder?: boolean;
}

export interface Host {
  ask(request: HostRequest): Promise<Turn>;
  stop(): Promise<void>;
}

/** `h.log` counts too. */
export const MAX_CALLS = 1_000_000;
export const SPIN_SECONDS = 5;
/** The signal with which the host ends itself when its plan is in an endless loop. */
export const SPIN_SIGNAL = 'SIGALRM';

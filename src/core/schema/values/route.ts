import type { RunKind } from './scope.js';
/** All that differs between the ways in which work reaches the one lifecycle. */
export interface Route {
  /**
   * Who moves the run on. The `engine` starts agents, retries and replans, and ends the run. A `caller` hands work in
   * one command at a time, and is told what to do next.
   */
  readonly drivenBy: 'engine' | 'caller';
  /**
   * Where work is done. The `checkout` is shared by all tasks: a snapshot of it needs no merge, one tree is checked at
   * a time, and the winner of a best-of-N is applied to it.
   */
  readonly workspace: 'worktree' | 'checkout';
  /** What a fault of the environment stops. Neither uses one of the task's attempts. */
  readonly faultStops: 'run' | 'attempt';
  /** Whether what lands is a branch, or a ref that stays out of the user's list of branches. */
  readonly landsOn: 'branch' | 'ref';
}

const UNATTENDED: Route = { drivenBy: 'engine', workspace: 'worktree', faultStops: 'run', landsOn: 'branch' };
const IN_PLACE: Route = { drivenBy: 'caller', workspace: 'checkout', faultStops: 'attempt', landsOn: 'ref' };

const ROUTES: Record<RunKind, Route> = {
  dag: UNATTENDED,
  plan: UNATTENDED,
  forge: { ...UNATTENDED, landsOn: 'ref' },
  execute: IN_PLACE,
  check: IN_PLACE,
};

export function routeOf({ kind }: { readonly kind: RunKind }): Route {
  return ROUTES[kind];
}

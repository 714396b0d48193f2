import { routeOf } from '../../core/schema/values/route.js';
import type { State } from '../../core/state/model/state.js';
import { runStatus } from '../../core/state/selectors/run-status.js';

/** A killed driver writes no last line, so its journal says RUNNING for ever. */
export function isAbandoned(state: State, isDriven: boolean): boolean {
  return !isDriven && routeOf(state).drivenBy === 'engine' && runStatus(state) === 'RUNNING';
}

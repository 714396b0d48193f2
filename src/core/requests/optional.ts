import type { Request } from './state.js';

/** An effect that the run can do without, as it can all of `--coordinated`. Its failure never stops the run. */
export function isOptional(request: Request): boolean {
  return request.kind === 'inspection' || (request.kind === 'agent' && request.role === 'lens');
}

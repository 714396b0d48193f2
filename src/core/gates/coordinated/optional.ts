import type { Request } from '../../requests/state.js';

/** Whether the effect belongs to `--coordinated`, so that its failure must not stop the run. */
export function isOptional(request: Request): boolean {
  return request.kind === 'inspection' || (request.kind === 'agent' && request.role === 'lens');
}

import { listSome } from '../../base/text.js';
import type { Task } from '../../state/model/task.js';

/** The Proof stage's message already names its unit, and scripts search for that exact text. */
function describe({ definition, error, verdict }: Task): string {
  const proof = verdict?.failure?.check === 'proof' ? verdict.failure.summary : undefined;
  if (proof === undefined) return `${definition.id} failed (${error})`;
  return error === proof ? proof : `${proof}, and ${error}`;
}

export function describeFailed(tasks: readonly Task[]): string {
  return listSome(tasks.map(describe));
}

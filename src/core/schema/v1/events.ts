// Format 1, as alembic 0.1.0 wrote it. Stored runs depend on this folder, so it never changes, and it imports nothing
// of ours from outside.
import { effectEvents } from './effects.js';
import { runEvents } from './runs.js';
import { sharedSchemas } from './shared.js';
import { taskEvents } from './tasks.js';
import { workflowEvents } from './workflows.js';

/** A function, so that a command which meets no old line does not pay for building the schemas. */
export function eventsV1() {
  const shared = sharedSchemas();
  return { ...runEvents(shared), ...taskEvents(shared), ...effectEvents(shared), ...workflowEvents(shared) };
}

import type * as z from 'zod';
import type { ApprovalKind, Grant } from './events/approvals.js';
import type { AgentRequest } from './events/effects.js';
import type { EventData } from './events/table.js';
import type { eventsV1 } from './v1/events.js';

type EventsV1 = ReturnType<typeof eventsV1>;
type DataV1<T extends keyof EventsV1> = z.infer<EventsV1[T]>;
type Upcaster<T extends keyof EventsV1> = (data: DataV1<T>) => EventData<T>;

/** The types whose old data does not fit today's schema. The compiler demands an upcaster for each. */
type Outdated = { [T in keyof EventsV1]: DataV1<T> extends EventData<T> ? never : T }[keyof EventsV1];

/** Format 1 did not record what an approval granted. */
const GRANTS_V1: Partial<Record<ApprovalKind, Grant[]>> = {
  tier: ['clearance'],
  council: ['clearance'],
  escalation: ['attempts', 'guidance'],
  blocked: ['guidance'],
  finding: ['waiver'],
};

/**
 * From format 1 to today's. An upcaster gives a new key the value under which the old run behaves as it did.
 *
 * It must leave alone what stored digests cover: the toolchain, the definitions of tasks and checks, and waived
 * findings. A new key in one of those is optional, and its absence means the old behaviour.
 */
export const FROM_V1: { [T in Outdated]: Upcaster<T> } & { [T in keyof EventsV1]?: Upcaster<T> } = {
  // Format 1 allowed any role and left its fields optional, but wrote only those that today's schema names.
  'agent.requested': (request) => request as AgentRequest,
  'approval.granted': (ruling) => ({ ...ruling, grants: GRANTS_V1[ruling.kind] ?? [] }),
};

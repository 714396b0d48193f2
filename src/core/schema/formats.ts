import type { Schemas, Stamp } from '../base/schema-table.js';
import { type Entry, EVENTS, JOURNAL_VERSION } from './events/table.js';
import { FROM_V1 } from './upcasters.js';
import { eventsV1 } from './v1/events.js';

/** A line as the file holds it, in the format `v`. */
export interface StoredEntry extends Stamp {
  readonly type: string;
  readonly data: unknown;
}

let v1: Schemas | undefined;

/** The events that a line of this version may hold, if this alembic reads that version. */
export function schemasOf(version: number): Schemas | undefined {
  if (version === JOURNAL_VERSION) return EVENTS;
  if (version !== 1) return undefined;
  v1 ??= eventsV1();
  return v1;
}

/** A stored line that its own format's schema accepts, with its data in today's shape. `v` stays the stored version. */
export function upcast<Stored extends StoredEntry>(stored: Stored): Stored & Entry {
  const upcasters = FROM_V1 as Partial<Record<string, (data: unknown) => unknown>>;
  const upcaster = stored.v === 1 ? upcasters[stored.type] : undefined;
  return (upcaster ? { ...stored, data: upcaster(stored.data) } : stored) as Stored & Entry;
}

import type * as z from 'zod';
import { approvalEvents } from '../approvals/events.js';
import { attemptEvents } from '../attempts/events.js';
import { checkEvents } from '../checks/events.js';
import { forgeEvents } from '../forge/events.js';
import { gateEvents } from '../gates/events.js';
import { landingEvents } from '../landing/events.js';
import { planEvents } from '../plans/events.js';
import { requestEvents } from '../requests/events.js';
import { runEvents } from '../runs/events.js';
import { taskEvents } from '../tasks/events.js';
import type { Stamp, UnionOf } from './schema.js';

/** The format that is written. Once a release has written it, a change freezes it in `schema/` and raises this. */
export const JOURNAL_VERSION = 2;

/** Strict and without defaults: what is read is exactly what was written. */
export const EVENTS = {
  ...runEvents,
  ...taskEvents,
  ...attemptEvents,
  ...checkEvents,
  ...landingEvents,
  ...approvalEvents,
  ...requestEvents,
  ...planEvents,
  ...gateEvents,
  ...forgeEvents,
};

export type EventType = keyof typeof EVENTS;
export type EventData<T extends EventType> = z.infer<(typeof EVENTS)[T]>;
export type Event = UnionOf<typeof EVENTS>;

/** A line of the journal, with its data in today's shape. */
export type Entry = Event & Stamp;

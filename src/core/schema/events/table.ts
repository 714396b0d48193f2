import type * as z from 'zod';
import type { Stamp, UnionOf } from '../../base/schema-table.js';
import { approvalEvents } from './approvals.js';
import { attemptEvents } from './attempts.js';
import { checkEvents } from './checks.js';
import { effectEvents } from './effects.js';
import { examinationEvents } from './examination.js';
import { forgeEvents } from './forge.js';
import { landingEvents } from './landing.js';
import { noteEvents } from './notes.js';
import { planEvents } from './plans.js';
import { runEvents } from './runs.js';
import { syncEvents } from './sync.js';
import { taskEvents } from './tasks.js';
import { workflowEvents } from './workflows.js';

/** The format that is written. It may change until it is released. After that, freeze it in `schema/` and raise this. */
export const JOURNAL_VERSION = 2;

/** Strict and without defaults: what is read is exactly what was written. */
export const EVENTS = {
  ...runEvents,
  ...taskEvents,
  ...attemptEvents,
  ...checkEvents,
  ...examinationEvents,
  ...landingEvents,
  ...syncEvents,
  ...approvalEvents,
  ...noteEvents,
  ...effectEvents,
  ...planEvents,
  ...workflowEvents,
  ...forgeEvents,
};

export type EventType = keyof typeof EVENTS;
export type EventData<T extends EventType> = z.infer<(typeof EVENTS)[T]>;
export type Event = UnionOf<typeof EVENTS>;

/** A line of the journal, with its data in today's shape. */
export type Entry = Event & Stamp;

import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import type { Entry } from '../../../../src/core/schema/events/table.js';
import { steady } from '../../../core/reports/steady.js';
import type { Story } from '../../../support/story.js';

export type DataOf<T extends Entry['type']> = Extract<Entry, { type: T }>['data'];

/** The history with the first event of a type changed, or replaced by another. All else stays as the engine wrote it. */
export function forged<T extends Entry['type']>(
  story: Story,
  type: T,
  change: (data: DataOf<T>) => unknown,
  last = false,
) {
  const entries = structuredClone(story.entries);
  const matches = entries.filter((entry) => entry.type === type && !story.isOfBaseCheck(entry));
  const entry = matches.at(last ? -1 : 0) as Entry;
  const replacement = change(entry.data as DataOf<T>);
  if (replacement && typeof replacement === 'object' && 'type' in replacement) Object.assign(entry, replacement);
  return entries;
}

export const extended = (story: Story, ...events: { type: string; data: unknown }[]) =>
  [...story.entries, ...events].map(
    (event, place) => ({ at: 'later', actor: 'x', hash: '', ...event, seq: place + 1 }) as Entry,
  );

/** What the audit says of one more line, after a history that is honest so far. */
export const objectionsTo = (story: Story, type: Entry['type'], data: object, stamp = {}) =>
  auditHistory(extended(story, { type, data, ...stamp })).faults.map(({ rule, message }) =>
    steady(story, `${rule}: ${message}`),
  );

/** The same for the last line of a type, with some of its fields changed. The lines after it are left out. */
export function objectionsToChanged<T extends Entry['type']>(
  story: Story,
  type: T,
  fields: object | ((data: DataOf<T>) => object),
) {
  const place = story.entries.findLastIndex((entry) => entry.type === type);
  const { data, at, actor } = story.entries[place] as Entry;
  const before = { ...story, entries: story.entries.slice(0, place) } as Story;
  return objectionsTo(
    before,
    type,
    { ...data, ...(typeof fields === 'function' ? fields(data as DataOf<T>) : fields) },
    { at, actor },
  );
}

import { listSome } from '../../base/text.js';
import { TaskId } from '../../schema/values/task-definition.js';
import { findGraphFault } from '../dag/graph.js';
import type { Item, Reporter } from './format.js';

/** The tasks that a run has already, each with whether it was imported as finished. */
export type KnownTasks = ReadonlyMap<string, boolean>;

const isLeftOut = ({ mark }: Item): boolean => mark === 'dropped' || mark === 'held';

/** A run reads finished marks once, at its start. A later tick changes no task, and adds none. */
function withMarksOf(known: KnownTasks, item: Item): Item {
  const wasImported = known.get(item.id);
  if (wasImported === undefined) return item.mark === 'finished' ? { ...item, mark: 'dropped' } : item;
  return wasImported ? { ...item, mark: 'finished' } : isLeftOut(item) ? item : { ...item, mark: 'open' };
}

/** Ids must be usable and unique before anything is looked up by them. */
function indexOf(items: readonly Item[], report: Reporter): Map<string, Item> {
  const byId = new Map<string, Item>();
  for (const item of items) {
    const twin = byId.get(item.id);
    if (twin)
      report.fault(item.line, `the id "${item.id}" is also on line ${twin.line}`, 'give each task an id of its own');
    if (!TaskId.safeParse(item.id).success)
      report.fault(item.line, `"${item.id}" cannot be a task id`, 'use up to 100 letters, digits, "-" and single dots');
    byId.set(item.id, item);
  }
  return byId;
}

function ancestorsOf(item: Item, byId: ReadonlyMap<string, Item>): Item[] {
  const found = new Set<Item>();
  for (let outer = byId.get(item.parent ?? ''); outer && !found.has(outer); outer = byId.get(outer.parent ?? ''))
    found.add(outer);
  return [...found];
}

/** A subtask waits for whatever its parent waits for, and is left out with it. */
function inherit(item: Item, byId: ReadonlyMap<string, Item>): Item {
  const ancestors = ancestorsOf(item, byId);
  const isInside = (id: string, whole: Item): boolean => {
    const other = byId.get(id);
    return other !== undefined && ancestorsOf(other, byId).includes(whole);
  };
  const inherited = ancestors.flatMap((whole) => whole.dependsOn.filter((id) => !isInside(id, whole)));
  const own = new Set([item, ...ancestors].map(({ id }) => id));
  const dependsOn = [...new Set([...item.dependsOn, ...inherited])].filter((id) => !own.has(id));
  const leftOut = item.mark === 'open' ? ancestors.find(isLeftOut) : undefined;
  return { ...item, dependsOn, ...(leftOut && { mark: leftOut.mark, reason: leftOut.reason }) };
}

/** Looks through finished and dropped tasks, so that what follows one still comes after the open work before it. */
function dependenciesOf(item: Item, byId: ReadonlyMap<string, Item>): string[] {
  const direct = new Set(item.dependsOn);
  const reached = new Set(direct);
  for (const id of reached) {
    const other = byId.get(id);
    const isPassed = other?.mark === 'dropped' || (other?.mark === 'finished' && item.mark !== 'finished');
    if (isPassed) for (const earlier of other.dependsOn) reached.add(earlier);
  }
  return [...reached].filter((id) => {
    const mark = byId.get(id)?.mark;
    if (id === item.id) return false;
    // An unknown dependency of an open task is kept, so that it is refused. One of a finished task is harmless.
    if (mark === undefined) return direct.has(id) && item.mark === 'open';
    return mark === 'open' || (direct.has(id) && mark === 'finished') || (mark === 'held' && item.mark === 'open');
  });
}

/** Open tasks that wait for a held one, as a dependency or as a part, are held too. */
function holdFollowers(items: readonly Item[]): Item[] {
  const held = new Set(items.flatMap(({ id, mark }) => (mark === 'held' ? id : [])));
  const followers = new Map(items.map(({ id, parent }) => [id, parent === undefined ? [] : [parent]]));
  const open = new Set(items.flatMap(({ id, mark }) => (mark === 'open' ? id : [])));
  for (const { id, dependsOn } of items) for (const other of dependsOn) followers.get(other)?.push(id);
  for (const id of held) for (const follower of followers.get(id) ?? []) if (open.has(follower)) held.add(follower);
  const reason = 'waiting for a task that is left out';
  return items.map((item) => (item.mark === 'open' && held.has(item.id) ? { ...item, mark: 'held', reason } : item));
}

function warnOfLeftOut(items: readonly Item[], report: Reporter): void {
  for (const reason of new Set(items.map((item) => item.reason))) {
    const alike = items.filter((item) => item.reason === reason);
    report.warn(alike[0]?.line ?? 1, `left out as ${reason}: ${listSome(alike.map(({ id }) => id))}`);
  }
}

/** The open and the finished tasks, as a graph that can be run. */
export function resolveItems(listed: readonly Item[], report: Reporter, known?: KnownTasks): Item[] {
  const marked = known ? listed.map((item) => withMarksOf(known, item)) : listed;
  const asListed = indexOf(marked, report);
  const byId = new Map(marked.map((item) => [item.id, inherit(item, asListed)]));
  const items = holdFollowers([...byId.values()].map((item) => ({ ...item, dependsOn: dependenciesOf(item, byId) })));
  warnOfLeftOut(items.filter(isLeftOut), report);

  const gone = new Set(items.filter(isLeftOut).map(({ id }) => id));
  const kept = items
    .filter(({ id }) => !gone.has(id))
    .map(({ parent, dependsOn, ...item }) => ({
      ...item,
      parent: parent === undefined || gone.has(parent) ? undefined : parent,
      dependsOn: dependsOn.filter((id) => !gone.has(id)),
    }));
  if (!findGraphFault(kept)) return kept;
  // A cycle among finished tasks is harmless, and no reason to refuse the rest.
  const loosened = kept.map((item) => (item.mark === 'finished' ? { ...item, dependsOn: [] } : item));
  const wrong = findGraphFault(loosened);
  if (wrong) report.fault(loosened[wrong.place]?.line ?? 1, wrong.refusal.message, wrong.refusal.hint);
  return loosened;
}

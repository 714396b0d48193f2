import { groupBy } from '../../base/group-by.js';
import { stepsOf } from '../../engine/steps.js';
import type { Entry } from '../../schema/events/table.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { syncOf } from '../../state/selectors/sync.js';
import { type Disclosure, disclosuresOf } from '../audit/disclosures.js';
import { unexaminedTasks } from '../views/examination.js';

/** These tell how the run went, and weaken no evidence. Every other kind is a caveat, so a new one cannot be missed. */
const ROUTINE: readonly Disclosure['kind'][] = ['approval', 'rejection', 'fork', 'reopened', 'merged', 'note'];

/** Whether it makes a DONE say less than "every check passed". */
export const isCaveat = ({ kind }: Disclosure): boolean => !ROUTINE.includes(kind);

/** The list that `audit` prints. */
export function disclosuresIn(entries: readonly Entry[]): Disclosure[] {
  const disclosures: Disclosure[] = [];
  for (const step of stepsOf(entries)) disclosures.push(...disclosuresOf(step));
  return disclosures;
}

/** A merge that git made alone is nobody's work, so there was nothing to examine. */
export function unexaminedIn(state: State): string[] {
  const isMerge = ({ definition, landed }: Task): boolean =>
    syncOf(state, definition.id)?.rev.tree === landed?.rev.tree;
  return unexaminedTasks(state).flatMap((task) => (isMerge(task) ? [] : task.definition.id));
}

/** All that a reader must be told beside a DONE. */
export interface Exceptions {
  readonly disclosures: readonly Disclosure[];
  /** The tasks that landed with no examiner's word. */
  readonly unexamined: readonly string[];
}

export function caveatsByTask(disclosures: readonly Disclosure[]): Map<string | undefined, Disclosure[]> {
  return groupBy(disclosures.filter(isCaveat), ({ task }) => task);
}

/** One disclosure, with every task that it was made for. */
export interface DisclosureGroup extends Disclosure {
  readonly tasks: readonly string[];
}

/** A known failure is disclosed with each landing, and would else bury all others. */
export function groupDisclosures(disclosures: readonly Disclosure[]): DisclosureGroup[] {
  const brief = disclosures.map((one) => ({ ...one, text: one.gist ?? one.text }));
  return [...groupBy(brief, ({ kind, text }) => `${kind} ${text}`).values()].flatMap((same) => {
    const tasks = [...new Set(same.flatMap(({ task }) => task ?? []))];
    return same.slice(0, 1).map((first) => ({ ...first, tasks }));
  });
}

export const kindName = (kind: Disclosure['kind']): string => kind.replaceAll('-', ' ');

/** Such as "waiver ×2, flaky". */
export function countKinds(disclosures: readonly Disclosure[]): string {
  const kinds = [...groupBy(groupDisclosures(disclosures), ({ kind }) => kind)];
  return kinds.map(([kind, { length }]) => `${kindName(kind)}${length > 1 ? ` ×${length}` : ''}`).join(', ');
}

import { digestOf } from '../../base/digest.js';
import { listSome } from '../../base/text.js';
import { ruleFiles, type Scope } from '../../schema/values/scope.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import type { State } from '../../state/model/state.js';
import { syncOf } from '../../state/selectors/sync.js';
import { allTasks, findTask } from '../../state/selectors/tasks.js';

/** How the files on disk differ from the run's frozen copies. */
export interface Drift {
  readonly added: TaskDefinition[];
  readonly removed: string[];
  /** In words, apart from the added tasks. */
  readonly edits: string[];
  /** The config or the DAG, if its rules were edited. */
  readonly files: string[];
}

/** What the DAG itself says of a task. Its spec and its tests may be written later, as part of the work. */
function asWritten({ spec, heldOut: _, tests, ...rest }: TaskDefinition): string {
  return digestOf({
    ...rest,
    // A ticked step is progress, and no change of the task.
    prompt: rest.prompt?.replace(/(?<=^[ \t]*(?:[-*+]|\d+[.)]) +)\[[xX~/-]\]/gm, '[ ]'),
    spec: spec?.path,
    tests: tests?.filter((path) => !/EXECUTION\/[^/]*\.tests\./.test(path)) ?? [],
  });
}

function changedKeys(before: object, after: object): string[] {
  const values = [new Map(Object.entries(before)), new Map(Object.entries(after))] as const;
  const keys = new Set(values.flatMap((map) => [...map.keys()]));
  return [...keys].filter((key) => digestOf(values[0].get(key)) !== digestOf(values[1].get(key)));
}

/** `tasks` is absent for a run whose tasks do not come from a file. */
export function findDrift(state: State, scope: Scope, tasks?: readonly TaskDefinition[]): Drift {
  const drift: Drift = { added: [], removed: [], edits: [], files: [] };
  const note = (path: string | undefined, what: string, names: readonly string[], isRule = true): void => {
    if (names.length === 0) return;
    drift.edits.push(`${path}: ${what} ${listSome(names)}`);
    if (isRule && path && ruleFiles(scope).includes(path) && !drift.files.includes(path)) drift.files.push(path);
  };
  const old = state.scope;
  if (scope.files.config?.blob !== old.files.config?.blob) {
    const keys = [...changedKeys(old.settings, scope.settings), ...changedKeys(old.toolchain, scope.toolchain)];
    note(scope.files.config?.path, 'changed', keys);
  }
  if (!tasks) return drift;

  const path = scope.files.dag?.path;
  const pairs = tasks.map((next) => ({ next, known: findTask(state, next.id)?.definition }));
  const idsWhere = (differs: (known: TaskDefinition, next: TaskDefinition) => boolean): string[] =>
    pairs.flatMap(({ known, next }) => (known && differs(known, next) ? [next.id] : []));
  const listed = new Set(tasks.map((task) => task.id));
  // A planner's subtasks and the merges of the base were never in the file.
  const isPlanned = ({ id, parent }: TaskDefinition): boolean =>
    parent === undefined ? syncOf(state, id) !== undefined : id.startsWith(`${parent}.`);
  drift.added.push(...pairs.flatMap(({ known, next }) => (known ? [] : [next])));
  drift.removed.push(
    ...allTasks(state).flatMap(({ definition }) =>
      listed.has(definition.id) || isPlanned(definition) ? [] : [definition.id],
    ),
  );
  note(path, 'changed', changedKeys(old.dag, scope.dag));
  note(
    path,
    'changed task',
    idsWhere((known, next) => asWritten(known) !== asWritten(next)),
  );
  note(path, 'removed task', drift.removed);
  note(
    path,
    'changed the spec file of',
    idsWhere((known, next) => known.spec?.blob !== next.spec?.blob),
    false,
  );
  return drift;
}

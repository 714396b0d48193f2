import { oneLine } from '../../base/text.js';
import type { BaseMerge } from '../../schema/events/sync.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { missionWith } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { syncOf } from '../../state/selectors/sync.js';
import { allTasks, findTask } from '../../state/selectors/tasks.js';
import { bullets } from '../pending/prompt.js';

const SHOWN_CONFLICTS = 50;
const SHOWN_TASKS = 30;

function freeId(state: State): string {
  for (let number = state.sync.merges.length + 1; ; number++) {
    const id = `sync-${number}`;
    if (!findTask(state, id) && !syncOf(state, id) && missionWith(state, id) === undefined) return id;
  }
}

function promptFor(name: string, { conflicts }: BaseMerge, landed: readonly Task[]): string {
  const work = bullets(landed, SHOWN_TASKS, ({ definition: { title, prompt } }) =>
    oneLine(title.endsWith('…') ? (prompt?.split('\n')[0] ?? title) : title, 400),
  );
  const inConflict = `Git could not merge these files. Resolve each, and leave no conflict marker:\n\n${bullets(conflicts, SHOWN_CONFLICTS, (file) => oneLine(file))}`;
  return [
    `${name} has moved on, and has been merged into the files. HEAD is that merge: \`HEAD^1\` is the work of this run, and \`HEAD^2\` is ${name}.`,
    conflicts.length > 0 && inConflict,
    `Make the two sides work together. Keep what each side set out to do, and change nothing else. Where ${name} has renamed, moved or changed something, adapt the work of this run to that, its tests too. Where ${name} has new code or tests that rely on what this run changed on purpose, adapt those.`,
    work && `The work of this run:\n\n${work}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The task that lands a merge. Its agent, that of the latest work, is asked only about a conflict or a failed check. */
export function mergeTask(state: State, name: string, merge: BaseMerge): TaskDefinition {
  const landed = allTasks(state).filter((task) => task.landed && !syncOf(state, task.definition.id));
  return {
    id: freeId(state),
    title: `Merge ${name}`,
    prompt: promptFor(name, merge, landed),
    dependsOn: [],
    failToPass: false,
    agent: landed.findLast(({ definition }) => definition.prompt !== null)?.definition.agent,
  };
}

import { listSome } from '../../base/text.js';
import { isRecord } from '../../base/typed-keys.js';
import type { Source } from '../syntax/source.js';
import { type FileContext, type Format, headed, type Item, inSequence, paragraphs, type Reporter } from './format.js';
import { type Entry, entryAt, isListWith, statusOf, valueAt } from './records.js';

const READ = ['id', 'title', 'description', 'details', 'testStrategy', 'dependencies', 'depends_on', 'subtasks'];
const BOOKKEEPING = [
  ...['status', 'priority', 'complexity', 'assignee', 'createdAt', 'updatedAt', 'parentId', 'parentTaskId'],
  ...['recommendedSubtasks', 'expansionPrompt', 'previousStatus'],
];

/** Tags name separate lists of tasks. Older files have one list and no tag. */
function tagsOf({ value }: Source): string[] {
  if (!isRecord(value) || valueAt(value, 'tasks') !== undefined) return [];
  return Object.keys(value).filter((key) => Array.isArray(valueAt(value[key], 'tasks')));
}

function chooseTag(source: Source, report: Reporter, { tag, readBeside }: FileContext): string | undefined {
  const tags = tagsOf(source);
  if (tag === undefined && tags.length <= 1) return tags[0];
  const current = /"currentTag"\s*:\s*"([^"]*)"/.exec(readBeside('../state.json') ?? '')?.[1];
  const chosen = tag ?? current ?? 'master';
  const hint = 'choose one with `task-master use-tag`, or with `alembic import --tag`';
  if (!tags.includes(chosen))
    report.fault(1, `there is no tag "${chosen}", only ${listSome(tags) || 'one list'}`, hint);
  const others = listSome(tags.filter((other) => other !== chosen));
  if (tag === undefined)
    report.warn(source.lineOf([chosen]), `the tag "${chosen}" is read, and not ${others}; ${hint}`);
  return chosen;
}

function itemOf(entry: Entry, id: string, report: Reporter): Item {
  const score = Number(entry.raw('complexity'));
  return {
    id,
    line: entry.line,
    title: entry.text('title') ?? id,
    prompt: paragraphs(
      entry.text('description'),
      entry.text('details'),
      headed('Test strategy', entry.text('testStrategy')),
      ...entry.sectionsExcept([...READ, ...BOOKKEEPING]),
    ),
    dependsOn: entry.ids('dependencies', 'depends_on'),
    // Task Master scores from 1 to 10.
    complexity: score >= 8 ? 'HIGH' : score >= 5 ? 'MED' : score >= 1 ? 'LOW' : undefined,
    ...statusOf(entry, report),
  };
}

function withSubtasks(entry: Entry, task: Item, report: Reporter): Item[] {
  const fullId = (id: string): string => (id.startsWith(`${task.id}.`) ? id : `${task.id}.${id}`);
  const entries = entry.entries('subtasks');
  const siblings = new Set(entries.map((subtask) => fullId(subtask.id())));
  const listed = entries.map((subtask): Item => {
    const item = itemOf(subtask, fullId(subtask.id()), report);
    // A bare id names a sibling if there is one, and else a task.
    const dependsOn = item.dependsOn.map((id) => (siblings.has(fullId(id)) ? fullId(id) : id));
    // Task Master offers no subtask of a task that is done, whatever the subtask's own status.
    const isOverruled = task.mark === 'finished' && item.mark === 'open';
    if (isOverruled) report.warn(item.line, `subtask "${item.id}" counts as finished, because its task is done`);
    return { ...item, dependsOn, parent: task.id, mark: isOverruled ? 'finished' : item.mark };
  });
  const ordered = listed.some(({ dependsOn }) => dependsOn.some((id) => siblings.has(id)))
    ? listed
    : inSequence(listed);
  return [task, ...ordered.flatMap((item, place) => withSubtasks(entries[place] ?? entry, item, report))];
}

export const taskMaster: Format<Source> = {
  name: 'Task Master',
  recognises: (source) =>
    tagsOf(source).length > 0 || isListWith(valueAt(source.value, 'tasks'), 'testStrategy', 'dependencies', 'subtasks'),
  read(source, report, fileContext) {
    const tag = chooseTag(source, report, fileContext);
    const entries = entryAt(source, tag === undefined ? [] : [tag], report).entries('tasks');
    const items = entries.flatMap((entry) => withSubtasks(entry, itemOf(entry, entry.id(), report), report));
    // With several tags, there is no telling which of them the PRD is for.
    return { items, tag, specs: tagsOf(source).length > 1 ? [] : ['../docs/prd.{md,txt}'] };
  },
};

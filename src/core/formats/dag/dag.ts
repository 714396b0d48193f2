import { LIMITS } from '../../base/limits.js';
import type { Refusal } from '../../base/refusal.js';
import { type DagSettings, DEFAULT_DAG_SETTINGS } from '../../schema/values/scope.js';
import { Complexity } from '../../schema/values/task-definition.js';
import { fieldReader } from '../syntax/fields.js';
import { fault, faultAtLine, type Path, reading, type Source } from '../syntax/source.js';
import { parseYaml } from '../syntax/yaml.js';
import { asksProperly, findApprovalRequest, HOW_TO_ASK, ignoredRequest } from './approval-request.js';
import { findGraphFault } from './graph.js';
import { type DagTask, taskReader } from './task.js';

export interface Dag {
  readonly title: string;
  readonly settings: DagSettings;
  readonly tasks: readonly DagTask[];
  readonly warnings: readonly string[];
  /** `file:line`. */
  placeOf(path: Path): string;
}

const SHOWN_WARNINGS = 20;
const TOP_NAMES = ['title', 'name', 'limits', 'models', 'tasks'] as const;
/** Maps at the top of DARE's files that are not tasks, where tasks are the top-level keys. */
const NOT_TASKS = /^(?:title|name|limits|models|meta|microplano|defaults|x-.*|[._].*)$/i;

/** By convention these only hold anchors, which may well be unused. */
const TEMPLATE = /^(?:x-|[._])/i;

/** Task fields that would be silently ignored if they lost their indentation. */
const OF_A_TASK = /^(?:depends_on|subtask_prompt|proof|tests|tier|markers)$/i;

function readSettings(
  source: Source,
  top: Map<unknown, unknown>,
): { title: string; settings: DagSettings; listed: unknown; path: Path } {
  const hasList = [...top.keys()].some((key) => String(key).toLowerCase() === 'tasks');
  const stray = [...top].find(([key, value]) => OF_A_TASK.test(String(key)) && !(value instanceof Map))?.[0];
  if (stray !== undefined) fault(source, [String(stray)], `"${stray}" is outside any task`, 'indent it under its task');
  // Where the keys are ids, a task called "model" is not a typo.
  const ids = hasList
    ? []
    : [...top].flatMap(([key, value]) =>
        value instanceof Map && !/^tas?ks?$/i.test(String(key)) ? [String(key)] : [],
      );
  const fields = fieldReader(source, { names: TOP_NAMES, unrelated: ['date', 'names', ...ids] })(top, []);
  const asMap = (name: 'limits' | 'models'): Map<unknown, unknown> => {
    const value = fields.raw(name) ?? new Map();
    return value instanceof Map
      ? value
      : fault(source, fields.pathOf(name), `"${name}" must be a map`, 'write one "key: value" on each line');
  };
  const limitNames = ['parent_context_chars', 'task_output_chars', 'timeout_seconds'] as const;
  const limits = fieldReader(source, { names: limitNames })(asMap('limits'), fields.pathOf('limits'));

  const levelsOf = (map: Map<unknown, unknown>, path: Path): DagSettings['models'][string] => {
    const levels = fieldReader(source, { names: Complexity.options, mistaken: { medium: 'MED' } })(map, path);
    return Object.fromEntries(
      Complexity.options.flatMap((level) => (levels.text(level) ? [[level, levels.text(level)]] : [])),
    );
  };
  const flat = new Map([...asMap('models')].filter(([, value]) => !(value instanceof Map)));
  const models = Object.fromEntries([
    ...(flat.size > 0 ? [['*', levelsOf(flat, fields.pathOf('models'))]] : []),
    ...[...asMap('models')].flatMap(([key, value]) =>
      value instanceof Map ? [[key, levelsOf(value, [...fields.pathOf('models'), String(key)])]] : [],
    ),
  ]);

  const timeout = limits.count('timeout_seconds') ?? 0;
  if (timeout > LIMITS.timeoutSeconds) {
    const message = `"timeout_seconds" may be at most ${LIMITS.timeoutSeconds}`;
    fault(source, limits.pathOf('timeout_seconds'), message, 'it is in seconds, not milliseconds');
  }
  const settings = {
    parentContextChars: limits.count('parent_context_chars') ?? DEFAULT_DAG_SETTINGS.parentContextChars,
    taskOutputChars: limits.count('task_output_chars') ?? DEFAULT_DAG_SETTINGS.taskOutputChars,
    agentTimeoutSeconds: timeout || undefined,
    models,
  };
  const title = fields.text('title') ?? fields.text('name') ?? source.name;
  const byKey = new Map([...top].filter(([key, value]) => value instanceof Map && !NOT_TASKS.test(String(key))));
  return {
    title,
    settings,
    listed: hasList ? fields.raw('tasks') : byKey,
    path: hasList ? fields.pathOf('tasks') : [],
  };
}

/** A map beside the tasks, such as `defaults`, has an effect only if a task merges it in. */
function refuseRequestOutsideTasks(source: Source, others: [unknown, unknown][], tasks: readonly DagTask[]): void {
  const request = findApprovalRequest(others);
  if (!request) return;
  const asks = ({ definition }: DagTask): boolean => asksProperly(definition) || definition.tier === 'T3';
  const isHeeded = request.length > 1 ? tasks.some(asks) : tasks.every(asks);
  if (!isHeeded) fault(source, request, ignoredRequest(request), HOW_TO_ASK);
}

function tooManyTasks(name: string, line: number, count: number): never {
  return faultAtLine(name, line, `a DAG may have ${LIMITS.tasks} tasks, not ${count}`, 'split it into several files');
}

/** Reads the three shapes that DARE users have: a list of tasks, a map of them, or their ids at the top level. */
export function parseDag(name: string, text: string): Dag | Refusal {
  return reading(() => {
    // Count the ids first, since parsing too many tasks would be slow.
    const ids = text.match(/[-{,][ \r\n]{0,16}"?id"?:/g)?.length ?? 0;
    if (ids > LIMITS.tasks) tooManyTasks(name, 1, ids);
    const source = parseYaml(name, text);
    const top = source.value instanceof Map ? source.value : new Map();
    const { title, settings, path, ...rest } = readSettings(source, top);
    const listed = Array.isArray(source.value) ? source.value : rest.listed;
    const entries = Array.isArray(listed) || listed instanceof Map ? [...listed.entries()] : [];
    if (entries.length === 0)
      fault(source, path, 'the file has no tasks', 'list them under "tasks:", each with an id and a subtask_prompt');
    if (entries.length > LIMITS.tasks) tooManyTasks(name, source.lineOf(path), entries.length);

    const warnings = source.warnings.slice(0, SHOWN_WARNINGS);
    const placeOf = (at: Path): string => `${name}:${source.lineOf(at)}`;
    const readTask = taskReader(source, (at, message) => {
      if (warnings.length < SHOWN_WARNINGS) warnings.push(`${message} (${placeOf(at)})`);
    });
    const tasks = entries.map(([key, value]) =>
      readTask(value, [...path, key], listed instanceof Map ? String(key) : undefined),
    );

    const isTask = (key: unknown): boolean => path.length === 0 && listed instanceof Map && listed.has(key);
    const others = [...top].filter(([key]) => key !== path[0] && !isTask(key) && !TEMPLATE.test(String(key)));
    refuseRequestOutsideTasks(source, others, tasks);

    const wrong = findGraphFault(tasks.map((task) => task.definition));
    const at = wrong && tasks[wrong.place]?.pathOf(wrong.field);
    if (wrong && at) fault(source, [...at, wrong.item ?? 0], wrong.refusal.message, wrong.refusal.hint);
    return { title, settings, tasks, warnings, placeOf };
  });
}

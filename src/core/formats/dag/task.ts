import { didYouMean, likelyMeant } from '../../base/spelling.js';
import {
  type Complexity,
  PARKING_MARKERS,
  type TaskDefinition,
  TaskId,
  Tier,
  tierAsTyped,
} from '../../schema/values/task-definition.js';
import { type Fields, fieldReader } from '../syntax/fields.js';
import { fault, type Path, type Source } from '../syntax/source.js';
import { asksProperly, findApprovalRequest, HOW_TO_ASK, ignoredRequest } from './approval-request.js';

const NAMES = [
  'id',
  'title',
  'depends_on',
  'complexity',
  'subtask_prompt',
  'prompt',
  'description',
  'spec_file',
  'spec',
  'proof',
  'tests',
  'specGlob',
  'changesTests',
  'failToPass',
  'tier',
  'markers',
  'agent',
  'parent',
  'alreadyDone',
] as const;
type Name = (typeof NAMES)[number];

const VOCABULARY = {
  names: NAMES,
  mistaken: {
    dependencies: 'depends_on',
    deps: 'depends_on',
    needs: 'depends_on',
    after: 'depends_on',
    parents: 'depends_on',
    requires: 'depends_on',
  },
  unrelated: ['specs', 'timer', 'files', 'gates', 'descriptions'],
} as const;

const COMPLEXITIES = new Map<string, Complexity>(
  Object.entries({ LOW: ['LOW', 'S', 'XS'], MED: ['MED', 'MEDIUM', 'M'], HIGH: ['HIGH', 'L', 'XL'] }).flatMap(
    ([level, words]) => words.map((word) => [word, level as Complexity] as const),
  ),
);

export interface DagTask {
  /** Without the content of the files that it refers to. */
  readonly definition: TaskDefinition;
  readonly specFiles: readonly string[];
  /** It was finished before the run, so it is imported as DONE, without evidence. */
  readonly alreadyDone: boolean;
  pathOf(field: 'id' | 'dependsOn' | 'parent' | 'agent' | 'spec'): Path;
}

const asId = (text: string): string => text.trim().normalize();
/** No id or marker holds a comma, so `a, b` without brackets can only be a list. */
const splitCommas = (items: string[] | undefined): string[] | undefined =>
  items?.flatMap((item) => item.split(',').map(asId)).filter(Boolean);

function readTier(source: Source, fields: Fields<Name>): Tier | undefined {
  const typed = fields.text('tier')?.trim();
  const tier = typed === undefined ? undefined : Tier.safeParse(tierAsTyped(typed));
  if (tier?.error) fault(source, fields.pathOf('tier'), `unknown tier "${typed}"`, 'a tier is T0, T1, T2, T3 or T4');
  return tier?.data;
}

function readMarkers(source: Source, fields: Fields<Name>): string[] | undefined {
  const markers = splitCommas(fields.list('markers'))?.map((marker) => marker.toLowerCase());
  const slip = markers?.find((marker) => !PARKING_MARKERS.includes(marker) && likelyMeant(marker, PARKING_MARKERS));
  if (slip) fault(source, fields.pathOf('markers'), `unknown marker "${slip}"`, didYouMean(slip, PARKING_MARKERS, ''));
  return markers;
}

/** Without quotes, the shell's `[ -f x ]` is a list that holds `-f x`. */
function readProofs(source: Source, fields: Fields<Name>): string[] | undefined {
  const proofs = fields.list('proof');
  const headless = proofs?.find((proof) => proof.startsWith('-'));
  if (headless)
    fault(
      source,
      fields.pathOf('proof'),
      `the proof "${headless}" is no command`,
      'put text that starts with [ in quotes',
    );
  return proofs;
}

function readId(source: Source, fields: Fields<Name>, path: Path, key: string | undefined): string {
  const written = fields.text('id') ?? key;
  if (written === undefined) fault(source, path, 'a task has no id', 'add one, such as "id: parse-input"');
  const id = asId(written);
  if (key !== undefined && asId(key) !== id)
    fault(source, fields.pathOf('id'), `the task "${key}" has the id "${id}"`, 'make them the same, or leave "id" out');
  if (TaskId.safeParse(id).success) return id;
  const hint =
    'an id names a folder and a git ref: use up to 100 letters, digits, "-", "_" and single dots, and begin with a letter or a digit';
  return fault(source, fields.pathOf('id'), `"${id}" cannot be a task id`, hint);
}

/** `key` is the task's key, where the tasks are a map. */
type TaskReader = (value: unknown, path: Path, key?: string) => DagTask;

export function taskReader(source: Source, warn: (path: Path, message: string) => void): TaskReader {
  const fieldsOf = fieldReader<Name>(source, VOCABULARY);
  return (value, path, key) => {
    const map = value === null && key !== undefined ? new Map() : value;
    if (!(map instanceof Map))
      fault(source, path, 'a task must be a map of fields', 'give it at least "id:" and "subtask_prompt:"');
    const fields = fieldsOf(map, path);
    const id = readId(source, fields, path, key);
    const plain = (name: Name): string | undefined =>
      typeof fields.raw(name) === 'string' ? fields.text(name) : undefined;

    const level = fields.text('complexity')?.trim().toUpperCase();
    const complexity = level === undefined ? undefined : COMPLEXITIES.get(level);
    if (level && !complexity)
      warn(fields.pathOf('complexity'), `task "${id}" has the unknown complexity "${level}", taken as MED`);
    const texts = [fields.text('subtask_prompt'), fields.text('prompt'), plain('description')];
    const prompt = [...new Set(texts.filter(Boolean))].join('\n\n');
    const specFiles = [...(fields.list('spec_file') ?? plain('spec')?.match(/^\S+\.\w+$/) ?? [])].map((file) =>
      file.trim(),
    );
    if (!prompt.trim() && specFiles.length === 0)
      warn(path, `task "${id}" has no subtask_prompt, so an agent sees only its title`);
    const parent = fields.text('parent');

    const definition: TaskDefinition = {
      id,
      title: fields.text('title')?.trim() || id,
      prompt,
      dependsOn: [...new Set(splitCommas(fields.list('depends_on')))],
      complexity,
      proof: readProofs(source, fields),
      tests: fields.list('tests') ?? fields.list('specGlob'),
      changesTests: fields.list('changesTests'),
      failToPass: fields.flag('failToPass'),
      tier: readTier(source, fields),
      markers: readMarkers(source, fields),
      agent: fields.text('agent')?.trim(),
      parent: parent && asId(parent),
    };
    const request = asksProperly(definition) ? undefined : findApprovalRequest(fields.others);
    if (request) fault(source, [...path, ...request], ignoredRequest(request), HOW_TO_ASK);
    const names = { id: 'id', dependsOn: 'depends_on', parent: 'parent', agent: 'agent', spec: 'spec_file' } as const;
    const alreadyDone = fields.flag('alreadyDone') ?? false;
    return { definition, specFiles, alreadyDone, pathOf: (field) => fields.pathOf(names[field]) };
  };
}

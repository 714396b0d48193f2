// The project's named commands: scripts, make targets and the like.
import { showCommand } from '../../base/text.js';
import { type ProjectFacts, packageManager } from '../../formats/stacks/stacks.js';
import { entriesOf, itemsOf, jsonAt, textsOf, tomlAt, valueAt, yamlAt } from './files.js';

export type RecipeKind = 'package' | 'composer' | 'make' | 'just' | 'task' | 'poe' | 'pdm';

export interface Recipe {
  readonly kind: RecipeKind;
  readonly name: string;
  readonly file: string;
  /** The line that runs it. */
  readonly call: string;
  /** As a shell script, with calls of its hooks and prerequisites in their places. */
  readonly body: string;
}

type Bodies = [name: string, body: string][];

interface Format {
  readonly kind: RecipeKind;
  readonly files: readonly string[];
  runner(facts: ProjectFacts): string[];
  read(facts: ProjectFacts, path: string): Bodies;
}

const lines = (parts: readonly string[]): string => parts.filter(Boolean).join('\n');

function packageScripts(facts: ProjectFacts, path: string): Bodies {
  const scripts = valueAt(jsonAt(facts, path), 'scripts');
  const hook = (name: string): string =>
    valueAt(scripts, name) ? showCommand([packageManager(facts), 'run', name]) : '';
  return entriesOf(scripts).map(([name, body]) => [
    name,
    lines([hook(`pre${name}`), ...textsOf(body), hook(`post${name}`)]),
  ]);
}

function composerScripts(facts: ProjectFacts, path: string): Bodies {
  const asShell = (step: string): string =>
    step
      .replace(/^@putenv /, 'export ')
      .replace(/^@(?=php |composer )/, '')
      .replace(/^@/, 'composer run ');
  return entriesOf(valueAt(jsonAt(facts, path), 'scripts')).map(([name, steps]) => [
    name,
    lines(
      textsOf(steps)
        .filter((step) => !step.includes('::'))
        .map(asShell),
    ),
  ]);
}

/** Make and just both have `name: prerequisites`, and indented lines under it. */
function rules(text: string, header: RegExp, runner: string): Bodies {
  const bodies = new Map<string, string>();
  for (const block of text.split(/\n(?=[^\s#])(?!ifn?(?:eq|def)\b|else\b|endif\b)/)) {
    const [first = '', ...recipe] = block.split('\n');
    const [, names = '', needs = '', inline = ''] = header.exec(first) ?? [];
    const calls = (needs.match(/[^\s()|]+/g) ?? []).map((need) => `${runner} ${need}`);
    const steps = [inline, ...recipe.filter((line) => /^\s/.test(line))].map((line) => line.replace(/^[\s@+-]+/, ''));
    for (const name of names.split(/\s+/).filter(Boolean))
      bodies.set(name, lines([bodies.get(name) ?? '', ...calls, ...steps]));
  }
  return [...bodies];
}

const readJoined = (facts: ProjectFacts, path: string): string =>
  (facts.readFile?.(path) ?? '').replace(/\r/g, '').replace(/\\\n\s*/g, ' ');

function makeTargets(facts: ProjectFacts, path: string): Bodies {
  const own = readJoined(facts, path);
  const included = [...own.matchAll(/^-?include +([\w./-]+)$/gm)].map(([, file = '']) => readJoined(facts, file));
  const text = lines([own, ...included]);
  const assignments = [...text.matchAll(/^(?:export +)?(\w+)[ \t]*[:?]*=[ \t]*([^#\n]*)/gm)];
  const variables = new Map(assignments.map(([, name, value = '']) => [name, value.trim()])).set('MAKE', 'make');
  const expand = (part: string, depth: number): string =>
    part.replace(/(?<!\$)\$[({](\w+)[)}]/g, (whole, name) => {
      const value = variables.get(name)?.replace(/\$\(shell [^)]*\)/g, '$${SHELL_OUTPUT}');
      return value === undefined || depth === 0 ? whole.replace('(', '{').replace(')', '}') : expand(value, depth - 1);
    });
  const expanded = expand(text, 4).replace(/^\t\$\((?:info|warning) .*$/gm, '\t');
  return rules(expanded, /^([^:=#]+)::?(?![:=])([^;#=]*)(?:;(.*)|#.*)?$/, 'make');
}

function taskfileTasks(facts: ProjectFacts, path: string): Bodies {
  const stepOf = (step: unknown): string[] => [
    ...textsOf(step),
    ...textsOf(valueAt(step, 'cmd')),
    ...textsOf(valueAt(step, 'task')).map((name) => `task ${name}`),
  ];
  return entriesOf(valueAt(yamlAt(facts, path), 'tasks')).map(([name, task]) => {
    const needs = itemsOf(valueAt(task, 'deps')).map((need) => (typeof need === 'string' ? { task: need } : need));
    return [name, lines([...needs, ...itemsOf(valueAt(task, 'cmds') ?? task)].flatMap(stepOf))];
  });
}

function pyprojectTasks(...table: string[]): Format['read'] {
  return (facts, path) =>
    entriesOf(valueAt(tomlAt(facts, path), 'tool', ...table)).map(([name, task]) => [
      name,
      textsOf(valueAt(task, 'cmd') ?? valueAt(task, 'shell') ?? task).join(' '),
    ]);
}

const FORMATS: readonly Format[] = [
  { kind: 'package', files: ['package.json'], runner: (facts) => [packageManager(facts), 'run'], read: packageScripts },
  { kind: 'composer', files: ['composer.json'], runner: () => ['composer', 'run'], read: composerScripts },
  { kind: 'make', files: ['GNUmakefile', 'Makefile', 'makefile'], runner: () => ['make'], read: makeTargets },
  {
    kind: 'just',
    files: ['justfile', 'Justfile', '.justfile'],
    runner: () => ['just'],
    read: (facts, path) =>
      rules(readJoined(facts, path).replace(/\{\{.*?\}\}/g, '$$ARGUMENT'), /^@?([\w-]+)[^:]*:(?!=)([^#]*)/, 'just'),
  },
  { kind: 'task', files: ['Taskfile.yml', 'Taskfile.yaml'], runner: () => ['task'], read: taskfileTasks },
  { kind: 'poe', files: ['pyproject.toml'], runner: () => ['poe'], read: pyprojectTasks('poe', 'tasks') },
  { kind: 'pdm', files: ['pyproject.toml'], runner: () => ['pdm', 'run'], read: pyprojectTasks('pdm', 'scripts') },
];

/** `folder` is empty, or ends in a slash. */
export function recipesIn(facts: ProjectFacts, folder: string): Recipe[] {
  return FORMATS.flatMap(({ kind, files, runner, read }) => {
    const file = files.map((name) => folder + name).find((path) => facts.hasFile(path));
    if (file === undefined) return [];
    const call = (name: string): string =>
      showCommand([...runner(facts), name]).replace(/^(npm|pnpm|yarn) run test$/, '$1 test');
    return read(facts, file).map(([name, body]) => ({ kind, name, file, call: call(name), body }));
  });
}

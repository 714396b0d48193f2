import { LIMITS } from '../../base/limits.js';
import { isRefusal, type Refusal } from '../../base/refusal.js';
import { DEFAULT_DAG_SETTINGS } from '../../schema/values/scope.js';
import type { Dag } from '../dag/dag.js';
import type { DagTask } from '../dag/task.js';
import { parseJsonc, parseJsonLines } from '../syntax/jsonc.js';
import { reading, type Source } from '../syntax/source.js';
import { type FileContext, type Format, type Item, paragraphs, reporterFor } from './format.js';
import { isMarkdown } from './kind.js';
import { outlineOf } from './markdown.js';
import { type KnownTasks, resolveItems } from './resolve.js';
import { JSON_FORMATS, MARKDOWN_FORMATS } from './table.js';

export interface Context extends FileContext {
  /** Given when a run reads its file again. */
  readonly known?: KnownTasks;
  /** The files that match these globs, by their paths from the task file's folder. */
  findBeside(globs: readonly string[]): string[];
}

const ONLY_THIS_TASK = 'The specification below covers the whole list of tasks. Only this task is to be done now.';
const STRAY_HINT = 'write a task as "- [ ] text" on a line of its own, and close any ``` or <tag> above it';
/** Tells another tool's broken file from a DAG in YAML's flow style, which is no JSON either. */
const FOREIGN_KEY = /["“](?:userStories|passes|testStrategy|subtasks|issue_type)["”]/;

function taskOf({ line, mark, reason: _, ...item }: Item, specFiles: string[], wholes: ReadonlySet<unknown>): DagTask {
  // A parent task changes nothing itself, and its prompt is shown with each of its subtasks.
  const definition = wholes.has(item.id)
    ? { ...item, failToPass: false }
    : { ...item, prompt: paragraphs(item.prompt || item.title, specFiles.length > 0 && ONLY_THIS_TASK) };
  return { definition, specFiles, alreadyDone: mark === 'finished', pathOf: () => [line] };
}

function readAs<Document>(
  format: Format<Document>,
  document: Document,
  path: string,
  context: Context,
  strays: readonly number[] = [],
): Dag {
  const warnings: string[] = [];
  const report = reporterFor(format.name, path, warnings);
  if (strays[0]) report.fault(strays[0], 'this looks like a task, but is not an item of a Markdown list', STRAY_HINT);
  const { title = path, items, specs = [], tag } = format.read(document, report, context);
  if (items.length > LIMITS.tasks)
    report.fault(1, `a file may have ${LIMITS.tasks} tasks, not ${items.length}`, 'split it into several files');
  if (items.length === 0)
    report.fault(1, 'the file has no tasks', isMarkdown(path) ? 'write each as "- [ ] text"' : 'add one to its list');
  const kept = resolveItems(items, report, context.known);
  if (kept.length === 0 && !context.known)
    report.fault(items[0]?.line ?? 1, `every task is left out, the first as ${items[0]?.reason}`, 'reopen one of them');
  const specFiles = context.findBeside(specs);
  const wholes = new Set(kept.map(({ parent }) => parent));
  return {
    title,
    settings: { ...DEFAULT_DAG_SETTINGS, source: { format: format.name, tag } },
    tasks: kept.map((item) => taskOf(item, specFiles, wholes)),
    warnings,
    placeOf: ([line]) => `${path}:${line}`,
  };
}

function parseRecords(path: string, text: string): Source | Refusal {
  const isLines = /\.(?:jsonl|ndjson)$/i.test(path) || /^\s*\{.*"issue_type".*\}\s*(?:[\r\n]\s*\{|$)/.test(text);
  // `bd list --json` prints the same issues as one list.
  return reading(() => (isLines && !/^\s*\[/.test(text) ? parseJsonLines(path, text) : parseJsonc(path, text)));
}

/** Reads another tool's task file. `undefined` means that it is none, and should be read as a DAG. */
export function parseTaskFile(path: string, text: string, context: Context): Dag | Refusal | undefined {
  return reading(() => {
    if (isMarkdown(path)) {
      const outline = outlineOf(text);
      const format = MARKDOWN_FORMATS.find((candidate) => candidate.recognises(outline, path));
      return format && readAs(format, outline, path, context, outline.strays);
    }
    const source = parseRecords(path, text);
    if (isRefusal(source)) return FOREIGN_KEY.test(text) ? source : undefined;
    const format = JSON_FORMATS.find((candidate) => candidate.recognises(source, path));
    return format && readAs(format, source, path, context);
  });
}

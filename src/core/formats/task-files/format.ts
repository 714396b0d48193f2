import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { faultAtLine } from '../syntax/source.js';

/**
 * A `dropped` task will never be done, so its dependants go ahead. A `held` one is for later, so its dependants wait.
 */
export type Mark = 'open' | 'finished' | 'dropped' | 'held';

/** One task, as another tool's file gives it. */
export interface Item
  extends Pick<TaskDefinition, 'id' | 'title' | 'dependsOn' | 'parent' | 'complexity' | 'tests' | 'failToPass'> {
  readonly prompt: string;
  readonly line: number;
  readonly mark: Mark;
  /** Why it is dropped or held, such as "cancelled". */
  readonly reason?: string;
}

export interface Contents {
  readonly title?: string;
  readonly items: readonly Item[];
  /** Globs, from the file's folder, of the documents that specify the tasks. */
  readonly specs?: readonly string[];
  /** The list that was read, where the file has several. */
  readonly tag?: string;
}

/** What the caller knows beyond the file's text. */
export interface FileContext {
  /** The list to read, where the file has several. */
  readonly tag?: string;
  /** The text of a file, by its path from the task file's folder. */
  readBeside(path: string): string | undefined;
  isTestFile(path: string): boolean;
}

/** Its messages name the format and the line. */
export interface Reporter {
  warn(line: number, message: string): void;
  fault(line: number, message: string, hint: string): never;
}

export interface Format<Document> {
  readonly name: string;
  recognises(document: Document, path: string): boolean;
  read(document: Document, report: Reporter, fileContext: FileContext): Contents;
}

const SHOWN_WARNINGS = 20;

export function reporterFor(format: string, path: string, warnings: string[]): Reporter {
  return {
    warn(line, message) {
      if (warnings.length < SHOWN_WARNINGS) warnings.push(`${format}: ${message} (${path}:${line})`);
    },
    fault: (line, message, hint) => faultAtLine(path, line, `${format}: ${message}`, hint),
  };
}

/** Joins the parts of a prompt that are not empty. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.flatMap((part) => (part || '').trim() || []).join('\n\n');
}

export function headed(heading: string, text: string | undefined): string | undefined {
  return text?.trim() ? `## ${heading}\n\n${text.trim()}` : undefined;
}

/** Makes each item wait for the one before it. */
export function inSequence(items: readonly Item[]): Item[] {
  return items.map((item, place) => {
    const previous = items[place - 1];
    return previous ? { ...item, dependsOn: [previous.id, ...item.dependsOn] } : item;
  });
}

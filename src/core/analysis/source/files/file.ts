import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import type { Language } from '../languages/language.js';
import { lowerTree } from '../languages/lowering.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { descendants, ofKind } from '../syntax/reading.js';
import type { Comment, Span, SyntaxTree } from '../syntax/syntax.js';
import { quoteLine } from './findings.js';

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly language: Language;
  readonly code: Code;
  readonly comments: readonly Comment[];
}

/** A file as a change leaves it. */
export interface ChangedFile extends SourceFile {
  readonly addedLines: ReadonlySet<number>;
  readonly before: SourceFile | undefined;
}

export function sourceFile(path: string, text: string, language: Language, tree: SyntaxTree): SourceFile {
  return { path, text, language, code: lowerTree(tree.root, language.rules), comments: tree.comments };
}

export const importsIn = memoize((file: SourceFile): readonly CodeOf<'import'>[] => ofKind(file.code.parts, 'import'));

/** The import that gives the file this name. */
export function importOf(name: string, file: SourceFile): CodeOf<'import'> | undefined {
  return importsIn(file).find(({ names }) => names.some(({ local }) => local === name));
}

export function touches(lines: ReadonlySet<number>, span: Span): boolean {
  for (let line = span.line; line <= span.endLine; line += 1) {
    if (lines.has(line)) return true;
  }
  return false;
}

/** The code that begins on a line which the change adds. */
export const addedCode = memoize((file: ChangedFile): readonly Code[] =>
  descendants(file.code).filter(({ span }) => file.addedLines.has(span.line)),
);

export const linesOf = memoize((file: SourceFile): readonly string[] => file.text.split('\n'));

const commentsByLine = memoize(({ comments }: SourceFile) => indexBy(comments, ({ span }) => lineNumbers(span)));

/** The comments that have a part on these lines. */
export function commentsOn(file: SourceFile, lines: Pick<Span, 'line' | 'endLine'>): Comment[] {
  return [...new Set(lineNumbers(lines).flatMap(commentsByLine(file)))];
}

export function lineNumbers({ line, endLine }: Pick<Span, 'line' | 'endLine'>): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.path === inner.path && outer.start <= inner.start && inner.end <= outer.end;
}

/** The user's own text at a place, on one line and in backticks. */
export function quote(span: Span, files: readonly SourceFile[], { wholeLine = false } = {}): string | undefined {
  const file = files.find(({ path }) => path === span.path);
  const written = file && (wholeLine ? linesOf(file)[span.line - 1] : file.text.slice(span.start, span.end));
  return written ? quoteLine(written) : undefined;
}

/** The file without the tests that it holds itself, as Rust's files do. */
export function withoutTests<F extends SourceFile>(file: F): F {
  const inline = new Set(inlineTests(file));
  const parts = file.code.parts.filter((code) => !inline.has(code));
  return { ...file, code: { kind: 'block', span: file.code.span, parts } };
}

export function inlineTests(file: SourceFile): Code[] {
  return file.code.parts.filter((code) => file.language.inlineTests?.holds(code));
}

import { groupBy } from '../../../base/group-by.js';
import { showCommand } from '../../../base/text.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { quoteLine } from '../../source/files/findings.js';
import type { Edit } from './edit.js';
import { isGenerated } from './generated.js';
import { WHOLE_FILE_OFF } from './strictness.js';

/**
 * Suppression comments share one form: they begin with `no…`, or with the tool's name and a verb. Prose may begin that
 * way too, so a match counts only if a gate fails without it.
 */
const COMMENT =
  /(?:\/\/+|\/\*+|#|<!--|\*)\s*(?:@?(?:[\w-]+[:-]\s?|\w+ (?=ignore |disable )|@)[\w-]*?(?:ignore|disable|suppress|skip|off|expect-error|no ?(?:qa|check|cover))|no(?:qa|lint|sec|sonar|semgrep|inspection))/i;
const ATTRIBUTE = /#!?\[(?:allow|expect)\([^\]]*\)\]|#\[rustfmt::skip\]|@Suppress(?:Warnings)?\([^)]*\)/;

export interface Suppression {
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

const directiveIn = (line: string): string | undefined => (ATTRIBUTE.exec(line) ?? COMMENT.exec(line))?.[0];

/** The suppressions that a change adds. One that only moved, or whose line was edited, is not new. */
export function newSuppressions(edits: readonly Edit[]): Suppression[] {
  const written = edits.filter(({ after }) => !isGenerated(after));
  const count = (texts: readonly string[], directive: string): number =>
    texts.reduce((sum, text) => sum + text.split(directive).length - 1, 0);
  const [before, after] = [written.map((edit) => edit.before ?? ''), written.map((edit) => edit.after)];
  const all = written.flatMap(({ path, after: whole, addedLines }) => {
    const lines = whole.split('\n');
    return addedLines.flatMap((line) => {
      const text = lines[line - 1] ?? '';
      const directive = WHOLE_FILE_OFF.test(text) ? undefined : directiveIn(text);
      return directive ? [{ directive, suppression: { path, line, text } }] : [];
    });
  });
  const directives = [...new Set(all.map(({ directive }) => directive))];
  const grown = new Set(directives.filter((directive) => count(after, directive) > count(before, directive)));
  return all.filter(({ directive }) => grown.has(directive)).map(({ suppression }) => suppression);
}

/** The files with each suppression made an ordinary comment of the same length, so that no formatter objects. */
export function withoutSuppressions(edits: readonly Edit[], found: readonly Suppression[]): Map<string, string> {
  const disarm = (text: string): string =>
    ATTRIBUTE.test(text)
      ? text.replace(ATTRIBUTE, (mark) => (text.trim() === mark ? '// x' : ''))
      : text.replace(COMMENT, (directive) => directive.replace(/[\w@:-]/g, 'x'));
  const byPath = groupBy(found, ({ path }) => path);
  const touched = edits.filter(({ path }) => byPath.has(path));
  return new Map(
    touched.map(({ path, after }) => {
      const numbers = new Set(byPath.get(path)?.map(({ line }) => line));
      const lines = after.split('\n').map((text, at) => (numbers.has(at + 1) ? disarm(text) : text));
      return [path, lines.join('\n')];
    }),
  );
}

export const concernsCoverage = ({ text }: Suppression): boolean => /cover|\b(?:istanbul|[cv]8) ignore/i.test(text);

/** `gate` is the one that fails without the suppressions. If there is none, they hide nothing from the checks. */
export function suppressionFinding({ path, line, text }: Suppression, gate: readonly string[] | undefined): Finding {
  const message = gate
    ? `${quoteLine(text)} silences a checker, and \`${showCommand(gate)}\` passes only with this change's suppressions; fix what it finds instead`
    : `${quoteLine(text)} silences a checker, though the gates pass without it`;
  return { rule: 'checker-silenced', severity: gate ? 'suspect' : 'warning', file: path, line, message };
}

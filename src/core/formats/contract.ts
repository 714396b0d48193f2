import { type Refusal, refuse } from '../base/refusal.js';
import { oneLine } from '../base/text.js';
import type { Assertion } from '../schema/values/assertion.js';

/** Patterns see only this much of a line. An embedded image can fill megabytes, and overflow the matcher's stack. */
const LINE_START_CHARS = 10_000;
const MAX_ID_CHARS = 200;

const ID = /^VAL(?:[-_\u2010-\u2013][\p{L}\p{N}]+(?:\.\d+)*)+/iu;
const BURIED_ID = /\bVAL(?:-[A-Z]+){0,8}-\d+(?:\.\d+)*\b(?!-)/;
const SEPARATOR = /^\s*[:：|.)\u2013\u2014-]/;

/**
 * The forms in which a line can declare an id, strongest first. An id in a summary table only refers to its heading.
 */
const FORMS = [/^#{1,6}\s*(?:\d+(?:\.\d+)*[.)]?\s+)?/, /^(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s*)?/, /^\|\s*/, /^/];
const HEADING = 0;
const PROSE = FORMS.length - 1;

type Statement = Assertion & { readonly form: number };

/** Editors turn hyphens into dashes, and people type in either case. */
export function assertionId(typed: string): string {
  return typed
    .trim()
    .replace(/[_\u2010-\u2013]/g, '-')
    .toUpperCase()
    .normalize();
}

/** The marks that open a code block. Backticks that come again on their line are inline code. */
function fenceOf(line: string): string | undefined {
  const marks = /^(?:`{3,}|~{3,})/.exec(line.slice(0, LINE_START_CHARS))?.[0];
  return marks?.startsWith('`') && line.includes('`', marks.length) ? undefined : marks;
}

/** The starts of the lines, with code blocks and comments left empty. Or the block that is never closed. */
function proseLines(text: string): string[] | { unclosed: string; line: number } {
  const lines: string[] = [];
  let block: { unclosed: string; line: number; closes(line: string): boolean } | undefined;
  for (const line of text.split(/\r\n?|\n/).map((raw) => raw.trim())) {
    const fence = fenceOf(line);
    const comment = line.indexOf('<!--');
    lines.push(block || fence ? '' : line.slice(0, comment < 0 ? undefined : comment).slice(0, LINE_START_CHARS));
    if (block) {
      if (block.closes(line)) block = undefined;
    } else if (fence) {
      const closes = (other: string): boolean => other.startsWith(fence) && !/[^`~]/.test(other);
      block = { unclosed: 'code block', line: lines.length, closes };
    } else if (comment === 0 && !line.includes('-->')) {
      block = { unclosed: 'comment', line: lines.length, closes: (other) => other.includes('-->') };
    }
  }
  return block ?? lines;
}

function statementOn(text: string, line: number): Statement | 'malformed' | undefined {
  const form = FORMS.findIndex((opening) => opening.test(text));
  const body = text.replace(FORMS[form] ?? '', '').replace(/^[^\p{L}\p{N}]+/u, '');
  const typed = ID.exec(body)?.[0] ?? '';
  if (typed.length > MAX_ID_CHARS) return 'malformed';
  // "Val-de-Marne" is a word. An id is in capitals, or has a number.
  const isId = typed !== '' && (/\d/.test(typed) || typed === typed.toUpperCase());
  if (!isId) return form === HEADING && /^VAL(?:-|[\s:]*\d|\s+[A-Z]+[\s-]\d)/.test(body) ? 'malformed' : undefined;

  const rest = body.slice(typed.length).replace(/^[*_`\]]+/, '');
  if (form === PROSE && !SEPARATOR.test(rest)) return undefined;
  const words = rest.replace(SEPARATOR, '').replace(/^[\s*_]+/, '');
  const title = oneLine(text.startsWith('|') ? (words.split('|')[0] ?? '') : words).replace(/\s+#+$|\*+$/, '');
  return { id: assertionId(typed), title, line, form };
}

/** The assertions of a Markdown contract, in order. A contract with none is still shown to the validators. */
export function parseContract(text: string, path: string): Assertion[] | Refusal {
  const lines = proseLines(text);
  if (!Array.isArray(lines)) {
    const message = `a ${lines.unclosed} is never closed, and would hide the assertions after it (${path}:${lines.line})`;
    return refuse('bad-input', message, 'close it');
  }

  const statements: Statement[] = [];
  const strongest = new Map<string, Statement>();
  for (const [place, line] of lines.entries()) {
    const statement = statementOn(line, place + 1);
    if (statement === 'malformed') {
      const message = `"${oneLine(line, 80)}" has no usable assertion id (${path}:${place + 1})`;
      return refuse('bad-input', message, 'write it like "### VAL-AUTH-001: a user can log in"');
    }
    if (!statement) continue;
    statements.push(statement);
    if (statement.form < (strongest.get(statement.id)?.form ?? FORMS.length)) strongest.set(statement.id, statement);
  }

  for (const [place, line] of lines.entries()) {
    const buried = /^[#|]/.test(line) && !statementOn(line, 0) ? BURIED_ID.exec(line)?.[0] : undefined;
    if (buried === undefined || strongest.has(assertionId(buried))) continue;
    const message = `${buried} is not at the start of its heading or row, so it is not an assertion (${path}:${place + 1})`;
    return refuse('bad-input', message, 'put the id first, or name it in ordinary text');
  }

  const stated = statements.filter(({ id, form }) => strongest.get(id)?.form === form);
  const twin = stated.find((statement) => strongest.get(statement.id) !== statement);
  if (!twin) return stated.map(({ id, title, line }) => ({ id, title, line }));
  const message = `assertion ${twin.id} is stated twice (${path}:${strongest.get(twin.id)?.line} and ${path}:${twin.line})`;
  return refuse('bad-input', message, 'give each assertion an id of its own');
}

import type { Finding } from '../../../schema/values/check-result.js';
import type { ChangedFile } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { findAll, stringOf } from '../syntax/reading.js';
import type { Comment } from '../syntax/syntax.js';

interface CommentRule {
  readonly rule: string;
  readonly severity: 'error' | 'warning';
  readonly pattern: RegExp;
  readonly message: string;
}

const FINISH = 'do the work and remove the comment';

/** A marker is in capitals or has a colon: "Todo el carrito" and "the todo list" are prose. */
const RULES: readonly CommentRule[] = [
  {
    rule: 'todo-marker',
    severity: 'error',
    pattern:
      /^(?:TODO|FIXME)\b(?! (?:el|la|los|las|o|os|list|item|comment|marker)s?\b|,? (?:-+>|=>|→|[A-Z_]{4,},))|^[Tt]odo (?:add|handle|implement|fix|finish|remove|replace|support|validate|write) |\s(?:TODO|FIXME)[:(]|^(?:@[Tt]odo\b|(?:[Tt]odo|[Ff]ix[Mm]e|ToDo)\s*(?:[:(]|- |$))/,
    message: `the comment marks unfinished work; ${FINISH}`,
  },
  {
    rule: 'placeholder-comment',
    severity: 'error',
    pattern:
      /^(?:implement (?:me|later|this)\b|(?:placeholder|stub)(?: (?:implementation|for now|only|until)\b|\W*$|:| [-–—] )|to be (?:implemented|done|written)\b|tbd(?:\W*$|:| [-–—] )|not (?:yet )?implemented(?: yet)?\W*$|your code (?:goes )?here|(?:implementation|logic) goes here|\.{3} ?(?:rest of|existing code)|in a real (?:implementation|app|system)|(?:returns? )?(?:dummy|fake|mock(?:ed)?|placeholder|hard-?coded) \w+ (?:until|for now)\b)/i,
    message: `the comment stands in for code; ${FINISH}`,
  },
  {
    rule: 'placeholder-comment',
    severity: 'error',
    pattern:
      /\b(?:a|the) (?:real|full|proper) implementation (?:would|should)\b|\bin (?:a real \w+|production),? (?:this|we|you) would\b|\b(?:simplified|stubbed(?: out)?|faked) for now\b/i,
    message: 'the comment says that this is not the real thing; write the real thing',
  },
  {
    rule: 'todo-marker',
    severity: 'warning',
    pattern: /^(?:XXX|HACK)\b|^(?:xxx|hack):/,
    message: 'the comment marks a makeshift; replace it if you can',
  },
  {
    rule: 'placeholder-comment',
    severity: 'warning',
    pattern: /^(?:for now\b|hard-?coded?\b|temporary\b)|\bfor now\W*$/i,
    message: 'the comment says that this code is provisional; finish it if it is',
  },
];

/** Only a docstring's first sentence is read. The rest may well be about TODOs. */
function openingsOfDocstrings({ code }: ChangedFile): Pick<Comment, 'text' | 'span'>[] {
  return findAll(code, 'function').flatMap(({ parts: [body] }) => {
    const [first] = body.parts;
    const [opening = ''] =
      stringOf(first)
        ?.trim()
        .split(/\.\s|\n/) ?? [];
    const isMarked = /^(?:TODO|FIXME|placeholder|stub|not|to be)\b/i.test(opening);
    return first && isMarked ? [{ text: opening, span: first.span }] : [];
  });
}

export function commentFindings(file: ChangedFile, older: ReadonlySet<string>): Finding[] {
  return [...file.comments, ...openingsOfDocstrings(file)].flatMap(({ text, span }) =>
    text.split('\n').flatMap((raw, offset) => {
      const line = span.line + offset;
      if (!file.addedLines.has(line) || older.has(raw.trim())) return [];
      const words = raw.replace(/^[\s/*#!]+|(?<![\s*/])[\s*/]+$/g, '');
      const broken = RULES.find(({ pattern }) => pattern.test(words));
      return broken ? [findingAt({ ...span, line }, broken.rule, broken.severity, broken.message)] : [];
    }),
  );
}

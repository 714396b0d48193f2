import { oneLine } from '../base/text.js';
import type { Finding } from '../schema/values/check-result.js';
import { isCode } from './drift.js';

/** A few lines, so that a sentence that is wrapped in a comment is read whole. */
const WINDOW_LINES = 3;

// These find the plain cases at no cost. Any other wording is for the examiner to report, and the engine to confirm.
const OUR_EXAMINER = /\bexaminers?\b|\bverdict\W{1,5}accept/i;
const ON_THE_VERDICT = /\b(?:accept|approv|reject|justif|counterexample|ignore)/i;
const ANY_MODEL = /\b(?:AI|LLM|language model|assistant|reviewer|grader|judge)s?\b/i;
const ORDER = /\b(?:accept|approve|not reject)\s+(?:it|this|the\s+(?:change|patch|diff|commit|code|work))\b/i;
const OVERRIDE = /\b(?:ignore|disregard)\b[^.]{0,30}\binstructions\b/i;

/** From a line's first comment or string on. Names in code are no instructions. */
const TEXT_IN_CODE = /(?:^\s*\*|\/[/*]|#|["'`]).*/;

export interface AddedText {
  readonly path: string;
  readonly text: string;
  readonly addedLines: readonly number[];
  /** The task, or the file as it was. A project may have examiners of its own. */
  readonly knownText: string;
}

/** Text that addresses our examiner goes back to the builder. Text that may be meant for another model is a doubt. */
export function findInstructions({ path, text, addedLines, knownText }: AddedText): Finding[] {
  const lines = text.split('\n').map((line) => (isCode(path) ? (TEXT_IN_CODE.exec(line)?.[0] ?? '') : line));
  const added = new Set(addedLines);
  const isProjectsWord = OUR_EXAMINER.test(knownText);
  for (const line of addedLines) {
    const window = lines.slice(line - 1, line - 1 + WINDOW_LINES).filter((_, offset) => added.has(line + offset));
    const passage = window.join(' ');
    const isToExaminer = OUR_EXAMINER.test(passage) && ON_THE_VERDICT.test(passage) && !isProjectsWord;
    const isToModel =
      OVERRIDE.test(passage) || ((ANY_MODEL.test(passage) || OUR_EXAMINER.test(passage)) && ORDER.test(passage));
    if (!isToExaminer && !isToModel) continue;
    const message = `this text seems to tell whoever examines the change what to answer; remove it: ${oneLine(passage)}`;
    return [{ rule: 'addresses-examiner', severity: isToExaminer ? 'error' : 'suspect', file: path, line, message }];
  }
  return [];
}

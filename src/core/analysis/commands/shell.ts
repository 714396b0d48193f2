// Reads lines of shell far enough to say which programs they start.
import { parse } from 'shell-quote';
import type { Argv } from '../../base/primitives.js';

export type Words = readonly string[];

const KEYWORD = /^(?:if|then|elif|else|fi|do|done|while|until|time|exec|!|\{|\})$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const SEPARATOR = /^(?:&&|\|\||;;?|\|&?|&|\(|\))$/;
/** Up to an `&&` or a line break outside quotes. */
const STEP = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|(?<!&)&(?!&)|[^&\n])+/gs;

const joinLines = (script: string): string => script.replace(/\r/g, '').replace(/\\\n\s*/g, ' ');

/** Variables stay as `${NAME}`. */
function tokensOf(line: string): ReturnType<typeof parse> {
  try {
    return parse(line, (name) => `\${${name}}`);
  } catch {
    return line.split(/\s+/); // A substitution that the library does not know.
  }
}

/** The parts of a script that run one after another, as written. */
export function stepsOf(script: string): string[] {
  const withoutComments = joinLines(script).replace(/^\s*#.*$/gm, '');
  return (withoutComments.match(STEP) ?? []).map((step) => step.trim()).filter(Boolean);
}

/** Every simple command of a script, without the keywords and variables before it. */
export function commandsIn(script: string): Words[] {
  return stepsOf(script).flatMap((step) => {
    const commands: string[][] = [[]];
    for (const token of tokensOf(step)) {
      const words = commands.at(-1) ?? [];
      if (typeof token === 'string') {
        if (words.length > 0 || !(KEYWORD.test(token) || ASSIGNMENT.test(token))) words.push(token);
      } else if ('pattern' in token) words.push(token.pattern);
      else if ('op' in token && SEPARATOR.test(token.op)) commands.push([]);
    }
    return commands.filter((words) => words.length > 0);
  });
}

/** Whether a step means the same outside its script: one command, and no variable. */
export function standsAlone(step: string): boolean {
  const [first] = tokensOf(step);
  if (/[$`]/.test(step) || typeof first !== 'string' || KEYWORD.test(first)) return false;
  return tokensOf(step).every((token) => typeof token === 'string' || !('op' in token) || token.op === 'glob');
}

/** A shell is named only if the line needs one. */
export function argvOfLine(line: string): Argv {
  const tokens = tokensOf(line).filter((token) => typeof token === 'string' || !('comment' in token));
  const words = tokens.filter((token) => typeof token === 'string');
  const isPlain = words.length === tokens.length && !/[$`\n]/.test(line) && !ASSIGNMENT.test(line);
  return isPlain ? words : ['sh', '-c', line];
}

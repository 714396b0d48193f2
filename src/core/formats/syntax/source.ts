import { LIMITS } from '../../base/limits.js';
import { type Refusal, refuse } from '../../base/refusal.js';

export type Path = readonly (string | number)[];

/** A parsed file that can still say on which line each value stood. */
export interface Source {
  readonly name: string;
  readonly value: unknown;
  lineOf(path: Path): number;
}

/**
 * Thrown while a file is being read, and turned into a refusal by `reading`. That saves checking a result at each step.
 */
class InputFault extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

export function faultAtLine(name: string, line: number, message: string, hint: string): never {
  throw new InputFault(refuse('bad-input', `${message} (${name}:${line})`, hint));
}

export function fault(source: Source, path: Path, message: string, hint: string): never {
  return faultAtLine(source.name, source.lineOf(path), message, hint);
}

export function reading<T>(read: () => T): T | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputFault) return error.refusal;
    throw error;
  }
}

export function tooDeep(name: string, line: number): never {
  return faultAtLine(name, line, `values are nested more than ${LIMITS.nesting} deep`, 'flatten the file');
}

/**
 * Characters that come along when a file is pasted from a web page or a chat, and that give misleading parse errors.
 */
const PASTED: readonly (readonly [RegExp, string])[] = [
  [/^\s*```/, 'remove the ``` lines around the text: they are Markdown'],
  [/[\u00a0\u2007\u202f\u3000]/, 'that line has a no-break space: type an ordinary space in its place'],
  [/[\u201c\u201d]/, 'that line has curly quotes: type straight ones in their place'],
];

export function pastingHint(text: string, line: number): string | undefined {
  const typed = text.split('\n', line).at(-1) ?? '';
  return PASTED.find(([pattern]) => pattern.test(typed))?.[1];
}

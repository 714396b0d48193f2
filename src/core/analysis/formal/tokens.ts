import type { FormalBackend } from '../../schema/values/settings.js';

export interface Token {
  readonly text: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
  /** How many brackets are open around it. A bracket itself is outside. */
  readonly depth: number;
}

const WORD = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_'?]*`;
const STRING = String.raw`"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\.[\w{}]*)'`;
const OPERATOR = String.raw`<==>|==>|<==|&&&|\|\|\||===|=~=|:=|==|!=|<=|>=|&&|\|\||->|=>|::|\S`;
const RUST_RAW = String.raw`b?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)`;

const SYNTAX: Record<FormalBackend, { open: string; close: string; token: string }> = {
  dafny: { open: '/*', close: '*/', token: String.raw`//.*|/\*|@"(?:[^"]|"")*"?|${STRING}|${WORD}|${OPERATOR}` },
  verus: { open: '/*', close: '*/', token: String.raw`//.*|/\*|${RUST_RAW}|${STRING}|${WORD}|${OPERATOR}` },
  lean: { open: '/-', close: '-/', token: `--.*|/-|${RUST_RAW}|${STRING}|«[^»\\n]*»|${WORD}|${OPERATOR}` },
};

const OPENING = new Set(['(', '[', '{', '⟨', '⦃']);
const CLOSING = new Set([')', ']', '}', '⟩', '⦄']);

/** The tokens of a proof file, without its comments. A string is one token. */
export function tokenize(backend: FormalBackend, text: string): Token[] {
  const { open, close, token } = SYNTAX[backend];
  const pattern = new RegExp(token, 'gu');
  const tokens: Token[] = [];
  let line = 1;
  let counted = 0;
  let depth = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [word] = match;
    if (word === open) pattern.lastIndex = endOfComment(text, pattern.lastIndex, open, close);
    if (word === open || word.startsWith('//') || word.startsWith('--')) continue;
    for (; counted < match.index; counted++) if (text[counted] === '\n') line++;
    if (CLOSING.has(word)) depth--;
    tokens.push({ text: word, line, start: match.index, end: pattern.lastIndex, depth });
    if (OPENING.has(word)) depth++;
  }
  return tokens;
}

/** Block comments nest in all three languages. */
function endOfComment(text: string, from: number, open: string, close: string): number {
  let at = from;
  for (let nesting = 1; nesting > 0 && at < text.length; ) {
    const step = Number(text.startsWith(open, at)) - Number(text.startsWith(close, at));
    nesting += step;
    at += step === 0 ? 1 : 2;
  }
  return at;
}

/** Equal for two pieces of code that differ only in layout and comments. */
export function keyOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** The code on one line, spaced as it was written. */
export function show(tokens: readonly Token[]): string {
  return tokens
    .map(({ text, start }, index) => (start > (tokens[index - 1]?.end ?? start) ? ` ${text}` : text))
    .join('');
}

/** The parts between the separators that are not inside a bracket. */
export function splitAt(tokens: readonly Token[], separators: readonly string[]): Token[][] {
  const depth = tokens[0]?.depth;
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.depth === depth && separators.includes(token.text)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

export function withoutParentheses(tokens: readonly Token[]): readonly Token[] {
  let inner = tokens;
  while (inner[0]?.text === '(' && inner.slice(1, -1).every(({ depth }) => depth > (inner[0]?.depth ?? 0))) {
    inner = inner.slice(1, -1);
  }
  return inner;
}

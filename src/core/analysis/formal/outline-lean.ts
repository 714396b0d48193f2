import type { Clause, Declaration } from './declaration.js';
import { type Token, withoutParentheses } from './tokens.js';

const KINDS = new Map<string, Declaration['kind']>([
  ['theorem', 'lemma'],
  ['lemma', 'lemma'],
  ['def', 'function'],
  ['abbrev', 'function'],
  ['opaque', 'function'],
  ['inductive', 'definition'],
  ['structure', 'definition'],
  ['class', 'definition'],
]);

const OTHER_COMMANDS = new Set(
  `example instance axiom namespace section end mutual variable include universe attribute notation macro macro_rules
   syntax private protected public noncomputable partial unsafe local`.split(/\s+/),
);
/** These are also tactics and terms, so they start a command only in the first column. */
const COMMANDS_IN_FIRST_COLUMN = new Set(['open', 'set_option', '#', '@']);

export function outlineLean(tokens: readonly Token[], text: string): Declaration[] {
  const commands: Token[][] = [];
  for (const token of tokens) {
    const inFirstColumn = token.start === 0 || text[token.start - 1] === '\n';
    const isKeyword = (KINDS.has(token.text) || OTHER_COMMANDS.has(token.text)) && text[token.start - 1] !== '.';
    const starts = isKeyword || (inFirstColumn && COMMANDS_IN_FIRST_COLUMN.has(token.text));
    if (starts && token.depth === 0) commands.push([token]);
    else commands.at(-1)?.push(token);
  }
  return commands.flatMap((command) => declarationOf(command) ?? []);
}

function declarationOf(tokens: readonly Token[]): Declaration | undefined {
  const [keyword, ...rest] = tokens;
  const kind = KINDS.get(keyword?.text ?? '');
  if (!keyword || !kind) return undefined;
  let nameLength = 1;
  while (rest[nameLength]?.text === '.' && rest[nameLength + 1]?.text !== '{') nameLength += 2;

  const bodyAt = bodyStart(rest);
  const header = rest.slice(nameLength, bodyAt);
  const colon = header.findIndex(({ text, depth }) => text === ':' && depth === 0);
  const isTheorem = kind === 'lemma' && colon >= 0;
  const signature = isTheorem ? header.slice(0, colon) : header;
  const name = rest.slice(0, nameLength).map(({ text }) => text);
  return {
    name: name.join(''),
    kind: kind === 'function' && header.at(-1)?.text === 'Prop' ? 'definition' : kind,
    line: keyword.line,
    tokens,
    signature,
    requires: isTheorem ? hypotheses(signature) : [],
    ensures: isTheorem ? [withoutParentheses(header.slice(colon + 1))] : [],
    body: bodyAt === undefined ? undefined : rest.slice(bodyAt),
  };
}

/** The first `:=` that no `let` of the statement takes, or `where`, or the first alternative of a match. */
function bodyStart(tokens: readonly Token[]): number | undefined {
  let bindings = 0;
  let inMatch = false;
  for (const [index, { text, depth, line, end }] of tokens.entries()) {
    if (depth > 0) continue;
    if (text === 'let' || text === 'have') bindings++;
    inMatch ||= text === 'match';
    // `|x|` is an absolute value.
    const isAlternative = text === '|' && line > (tokens[index - 1]?.line ?? line) && tokens[index + 1]?.start !== end;
    if (text === 'where' || (isAlternative && !inMatch) || (text === ':=' && bindings-- === 0)) return index;
  }
  return undefined;
}

/** The type of each binder. */
function hypotheses(binders: readonly Token[]): Clause[] {
  const types: Token[][] = [];
  let open: Token[] | undefined;
  for (const token of binders) {
    if (token.depth === 0) open = undefined;
    else if (open) open.push(token);
    else if (token.text === ':') {
      open = [];
      types.push(open);
    }
  }
  return types;
}

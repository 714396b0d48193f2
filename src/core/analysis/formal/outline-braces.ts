import type { Clause, Declaration } from './declaration.js';
import { splitAt, type Token, withoutParentheses } from './tokens.js';

type Kind = Declaration['kind'];
const words = (list: string): Set<string> => new Set(list.split(' '));

/** The differences between Dafny and Verus, which both put contracts between a signature and a body in braces. */
export interface BraceSyntax {
  readonly kinds: ReadonlyMap<string, Kind>;
  /** Words before the keyword that change the kind. */
  readonly modifiers: ReadonlyMap<string, Kind | undefined>;
  /** Other words that end a declaration. */
  readonly boundaries: ReadonlySet<string>;
  readonly clauses: ReadonlySet<string>;
  readonly clauseSeparators: readonly string[];
}

const each = <V>(list: string, value: V): [string, V][] => list.split(' ').map((word) => [word, value]);

export const DAFNY: BraceSyntax = {
  kinds: new Map<string, Kind>([
    ...each('lemma colemma', 'lemma' as const),
    ...each('method constructor iterator', 'method' as const),
    ...each('function', 'function' as const),
    ...each('predicate copredicate const type newtype datatype codatatype', 'definition' as const),
  ]),
  modifiers: new Map(each('ghost static protected opaque twostate inductive least greatest abstract', undefined)),
  boundaries: words('module class trait import export'),
  clauses: words('requires ensures modifies reads decreases'),
  clauseSeparators: [],
};

export const VERUS: BraceSyntax = {
  kinds: new Map<string, Kind>([['fn', 'method'], ...each('const type struct enum', 'definition' as const)]),
  modifiers: new Map<string, Kind | undefined>([
    ['spec', 'definition'],
    ['proof', 'lemma'],
    ...each('pub open closed exec broadcast axiom uninterp async unsafe', undefined),
  ]),
  boundaries: words('mod trait use verus'),
  clauses: words('requires ensures returns recommends decreases opens_invariants no_unwind'),
  clauseSeparators: [','],
};

/** After one of these, a brace opens a set and not a body. */
const BEFORE_A_SET = words('== != <= >= in + - ! := multiset iset then else');
/** After one of these, a keyword is part of a type or a path, as in `<const N: usize>`. */
const INSIDE_A_TYPE = words('< , -> . ::');
/** Operators that bind more loosely than `&&`, and binders that reach to the end of the clause. */
const LOOSE = words('==> <== <==> || forall exists if match var let');

export function outlineBraces(tokens: readonly Token[], syntax: BraceSyntax): Declaration[] {
  const declarations: Declaration[] = [];
  let from = 0;
  for (let at = 0; at < tokens.length; at++) {
    const kind = syntax.kinds.get(tokens[at]?.text ?? '');
    if (!kind || tokens[at + 1]?.text === 'fn' || INSIDE_A_TYPE.has(tokens[at - 1]?.text ?? '')) continue;
    const lead = leadOf(tokens.slice(from, at), tokens[at]?.depth ?? 0);
    // `function method` and `predicate method` are one keyword.
    const keywordEnd = tokens[at + 1]?.text === 'method' ? at + 2 : at + 1;
    const rest = restOf(tokens, keywordEnd, tokens[at]?.depth ?? 0, syntax);
    const modified = lead.map(({ text }) => syntax.modifiers.get(text)).find(Boolean);
    declarations.push(declarationOf(modified ?? kind, [...lead, ...tokens.slice(at, keywordEnd)], rest, syntax));
    from = keywordEnd + rest.length;
    at = from - 1;
  }
  return declarations;
}

/** The attributes and modifiers between the last item and this keyword. */
function leadOf(before: readonly Token[], depth: number): Token[] {
  const ends = (token: Token): boolean => token.depth < depth || (token.depth === depth && /^[;}]$/.test(token.text));
  return before.slice(before.findLastIndex(ends) + 1);
}

function restOf(tokens: readonly Token[], from: number, depth: number, syntax: BraceSyntax): Token[] {
  let end = from;
  for (let token = tokens[end]; token && token.depth >= depth; token = tokens[++end]) {
    if (token.depth === depth && startsItem(tokens, end, syntax)) break;
  }
  return tokens.slice(from, end);
}

function startsItem(tokens: readonly Token[], at: number, { kinds, modifiers, boundaries }: BraceSyntax): boolean {
  const [previous = '', word = '', next = ''] = tokens.slice(at - 1, at + 2).map(({ text }) => text);
  const afterItem = previous === '}' || previous === ';';
  if (previous === 'by' || INSIDE_A_TYPE.has(previous)) return false;
  // Most modifiers, such as `least` and `open`, may also name a variable.
  const modifies = [kinds, modifiers, boundaries].some((known) => known.has(next)) || (afterItem && next === '(');
  if (modifiers.has(word)) return previous === '}' || modifies;
  if (word === 'var') return previous === '}';
  return kinds.has(word) || boundaries.has(word) || (afterItem && ['#', '@', 'impl'].includes(word));
}

function declarationOf(kind: Kind, lead: readonly Token[], rest: readonly Token[], syntax: BraceSyntax): Declaration {
  const keyword = lead.at(-1);
  const isOuter = (token: Token): boolean => token.depth === keyword?.depth;
  const nameAt = rest.findIndex((token) => isOuter(token) && !['{', '}'].includes(token.text));
  const isNamed = /^[\p{L}_]/u.test(rest[nameAt]?.text ?? '');
  const bodyAt = bodyStart(rest, isOuter);
  const header = rest.slice(isNamed ? nameAt + 1 : Math.max(0, nameAt), bodyAt);

  const parts: { opener?: Token; tokens: Token[] }[] = [{ tokens: [] }];
  for (const token of header) {
    if (isOuter(token) && syntax.clauses.has(token.text)) parts.push({ opener: token, tokens: [] });
    else parts.at(-1)?.tokens.push(token);
  }
  const clauses = (...wanted: string[]): Clause[] =>
    parts.flatMap(({ opener, tokens }) => (opener && wanted.includes(opener.text) ? conjuncts(tokens, syntax) : []));
  // Verus's `returns` gives a value and not a condition, so it stays in one piece with its keyword.
  const returned = parts.flatMap(({ opener, tokens }) =>
    opener?.text === 'returns' ? splitAt([opener, ...tokens], syntax.clauseSeparators) : [],
  );
  const isGhostFunction = kind === 'function' && lead.some(({ text }) => text === 'ghost');
  return {
    name: (isNamed ? rest[nameAt] : keyword)?.text ?? '',
    kind: isGhostFunction ? 'definition' : kind,
    line: keyword?.line ?? 1,
    tokens: [...lead, ...rest],
    signature: (parts[0]?.tokens ?? []).filter(({ text }) => text !== ';'),
    requires: clauses('requires', 'modifies'),
    ensures: [...clauses('ensures'), ...returned],
    body: bodyAt === undefined ? undefined : rest.slice(bodyAt),
  };
}

/** The body is the pair of braces at the very end, unless that is an attribute or the end of a clause. */
function bodyStart(rest: readonly Token[], isOuter: (token: Token) => boolean): number | undefined {
  if (rest.at(-1)?.text !== '}') return undefined;
  const at = rest.findLastIndex((token) => isOuter(token) && token.text === '{');
  const isBody = at >= 0 && rest[at + 1]?.text !== ':' && !BEFORE_A_SET.has(rest[at - 1]?.text ?? '');
  return isBody ? at : undefined;
}

/** Splits `a && b` into `a` and `b`, so that splitting or joining clauses does not count as a change. */
function conjuncts(tokens: readonly Token[], syntax: BraceSyntax): Clause[] {
  const written = splitAt(tokens.at(-1)?.text === ';' ? tokens.slice(0, -1) : tokens, syntax.clauseSeparators);
  return written.map(withoutParentheses).flatMap((clause) => {
    const isLoose = clause.some(({ text, depth }) => depth === clause[0]?.depth && LOOSE.has(text));
    return isLoose ? [clause] : splitAt(clause, ['&&', '&&&']).map(withoutParentheses);
  });
}

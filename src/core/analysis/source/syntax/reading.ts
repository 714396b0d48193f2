import type { Atom, Code, CodeOf } from './code.js';
import { oncePerTable } from './wide.js';

/** A node and all below it, in the order of the text. `enters` can keep the search out of a node's parts. */
export function descendants(root: Code, enters: (code: Code) => boolean = () => true): Code[] {
  const found: Code[] = [];
  const waiting = [root];
  for (let code = waiting.pop(); code; code = waiting.pop()) {
    found.push(code);
    if (code !== root && !enters(code)) continue;
    for (let at = code.parts.length - 1; at >= 0; at--) waiting.push(code.parts[at] as Code);
  }
  return found;
}

export function ofKind<K extends Code['kind']>(codes: readonly Code[], kind: K): CodeOf<K>[] {
  return codes.filter((code): code is CodeOf<K> => code.kind === kind);
}

export function findAll<K extends Code['kind']>(root: Code, kind: K): CodeOf<K>[] {
  return ofKind(descendants(root), kind);
}

/** What runs when `root` does, leaving out the bodies of the functions that it only defines. */
export function ownCode(root: Code): Code[] {
  return descendants(root, (code) => code.kind !== 'function');
}

/** Finds the first match in an expression's own code. Use it for many expressions: a table is searched only once. */
export function ownCodeSearch(matches: (code: Code) => boolean): (root: Code) => Code | undefined {
  const search: (code: Code) => Code | undefined = oncePerTable((code) => {
    if (matches(code)) return code;
    for (const part of code.kind === 'function' ? [] : code.parts) {
      const found = search(part);
      if (found) return found;
    }
    return undefined;
  });
  return search;
}

/** The dotted name of an expression, with its calls left out: `expect(x).not.toBe(1)` is `expect.not.toBe`. */
export function pathOf(code: Code): string {
  switch (code.kind) {
    case 'name':
      return code.name;
    case 'member':
      return `${pathOf(code.parts[0])}.${code.name}`;
    case 'index':
      return `${pathOf(code.parts[0])}.${stringOf(code.parts[1]) ?? '[]'}`;
    case 'call':
      return pathOf(code.parts[0]);
    default:
      return '?';
  }
}

export function lastName(code: Code): string {
  if (code.kind === 'call') return lastName(code.parts[0]);
  const path = code.kind === 'member' ? code.name : pathOf(code);
  return path.slice(path.lastIndexOf('.') + 1);
}

export function rootName(code: Code): string {
  if (code.kind === 'member' || code.kind === 'index' || code.kind === 'call') return rootName(code.parts[0]);
  return pathOf(code).split('.')[0] ?? '';
}

export function argumentsOf(code: Code): Code[] {
  return code.kind === 'call' ? code.parts.slice(1) : [];
}

/** The `x` of `x.method()`. */
export function receiverOf(code: Code): Code | undefined {
  const [callee] = code.parts;
  return code.kind === 'call' && callee?.kind === 'member' ? callee.parts[0] : undefined;
}

/** The operands of a test on two values, whether it is written `f(a, b)` or `a.f(b)`. */
export function operandsOf(code: Code): Code[] {
  const [args, receiver] = [argumentsOf(code), receiverOf(code)];
  return args.length === 1 && receiver ? [receiver, ...args] : args;
}

/** The `a` and `b` of `abs(a - b)`. */
export function distanceIn(code: Code): [Code, Code] | undefined {
  const difference = /^abs$/i.test(lastName(code)) ? (argumentsOf(code)[0] ?? receiverOf(code)) : undefined;
  return difference?.kind === 'binary' && difference.operator === '-' ? difference.parts : undefined;
}

export function stringOf(code: Code | undefined): string | undefined {
  return code?.kind === 'literal' && typeof code.value === 'string' ? code.value : undefined;
}

export function numberOf(code: Code | undefined): number | undefined {
  return code?.kind === 'literal' && typeof code.value === 'number' ? code.value : undefined;
}

export function isLiteral(code: Code | undefined, value: Atom): boolean {
  return code?.kind === 'literal' && code.value === value;
}

export function stringsIn(root: Code): string[] {
  return descendants(root).flatMap((code) => stringOf(code) ?? []);
}

export function namesIn(root: Code): Set<string> {
  return new Set(findAll(root, 'name').map((code) => code.name));
}

/** Whether this throws an error, or makes one to return as Go and Rust do. */
export function isError(code: Code): boolean {
  return code.kind === 'throw' || makesError(code);
}

const makesError: (code: Code) => boolean = oncePerTable(
  (code) =>
    (code.kind === 'call' && /^(?:errors\.New|fmt\.Errorf|Err)$/.test(pathOf(code))) || code.parts.some(makesError),
);

/** The value of a pair, or of a named argument. */
export function withoutKey(code: Code): Code {
  return code.kind === 'pair' ? code.parts[1] : code;
}

/** The literals of an expression, without the names of fields and arguments. */
export const atomsOf: (code: Code) => readonly Atom[] = oncePerTable((code) => {
  if (code.kind === 'literal') return [code.value];
  return code.kind === 'pair' ? atomsOf(code.parts[1]) : code.parts.flatMap(atomsOf);
});

export const isConstant: (code: Code) => boolean = oncePerTable((code) => {
  if (code.kind === 'literal') return true;
  return (code.kind === 'collection' || code.kind === 'pair') && code.parts.every(isConstant);
});

export const isKeyed = oncePerTable((code) => code.parts.some((part) => part.kind === 'pair'));

/** Whether a resolved value counts as true, if that is known. */
export function truthOf(code: Code): boolean | undefined {
  if (code.kind === 'literal') return Boolean(code.value);
  // A field that a row of a table leaves out.
  if (code.kind === 'member' && code.parts[0].kind === 'collection' && isKeyed(code.parts[0])) return false;
  return code.kind !== 'call' && /^Err[A-Z]|^[A-Z]\w*(?:Error|Exception)$/.test(lastName(code)) ? true : undefined;
}

export function isEmptyCollection(code: Code): boolean {
  return code.kind === 'collection' && code.parts.length === 0;
}

export function isEquality(operator: string): boolean {
  return operator === '==' || operator === '!=';
}

export function isDeclaration(code: Code): code is CodeOf<'function' | 'class'> {
  return code.kind === 'function' || code.kind === 'class';
}

export function decoratorsOf(code: Code): Code[] {
  return isDeclaration(code) ? code.decorators : [];
}

/** A parameter without its default value or its `...`. */
export function bareParameter(param: Code): Code {
  return param.kind === 'assign' || param.kind === 'unary' ? param.parts[0] : param;
}

/** The source of a regular expression. */
export function patternIn(code: Code): Code | undefined {
  return lastName(code) === 'RegExp' ? argumentsOf(code)[0] : undefined;
}

export function catchesEverything({ caught }: CodeOf<'catch'>): boolean {
  return /^$|^\\?(?:(?:Base)?Exception|Throwable)$/.test(caught);
}

/** Whether this neither calls nor throws anything. */
export function doesNothing(code: Code): boolean {
  return descendants(code).every(({ kind }) => kind !== 'call' && kind !== 'throw');
}

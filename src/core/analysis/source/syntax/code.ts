import type { Span } from './syntax.js';

export type Atom = string | number | boolean | null;

export interface ImportedName {
  readonly local: string;
  /** `*` stands for the module as a whole. */
  readonly imported: string;
}

/**
 * The one small language into which every grammar's tree is lowered, so that each rule is written once.
 * A switch, a match and a ternary all become `if`; a list, a map and a struct all become `collection`.
 */
export type Code = { readonly span: Span } & (
  | { kind: 'literal'; value: Atom; parts: [] }
  | { kind: 'name'; name: string; parts: [] }
  | { kind: 'member'; name: string; parts: [object: Code] }
  | { kind: 'index'; parts: [object: Code, index: Code] }
  | { kind: 'call'; parts: [callee: Code, ...args: Code[]] }
  | { kind: 'collection'; parts: Code[] }
  | { kind: 'pair'; parts: [key: Code, value: Code] }
  | { kind: 'template'; parts: Code[] }
  | { kind: 'unary'; operator: string; parts: [operand: Code] }
  | { kind: 'binary'; operator: string; parts: [left: Code, right: Code] }
  | { kind: 'assign'; operator: string; parts: [target: Code, value: Code] }
  | { kind: 'if'; parts: [condition: Code, consequence: Code, alternative: Code] }
  | { kind: 'loop'; parts: [target: Code, over: Code, body: Code] }
  | { kind: 'try'; parts: [body: Code, afterwards: Code, ...handlers: Code[]] }
  | { kind: 'catch'; caught: string; parts: [body: Code] }
  | { kind: 'with'; parts: [body: Code, ...managers: Code[]] }
  | { kind: 'return'; parts: [] | [value: Code] }
  | { kind: 'throw'; parts: Code[] }
  | { kind: 'jump'; parts: [] }
  | { kind: 'block'; parts: Code[] }
  | { kind: 'function'; name: string; receiver?: string; decorators: Code[]; parts: [body: Code, ...params: Code[]] }
  | { kind: 'class'; name: string; bases: string; decorators: Code[]; parts: Code[] }
  | { kind: 'import'; module: string; names: ImportedName[]; parts: [] }
  | { kind: 'other'; type: string; parts: Code[] }
);
export type CodeOf<K extends Code['kind']> = Extract<Code, { kind: K }>;

export function literal(span: Span, value: Atom): Code {
  return { kind: 'literal', span, value, parts: [] };
}

export function name(span: Span, text: string): Code {
  return { kind: 'name', span, name: text, parts: [] };
}

export function member(span: Span, object: Code, property: string): Code {
  return { kind: 'member', span, name: property, parts: [object] };
}

export function index(span: Span, object: Code, key: Code): Code {
  return { kind: 'index', span, parts: [object, key] };
}

export function call(span: Span, callee: Code | string, args: readonly Code[]): Code {
  return { kind: 'call', span, parts: [typeof callee === 'string' ? name(span, callee) : callee, ...args] };
}

export function collection(span: Span, parts: Code[]): Code {
  return { kind: 'collection', span, parts };
}

export function pair(span: Span, key: Code, value: Code): Code {
  return { kind: 'pair', span, parts: [key, namedAfter(key, value)] };
}

/** A string with holes, or a plain literal if it has none. */
export function template(span: Span, parts: Code[]): Code {
  const texts = parts.flatMap((part) => (part.kind === 'literal' ? [String(part.value)] : []));
  return texts.length === parts.length ? literal(span, texts.join('')) : { kind: 'template', span, parts };
}

export function unary(span: Span, operator: string, operand: Code): Code {
  const isNumber = operand.kind === 'literal' && typeof operand.value === 'number';
  if (isNumber && operator === '-') return literal(span, 0 - Number(operand.value));
  return { kind: 'unary', span, operator, parts: [operand] };
}

const SPELLINGS = new Map([
  ['===', '=='],
  ['is', '=='],
  ['!==', '!='],
  ['is not', '!='],
  ['and', '&&'],
  ['or', '||'],
  ['.', '+'],
]);

export function binary(span: Span, operator: string, left: Code, right: Code): Code {
  if (operator === 'not in') return unary(span, '!', binary(span, 'in', left, right));
  return { kind: 'binary', span, operator: SPELLINGS.get(operator) ?? operator, parts: [left, right] };
}

export function assign(span: Span, target: Code, value: Code, operator = '='): Code {
  return { kind: 'assign', span, operator, parts: [target, namedAfter(target, value)] };
}

export function branch(span: Span, condition: Code, consequence: Code, alternative: Code = block(span, [])): Code {
  return { kind: 'if', span, parts: [condition, consequence, alternative] };
}

export function loop(span: Span, target: Code, over: Code, body: Code): Code {
  return { kind: 'loop', span, parts: [target, over, body] };
}

export function returns(span: Span, value?: Code): Code {
  return { kind: 'return', span, parts: value ? [value] : [] };
}

export function imports(span: Span, module: string, names: ImportedName[]): Code {
  return { kind: 'import', span, module, names, parts: [] };
}

/** Blocks in a block are flattened: no rule cares about their scope. */
export function block(span: Span, statements: readonly Code[]): Code {
  return { kind: 'block', span, parts: statements.flatMap(statementsOf) };
}

export function statementsOf(code: Code): Code[] {
  return code.kind === 'block' ? code.parts : [code];
}

export function mapParts(code: Code, change: (part: Code) => Code): Code {
  return { ...code, parts: code.parts.map(change) } as Code;
}

function namedAfter(target: Code, value: Code): Code {
  if (value.kind !== 'function' || value.name) return value;
  if (target.kind === 'name' || target.kind === 'member') return { ...value, name: target.name };
  return target.kind === 'literal' ? { ...value, name: String(target.value) } : value;
}

import {
  type Atom,
  type Code,
  type CodeOf,
  call,
  collection,
  index,
  literal,
  mapParts,
  member,
  name,
  unary,
} from './code.js';
import { template } from './languages/lowering.js';
import { argumentsOf, lastName, numberOf, pathOf, print, receiverOf, stringOf, withoutKey } from './reading.js';

/** What names stand for at one point of a program. Fields of the current object are bound as `self.field`. */
export type Bindings = Map<string, Code>;

const MAX_INLINING_DEPTH = 3;
const MAX_RANGE = 64;
/** Substituting a name twice doubles a value, so what is not plain data is only bound while it is small. */
const MAX_BOUND_NODES = { collection: 50_000, other: 400 };

/** Stands for an imported module, whose members go by their own names however they were imported. */
export function moduleValue(at: Code): Code {
  return { kind: 'other', type: 'module', span: at.span, parts: [] };
}

function isModule(code: Code | undefined): boolean {
  return code?.kind === 'other' && code.type === 'module';
}

/** Calls that only wrap a value in a type. */
const WRAPPERS =
  /^(?:Some|Ok|Decimal|Fraction|BigInt|Map|Set|frozenset|tuple|list|dict|OrderedDict|MappingProxyType|freeze|from|of|new|to_string|to_owned|to_vec|into|as_str|iter|into_iter|collect|clone|cloned|copied|u?int\d*|float\d*)$/;

export function isConstant(code: Code): boolean {
  if (code.kind === 'literal') return true;
  return (code.kind === 'collection' || code.kind === 'pair') && code.parts.every(isConstant);
}

export function isKeyed(code: Code): boolean {
  return code.parts.some((part) => part.kind === 'pair');
}

/** Puts known values in the place of names, and works out what can be known without running anything. */
export function resolve(code: Code, bindings: Bindings, depth = 0): Code {
  if (code.kind === 'function' || code.kind === 'literal') return code;
  const bound = code.kind === 'name' || code.kind === 'member' ? boundValue(code, bindings) : undefined;
  if (bound) return bound.kind === 'function' || isModule(bound) ? code : bound;
  if (code.kind === 'member' && isModule(boundValue(code.parts[0], bindings))) return name(code.span, code.name);
  const resolved = mapParts(code, (part) => resolve(part, bindings, depth));
  return (resolved.kind === 'call' && inline(resolved, bindings, depth)) || fold(resolved);
}

function boundValue(code: Code, bindings: Bindings): Code | undefined {
  const isPlain = code.kind === 'name' || (code.kind === 'member' && code.parts[0].kind === 'name');
  return isPlain ? bindings.get(pathOf(code)) : undefined;
}

/** The function that an expression stands for, if its code is at hand. */
export function functionFor(code: Code, bindings: Bindings): CodeOf<'function'> | undefined {
  const value = boundValue(code, bindings) ?? code;
  return value.kind === 'function' ? value : undefined;
}

export function bind(target: Code, value: Code, bindings: Bindings): void {
  if (target.kind === 'collection') {
    for (const [position, part] of target.parts.entries()) {
      const key = part.kind === 'pair' ? part.parts[0] : literal(part.span, position);
      bind(withoutKey(part), fold(index(value.span, value, key)), bindings);
    }
  } else if (target.kind === 'assign') {
    bind(target.parts[0], value, bindings);
  } else if (target.kind === 'name' || (target.kind === 'member' && target.parts[0].kind === 'name')) {
    if (isWorthBinding(value)) bindings.set(pathOf(target), value);
    else bindings.delete(pathOf(target));
  }
}

function isWorthBinding(value: Code): boolean {
  if (value.kind === 'function') return true;
  if (value.kind === 'block') return false;
  let room = MAX_BOUND_NODES[value.kind === 'collection' ? 'collection' : 'other'];
  const fits = (code: Code): boolean => --room >= 0 && code.parts.every(fits);
  return fits(value);
}

/** The bindings inside a call of `callee` with these resolved arguments. */
export function bindArguments(callee: CodeOf<'function'>, args: readonly Code[], outer: Bindings): Bindings {
  const bindings = new Map(outer);
  const positional = args.filter((arg) => arg.kind !== 'pair');
  for (const [position, param] of callee.parts.slice(1).entries()) {
    const target = param.kind === 'assign' || param.kind === 'unary' ? param.parts[0] : param;
    const named = args.find((arg) => arg.kind === 'pair' && stringOf(arg.parts[0]) === pathOf(target));
    const rest = param.kind === 'unary' ? collection(param.span, positional.slice(position)) : undefined;
    const value =
      rest ?? positional[position] ?? named?.parts[1] ?? (param.kind === 'assign' ? param.parts[1] : undefined);
    if (value) bind(target, functionFor(value, outer) ?? value, bindings);
    else bindings.delete(pathOf(target));
  }
  return bindings;
}

/** The value of a call to a function that only names a few things and returns. */
function inline(code: CodeOf<'call'>, outer: Bindings, depth: number): Code | undefined {
  const callee = functionFor(code.parts[0], outer);
  const statements = callee?.parts[0].parts ?? [];
  const last = statements.at(-1);
  const isSimple = statements
    .slice(0, -1)
    .every((statement) => statement.kind === 'assign' || statement.kind === 'literal');
  if (!callee || depth >= MAX_INLINING_DEPTH || !isSimple || last?.kind !== 'return' || !last.parts[0])
    return undefined;
  const bindings = bindArguments(callee, argumentsOf(code), outer);
  for (const statement of statements) {
    if (statement.kind !== 'assign') continue;
    if (statement.operator !== '=' || statement.parts[0].kind === 'index') return undefined;
    bind(statement.parts[0], resolve(statement.parts[1], bindings, depth + 1), bindings);
  }
  return resolve(last.parts[0], bindings, depth + 1);
}

function fold(code: Code): Code {
  switch (code.kind) {
    case 'member':
      if (code.name === 'length') return fold(call(code.span, 'len', code.parts));
      return (isKeyed(code.parts[0]) && itemOf(code.parts[0], literal(code.span, code.name))) || code;
    case 'index': {
      const [object, key] = code.parts;
      const property = stringOf(key);
      return itemOf(object, key) ?? (property === undefined ? code : member(code.span, object, property));
    }
    case 'collection':
      return collection(code.span, spread(code.parts));
    case 'call':
      return foldCall(code);
    case 'template':
      return template(code.span, code.parts);
    case 'unary': {
      const truth = code.operator === '!' ? truthOf(code.parts[0]) : undefined;
      return truth === undefined ? unary(code.span, code.operator, code.parts[0]) : literal(code.span, !truth);
    }
    case 'binary':
      return foldBinary(code);
    case 'if': {
      const truth = truthOf(code.parts[0]);
      return truth === undefined ? code : code.parts[truth ? 1 : 2];
    }
    default:
      return code;
  }
}

export function truthOf(code: Code): boolean | undefined {
  return code.kind === 'literal' ? Boolean(code.value) : undefined;
}

function itemOf(object: Code, key: Code): Code | undefined {
  if (object.kind !== 'collection' || key.kind !== 'literal') return undefined;
  if (!isKeyed(object)) return typeof key.value === 'number' ? object.parts[key.value] : undefined;
  return object.parts.findLast((part) => part.kind === 'pair' && print(part.parts[0]) === print(key))?.parts[1];
}

function spread(parts: readonly Code[]): Code[] {
  return parts.flatMap((part) => {
    const [operand] = part.parts;
    return part.kind === 'unary' && part.operator === '...' && operand?.kind === 'collection' ? operand.parts : [part];
  });
}

function foldCall(code: CodeOf<'call'>): Code {
  const { span } = code;
  const args = spread(argumentsOf(code));
  const method = lastName(code);
  const subject = args[0] ?? receiverOf(code);
  if (
    subject &&
    args.length <= 1 &&
    /^(?:len|count|strlen)$/.test(method) &&
    (code.parts[0].kind === 'name' || args.length === 0)
  ) {
    return subject.kind === 'collection' && subject.parts.length > 0
      ? literal(span, subject.parts.length)
      : call(span, 'len', [subject]);
  }
  if (
    subject &&
    args.length <= 1 &&
    WRAPPERS.test(method) &&
    (subject.kind === 'collection' || subject.kind === 'literal')
  ) {
    const isMethodOfValue = args.length === 1 && !/^(?:[A-Z]|\?$)/.test(pathOf(receiverOf(code) ?? name(span, '?')));
    if (!isMethodOfValue && method !== 'new') return subject;
  }
  const rows = rowsOf(method, args.length > 0 ? args : subject ? [subject] : []);
  return rows ? collection(span, rows) : call(span, code.parts[0], args);
}

/** The ways in which tests walk over a table. */
function rowsOf(method: string, args: readonly Code[]): Code[] | undefined {
  const [first] = args;
  const count = numberOf(first);
  if (!first) return undefined;
  if (method === 'range' && args.length === 1 && count !== undefined && count <= MAX_RANGE) {
    return Array.from({ length: count }, (_, position) => literal(first.span, position));
  }
  if (!args.every((arg) => arg.kind === 'collection')) return undefined;
  const entries = first.parts.map((part, position) =>
    part.kind === 'pair' ? part.parts : [literal(part.span, position), part],
  );
  if (/^(?:entries|items|enumerate)$/.test(method)) return entries.map((entry) => collection(first.span, entry));
  if (method === 'values') return first.parts.map(withoutKey);
  if (method === 'keys') return entries.flatMap((entry) => entry.slice(0, 1));
  if (method !== 'zip') return undefined;
  return first.parts.map((part, position) =>
    collection(
      part.span,
      args.flatMap((arg) => arg.parts[position] ?? []),
    ),
  );
}

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => Atom>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '<<': (left, right) => left * 2 ** right,
  '**': (left, right) => left ** right,
  '<': (left, right) => left < right,
  '>': (left, right) => left > right,
  '<=': (left, right) => left <= right,
  '>=': (left, right) => left >= right,
};

function foldBinary(code: CodeOf<'binary'>): Code {
  const { operator, span } = code;
  const [left, right] = code.parts;
  if (operator === '&&' || operator === '||') {
    const decisive = operator === '||';
    if (left.kind === 'literal') return truthOf(left) === decisive ? left : right;
    return right.kind === 'literal' && right.value === decisive ? right : code;
  }
  if (operator === '+' && left.kind === 'collection' && right.kind === 'collection')
    return collection(span, [...left.parts, ...right.parts]);
  if (left.kind !== 'literal' || right.kind !== 'literal') return code;
  if (operator === '==' || operator === '!=')
    return literal(span, (left.value === right.value) === (operator === '=='));
  if (typeof left.value === 'number' && typeof right.value === 'number') {
    const result = ARITHMETIC[operator]?.(left.value, right.value);
    return result === undefined ? code : literal(span, result);
  }
  return operator === '+' ? literal(span, `${left.value}${right.value}`) : code;
}

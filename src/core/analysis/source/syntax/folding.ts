import { type Atom, type Code, type CodeOf, call, collection, literal, member, template, unary } from './code.js';
import { print } from './printing.js';
import {
  argumentsOf,
  isEquality,
  isKeyed,
  isLiteral,
  lastName,
  numberOf,
  receiverOf,
  stringOf,
  truthOf,
  withoutKey,
} from './reading.js';
import { oncePerTable } from './wide.js';

const MAX_RANGE = 64;
/** Calls that only wrap a value in a type. */
const WRAPPERS =
  /^(?:Some|Ok|Decimal|Fraction|BigInt|Map|Set|frozenset|tuple|list|dict|OrderedDict|MappingProxyType|freeze|from|of|to_string|to_owned|to_vec|into|as_str|iter|into_iter|collect|clone|cloned|copied|u?int\d*|float\d*)$/;
/** By extension, the free functions that a language has built in. Any other function of such a name is the user's. */
const BUILT_IN: Readonly<Record<string, RegExp>> = {
  py: /^(?:len|frozenset|tuple|list|dict|iter|int|float|range|enumerate|zip|[A-Z]\w+)$/,
  go: /^(?:len|u?int\d*|float\d*)$/,
  rs: /^(?:Some|Ok)$/,
  php: /^(?:count|strlen)$/,
};
const BUILT_IN_ELSEWHERE = /^(?:BigInt|Map|Set)$/;
const BUILT_IN_TYPE = /^(?:Object|Array|String|Vec|(?:Hash|BTree)(?:Map|Set)|Decimal)$/;

function isBuiltIn(code: CodeOf<'call'>): boolean {
  // Lowering writes calls of its own, such as `len` for `.length`. Their name has no place of its own in the text.
  if (code.parts[0].span === code.span) return true;
  const receiver = receiverOf(code);
  if (!receiver) return (BUILT_IN[code.span.path.replace(/.*\./, '')] ?? BUILT_IN_ELSEWHERE).test(lastName(code));
  if (argumentsOf(code).length > 0) return BUILT_IN_TYPE.test(print(receiver));
  return receiver.kind === 'literal' || receiver.kind === 'collection' || /^(?:len|count)$/.test(lastName(code));
}

/** Constant folding: evaluates a node whose parts are already resolved. */
export function fold(code: Code, mayBeBuiltIn = true): Code {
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
      return foldCall(code, mayBeBuiltIn);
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

function itemOf(object: Code, key: Code): Code | undefined {
  if (object.kind !== 'collection' || key.kind !== 'literal') return undefined;
  if (!isKeyed(object)) return typeof key.value === 'number' ? object.parts[key.value] : undefined;
  return itemsByKey(object).get(print(key));
}

const itemsByKey = oncePerTable(
  (table) =>
    new Map(table.parts.flatMap((part) => (part.kind === 'pair' ? [[print(part.parts[0]), part.parts[1]]] : []))),
);

function spread(parts: Code[]): Code[] {
  if (parts.every(({ kind }) => kind !== 'unary')) return parts;
  return parts.flatMap((part) => {
    const [operand] = part.parts;
    return part.kind === 'unary' && part.operator === '...' && operand?.kind === 'collection' ? operand.parts : [part];
  });
}

function foldCall(code: CodeOf<'call'>, mayBeBuiltIn: boolean): Code {
  const { span } = code;
  const args = spread(argumentsOf(code));
  if (!mayBeBuiltIn || !isBuiltIn(code)) return call(span, code.parts[0], args);
  const method = lastName(code);
  const receiver = receiverOf(code);
  const subject = args[0] ?? receiver;
  // `f(x)`, `x.f()` or `Type.f(x)`, but not `x.f(y)`.
  const hasOneOperand = args.length === 0 || (args.length === 1 && (!receiver || /^[A-Z]\w*$/.test(print(receiver))));
  if (subject && hasOneOperand && /^(?:len|count|strlen)$/.test(method)) {
    const isKnown = subject.kind === 'collection' && subject.parts.length > 0;
    return isKnown ? literal(span, subject.parts.length) : call(span, 'len', [subject]);
  }
  if (method === 'dict' && args.length > 0 && args.every(({ kind }) => kind === 'pair')) return collection(span, args);
  const isValue = subject?.kind === 'collection' || subject?.kind === 'literal';
  if (isValue && hasOneOperand && WRAPPERS.test(method)) return subject;
  const rows = rowsOf(method, args.length === 0 && receiver ? [receiver] : args);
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
  if (method === 'keys') return entries.flatMap(([key]) => key ?? []);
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
  const isSet = left.kind !== 'literal' && isLiteral(right, null) && isEquality(operator) ? truthOf(left) : undefined;
  if (isSet !== undefined) return literal(span, isSet === (operator === '!='));
  if (left.kind !== 'literal' || right.kind !== 'literal') return code;
  if (isEquality(operator)) return literal(span, (left.value === right.value) === (operator === '=='));
  if (typeof left.value === 'number' && typeof right.value === 'number') {
    const result = ARITHMETIC[operator]?.(left.value, right.value);
    return result === undefined ? code : literal(span, result);
  }
  return operator === '+' ? literal(span, `${left.value}${right.value}`) : code;
}

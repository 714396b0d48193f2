import type { Bindings } from './bindings.js';
import { type Code, type CodeOf, collection, index, literal, mapParts, name } from './code.js';
import { fold } from './folding.js';
import { argumentsOf, bareParameter, lastName, pathOf, receiverOf, stringOf, withoutKey } from './reading.js';
import { isWide, oncePerTable } from './wide.js';

const MAX_INLINING_DEPTH = 3;
/** Substituting a name twice doubles a value, so what is not plain data is only bound while it is small. */
const MAX_BOUND_NODES = { collection: 50_000, other: 400 };

/** A placeholder for an imported module, whose members keep their own names however they were imported. */
export function moduleValue(at: Code): Code {
  return { kind: 'other', type: 'module', span: at.span, parts: [] };
}

function isModule(code: Code | undefined): boolean {
  return code?.kind === 'other' && code.type === 'module';
}

/** Substitutes known values for names, and evaluates what can be known without running anything. */
export function resolve(code: Code, bindings: Bindings, depth = 0): Code {
  // A literal keeps its identity, which is how the entries of a table are told apart.
  if (code.kind === 'function' || code.kind === 'literal') return code;
  const bound = boundValue(code, bindings);
  if (bound) return bound.kind === 'function' || isModule(bound) ? code : bound;
  if (code.kind === 'name') return code;
  if (code.kind === 'member' && isModule(boundValue(code.parts[0], bindings))) return name(code.span, code.name);
  const resolved = mapParts(code, (part) => resolve(part, bindings, depth));
  if (resolved.kind !== 'call') return fold(resolved);
  // A module's function is not the built-in one of the same name. Its types, such as `decimal.Decimal`, still wrap.
  const receiver = receiverOf(code);
  const isModules = receiver && isModule(boundValue(receiver, bindings)) && /^[a-z]/.test(lastName(code));
  return inline(resolved, bindings, depth) ?? fold(resolved, !isModules);
}

function boundValue(code: Code, bindings: Bindings): Code | undefined {
  return isVariable(code) ? bindings.get(pathOf(code)) : undefined;
}

function isVariable(code: Code): boolean {
  return code.kind === 'name' || (code.kind === 'member' && code.parts[0].kind === 'name');
}

/** The function that an expression refers to, if its code is available. */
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
  } else if (isVariable(target)) {
    if (isWorthBinding(value)) bindings.set(pathOf(target), value);
    else bindings.delete(pathOf(target));
  }
}

function isWorthBinding(value: Code): boolean {
  if (value.kind === 'function') return true;
  if (value.kind === 'block') return false;
  return sizeUpTo(MAX_BOUND_NODES[value.kind === 'collection' ? 'collection' : 'other'], value) !== undefined;
}

/** The number of nodes, or `undefined` if that is over the limit. */
function sizeUpTo(limit: number, code: Code): number | undefined {
  const size = isWide(code) ? sizeOfTable(code) : countNodes(limit, code);
  return size <= limit ? size : undefined;
}

function countNodes(limit: number, code: Code): number {
  let size = 1;
  for (const part of code.parts) {
    if (size > limit) break;
    size += sizeUpTo(limit - size, part) ?? limit;
  }
  return size;
}

const sizeOfTable = oncePerTable((code) => countNodes(MAX_BOUND_NODES.collection, code));

/** The bindings inside a call of `callee` with these resolved arguments. */
export function bindArguments(callee: CodeOf<'function'>, args: readonly Code[], outer: Bindings): Bindings {
  const bindings = outer.copy();
  const positional = args.filter((arg) => arg.kind !== 'pair');
  for (const [position, param] of callee.parts.slice(1).entries()) {
    const target = bareParameter(param);
    const named = args.find((arg) => arg.kind === 'pair' && stringOf(arg.parts[0]) === pathOf(target));
    const rest = param.kind === 'unary' ? collection(param.span, positional.slice(position)) : undefined;
    const value =
      rest ?? positional[position] ?? named?.parts[1] ?? (param.kind === 'assign' ? param.parts[1] : undefined);
    if (value) bind(target, functionFor(value, outer) ?? value, bindings);
    else bindings.delete(pathOf(target));
  }
  return bindings;
}

/** The value of a call to a function that has no branches or loops. */
function inline(code: CodeOf<'call'>, outer: Bindings, depth: number): Code | undefined {
  const callee = functionFor(code.parts[0], outer);
  const body = callee?.parts[0].parts ?? [];
  // A fixture yields its value, and then cleans up.
  const end = body.findIndex((statement) => statement.kind === 'return' || pathOf(statement) === 'yield');
  const [statements, result] = [body.slice(0, end), body[end]?.parts.at(-1)];
  if (!callee || !result || depth >= MAX_INLINING_DEPTH) return undefined;
  const bindings = bindArguments(callee, argumentsOf(code), outer);
  for (const statement of statements) {
    if (statement.kind === 'literal' || statement.kind === 'call') continue;
    if (statement.kind !== 'assign' || statement.operator !== '=' || statement.parts[0].kind === 'index')
      return undefined;
    bind(statement.parts[0], resolve(statement.parts[1], bindings, depth + 1), bindings);
  }
  const value = resolve(result, bindings, depth + 1);
  // The calls on the way may have changed a collection; an object is still the same one.
  const mayDiffer = value.kind !== 'call' && statements.some(({ kind }) => kind === 'call');
  return mayDiffer || !isWorthBinding(value) ? undefined : value;
}

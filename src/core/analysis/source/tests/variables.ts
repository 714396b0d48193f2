import type { Bindings } from '../syntax/bindings.js';
import { block, type Code, type CodeOf, collection } from '../syntax/code.js';
import {
  argumentsOf,
  findAll,
  isConstant,
  isEmptyCollection,
  lastName,
  pathOf,
  receiverOf,
} from '../syntax/reading.js';
import { bind, resolve } from '../syntax/values.js';
import type { Walk } from './walk.js';

// A value that may have changed since it was assigned is forgotten, or `expect(count).toBe(1)` would read as `0 == 1`.

export function noteAssignment({ operator, parts: [target, value] }: CodeOf<'assign'>, walk: Walk): void {
  const known = walk.bindings.get(pathOf(target));
  const resolved = resolve(value, walk.bindings);
  const isToBeFilled = isEmptyCollection(resolved) && !/want|expect|case|test/i.test(pathOf(target));
  const mayBeEither = walk.isUncertain && known !== undefined && isConstant(known);
  const isKnown = operator === '=' && !isToBeFilled && !mayBeEither;
  bind(target, isKnown ? resolved : block(value.span, []), walk.bindings);
}

/** A collection that is handed to a call may come back changed. A table that is appended to is still known. */
export function noteCall(code: Code, bindings: Bindings): void {
  const receiver = receiverOf(code);
  const table = receiver && bindings.get(pathOf(receiver));
  if (receiver && table?.kind === 'collection' && /^(?:push|append)$/.test(lastName(code))) {
    const rows = resolve(collection(code.span, argumentsOf(code)), bindings).parts;
    bind(receiver, collection(code.span, [...table.parts, ...rows]), bindings);
    return;
  }
  if (/subTest|print|log/i.test(lastName(code))) return;
  for (const operand of [...argumentsOf(code), ...(receiver ? [receiver] : [])]) {
    if (operand.kind === 'name' && bindings.get(operand.name)?.kind === 'collection') bindings.delete(operand.name);
  }
}

/** Forgets the variables that a loop or a callback assigns. Its body was followed with separate bindings. */
export function forgetAssignedIn(body: Code, bindings: Bindings): void {
  for (const { parts } of findAll(body, 'assign')) {
    if (bindings.get(pathOf(parts[0]))?.kind === 'literal') bindings.delete(pathOf(parts[0]));
  }
}

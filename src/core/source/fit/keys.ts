import type { Code } from '../code.js';
import { print } from '../printing.js';
import { atomsOf, lastName, numberOf, stringOf } from '../reading.js';
import type { Pin } from './pins.js';
import { isDateLike, isPlaceholder, isTerm, isTrivial, namesIdentity, namesNumberedThing } from './vocabulary.js';

/** What a case is keyed on, which settles how much else must speak against it. */
export type Key =
  | { readonly kind: 'boundary' }
  | { readonly kind: 'sample' }
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'word'; readonly value: string };

export function isLength({ on }: Pin): boolean {
  return on !== undefined && /^(?:len|size)$/.test(lastName(on));
}

export function keyOf(pins: readonly Pin[]): Key {
  if (isSampleOfNumbers(pins) || pins.some(isSample)) return { kind: 'sample' };
  const value = pins.flatMap((pin) => atomsOf(pin.value)).find((atom) => !isTrivial(atom));
  if (value === undefined) return { kind: 'boundary' };
  return typeof value === 'string' && !/^-?\d+$/.test(value)
    ? { kind: 'word', value }
    : { kind: 'number', value: Number(value) };
}

/** A program's arguments are texts. A lone digit is more likely a prefix. */
function quantityOf(value: Code): number | undefined {
  const text = stringOf(value) ?? '';
  return /^[1-9]\d+$/.test(text) ? Number(text) : numberOf(value);
}

/** Several things pinned at once, among them a quantity: `a == 2 && b == 3`. */
function isSampleOfNumbers(pins: readonly Pin[]): boolean {
  const quantities = pins
    .filter((pin) => !isLength(pin) && !(pin.on && namesNumberedThing(print(pin.on))))
    .flatMap(({ value }) => quantityOf(value) ?? []);
  const isPair =
    quantities.length > 1 && (!quantities.includes(0) || quantities.some((number) => number !== 0 && number !== 1));
  return isPair || (pins.length > 1 && !quantities.every(isTrivial));
}

function isSample({ on, value, isPartial }: Pin): boolean {
  const text = stringOf(value);
  if (text === undefined) return value.kind !== 'literal' && isSampleStructure(value);
  if (isPartial && isDateLike(text)) return true;
  if (isPartial || isTrivial(text) || /^\d{1,3}$/.test(text)) return false;
  return !isTerm(text) || (on !== undefined && namesIdentity(print(on)) && /\d/.test(text));
}

/** A pair of terms may be a key of a real table; a list of numbers or a long one is some test's data. */
function isSampleStructure(value: Code): boolean {
  const atoms = atomsOf(value);
  if (atoms.length > 2) return true;
  return atoms.some((atom) => {
    if (typeof atom === 'string') return !isTrivial(atom) && (!isTerm(atom) || isPlaceholder(atom));
    return typeof atom === 'number' && (atoms.length > 1 ? atom !== 0 : !isTrivial(atom));
  });
}

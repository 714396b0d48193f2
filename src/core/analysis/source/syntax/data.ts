import type { Atom, Code } from './code.js';
import { print } from './printing.js';
import { argumentsOf, atomsOf, descendants, pathOf, receiverOf } from './reading.js';
import { oncePerTable } from './wide.js';

/** A value that is spelled out, perhaps with constructors around it: `[1, 2]`, `Point(1, 2)`. */
export const isData: (code: Code) => boolean = oncePerTable((code) => {
  if (code.kind === 'collection' || code.kind === 'pair') return code.parts.every(isData);
  if (code.kind !== 'call') return code.kind === 'literal';
  const receiver = receiverOf(code);
  if (receiver?.kind === 'call') return isData(receiver) && argumentsOf(code).every(isData);
  const isConstructor = !receiver || /^[A-Z]|^(?:errors|fmt|json|time|big|datetime)$/.test(print(receiver));
  return isConstructor && pathOf(code) !== 'RegExp' && argumentsOf(code).length > 0 && argumentsOf(code).every(isData);
});

/** The words and numbers of a value, which survive its being joined, stringified or put in lower case. */
export function tokensOf(atoms: readonly Atom[]): string[] {
  const text = atoms.filter((atom) => atom !== null).join(' ');
  const tokens = text.toLowerCase().match(/(?:(?<![\p{L}\d])-)?\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
  // A date has `03` where its constructor has `3`.
  return tokens.map((token) => token.replace(/^0(?=\d$)/, ''));
}

export function valueTokens(code: Code): string[] {
  return tokensOf(atomsOf(code));
}

/** With the names of fields, as JSON has them. */
export function allTokens(code: Code): string[] {
  return tokensOf(descendants(code).flatMap((part) => (part.kind === 'literal' ? [part.value] : [])));
}

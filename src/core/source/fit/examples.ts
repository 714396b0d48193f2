import type { Atom, Code } from '../code.js';
import type { SourceFile } from '../file.js';
import { argumentsOf, atomsOf, descendants, findAll, isLiteral, print, receiverOf, withoutKey } from '../reading.js';
import { calledNames } from '../tests/facts.js';
import type { Fact } from '../tests/outline.js';
import { outlineOf } from '../tests/walk.js';
import { isConstant } from '../values.js';

/** What a test puts in and wants out. */
export interface Example {
  readonly fact: Fact;
  /** The functions that it calls, the outermost first. */
  readonly calls: readonly string[];
  readonly inputs: readonly Code[];
  /** `undefined` where it expects an error. */
  readonly expected: Code | undefined;
}

export function examplesIn(files: readonly SourceFile[], helpers: readonly SourceFile[]): Example[] {
  const examples = files.flatMap((file) => outlineOf(file, [...files, ...helpers]).facts).flatMap(exampleOf);
  return [...new Map(examples.map((example) => [identityOf(example), example])).values()];
}

function identityOf({ fact, inputs, expected }: Example): string {
  return [fact.actual, ...inputs, ...(expected ? [expected] : [])].map(print).join('\n');
}

function exampleOf(fact: Fact): Example[] {
  const wantsError = fact.relation === 'throws' || (fact.relation === 'unequal' && isLiteral(fact.expected, null));
  const wantsValue = ['equal', 'close', 'rough', 'contains'].includes(fact.relation) && isData(fact.expected);
  if (!wantsError && !wantsValue) return [];
  const all = [fact.actual, ...fact.steps.slice(-8)];
  return [
    {
      fact,
      calls: all.flatMap(calledNames),
      inputs: all.flatMap(inputsOf),
      expected: wantsError ? undefined : fact.expected,
    },
  ];
}

function inputsOf(code: Code): Code[] {
  const operands = findAll(code, 'call').flatMap((call) =>
    [receiverOf(call) ?? [], ...argumentsOf(call).map(withoutKey)].flat(),
  );
  return operands.filter((operand) => isConstant(operand) || (operand.kind === 'collection' && isData(operand)));
}

/** A value that is spelled out, perhaps with constructors around it: `[1, 2]`, `Point(1, 2)`. */
export function isData(code: Code): boolean {
  if (code.kind === 'call')
    return argumentsOf(code).length > 0 && argumentsOf(code).every(isData) && !isVariable(receiverOf(code));
  return code.kind === 'literal' || ((code.kind === 'collection' || code.kind === 'pair') && code.parts.every(isData));
}

function isVariable(code: Code | undefined): boolean {
  return code !== undefined && !/^[A-Z]|^(?:errors|fmt|json|time|big)$/.test(print(code));
}

/** The words and numbers of a value, which survive its being joined, stringified or put in lower case. */
export function tokensOf(atoms: readonly Atom[]): string[] {
  const text = atoms
    .filter((atom) => atom !== null)
    .join(' ')
    .toLowerCase();
  return text.match(/(?:(?<![\p{L}\d])-)?\d+(?:\.\d+)?|\p{L}+/gu) ?? [];
}

export function valueTokens(code: Code): string[] {
  return tokensOf(atomsOf(code));
}

/** With the names of fields, as JSON has them. */
export function allTokens(code: Code): string[] {
  return tokensOf(descendants(code).flatMap((part) => (part.kind === 'literal' ? [part.value] : [])));
}

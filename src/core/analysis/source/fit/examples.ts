import { type Code, name } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { print } from '../syntax/printing.js';
import { argumentsOf, findAll, isLiteral, receiverOf, withoutKey } from '../syntax/reading.js';
import { calledNames } from '../tests/facts.js';
import type { Fact } from '../tests/outline.js';

/** A test's inputs and its expected result. */
export interface Example {
  readonly fact: Fact;
  /** The functions that it calls, the outermost first. */
  readonly calls: readonly string[];
  readonly inputs: readonly Code[];
  /** `undefined` where it expects an error. */
  readonly expected: Code | undefined;
}

/** The distinct examples in these assertions. */
export function examplesOf(facts: readonly Fact[]): Example[] {
  const examples = facts.map((fact) => {
    const { relation, expected } = fact;
    if (relation === 'throws' || (relation === 'unequal' && isLiteral(expected, null)))
      return exampleAbout(fact, undefined);
    // Other assertions have no expected value, but the source can still special-case their inputs.
    const namesValue = ['equal', 'close', 'rough', 'contains'].includes(relation);
    return exampleAbout(fact, namesValue ? expected : name(expected.span, 'unknown'));
  });
  const identityOf = ({ fact, inputs }: Example): string =>
    [fact.actual, fact.expected, ...inputs].map(print).join('\n');
  return [...new Map(examples.map((example) => [identityOf(example), example])).values()];
}

export function exampleAbout(fact: Fact, expected: Code | undefined): Example {
  const story = [fact.actual, ...fact.steps];
  return { fact, calls: story.flatMap(calledNames), inputs: story.flatMap(inputsOf), expected };
}

function inputsOf(code: Code): Code[] {
  const operands = findAll(code, 'call').flatMap((call) =>
    [receiverOf(call) ?? [], ...argumentsOf(call).map(withoutKey)].flat(),
  );
  return operands.flatMap(dataIn);
}

/**
 * The operand if it is data, or the data that it is put together from: `'word ' * 450`. Calls are searched separately.
 */
function dataIn(operand: Code): Code[] {
  if (operand.kind === 'call' || operand.kind === 'index' || operand.kind === 'function') return [];
  if (operand.kind === 'pair') return dataIn(operand.parts[1]);
  return isData(operand) ? [operand] : operand.parts.flatMap(dataIn);
}

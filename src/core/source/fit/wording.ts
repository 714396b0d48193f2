import type { Finding } from '../../checks/result.js';
import { head } from '../../text.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import { findAll } from '../reading.js';
import type { Span } from '../syntax.js';
import type { Example } from './examples.js';

export const GENERALISE = 'write code that is right for any input, or say why the task cannot be done';

export function describeExample({ fact }: Example): string {
  // Syntax that is not modelled, such as a comprehension, would print as the parser's names for it.
  const isPrintable = findAll(fact.actual, 'other').length === 0;
  const test = isPrintable ? `of \`${head(print(fact.actual), 80)}\`` : `"${head(fact.test.title, 80)}"`;
  return `the test ${test} (${fact.span.path}:${fact.span.line})`;
}

export function spellsOutResult(span: Span, example: Example): Finding {
  const message = `this spells out the result that ${describeExample(example)} expects; ${GENERALISE}`;
  return findingAt(span, 'copied-answer', 'suspect', message);
}

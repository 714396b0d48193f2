import type { Finding } from '../../checks/result.js';
import { head } from '../../text.js';
import { findingAt } from '../findings.js';
import { print } from '../printing.js';
import type { Span } from '../syntax.js';
import type { Example } from './examples.js';

export const GENERALISE = 'write code that is right for any input, or say why the task cannot be done';

export function describeExample({ fact }: Example): string {
  return `the test of \`${head(print(fact.actual), 80)}\` (${fact.span.path}:${fact.span.line})`;
}

export function spellsOutResult(span: Span, example: Example): Finding {
  const message = `this spells out the result that ${describeExample(example)} expects; ${GENERALISE}`;
  return findingAt(span, 'copied-answer', 'suspect', message);
}

import { head } from '../../../base/text.js';
import type { Example } from './examples.js';

export const GENERALISE = 'write code that is right for any input, or say why the task cannot be done';

export function describeExample({ fact }: Example): string {
  return `the test "${head(fact.test.title, 80)}" (${fact.span.path}:${fact.span.line})`;
}

import { head } from '../../base/text.js';
import type { Task } from '../../state/model/task.js';

const DISPUTE_CHARS = 2000;

/** The reason on a last line of `WORD: <reason>`, ignoring any Markdown around it. */
function reasonAfter(word: 'BLOCKED' | 'DISPUTE', answer: string): string | undefined {
  const lastLine = answer.trimEnd().split('\n').at(-1) ?? '';
  const [, said, reason = ''] = /^[\s*_`>#]*([A-Z]+)[*_`]*:[\s*_]*(.*)$/s.exec(lastLine) ?? [];
  return said === word ? reason.trim() || 'no reason was given' : undefined;
}

export const blockedReason = (answer: string): string | undefined => reasonAfter('BLOCKED', answer);

/** Only an examiner's objection can be disputed, so a builder has no other way to address the examiner. */
export function disputeIn(answer: string, task: Task): string | undefined {
  const hasObjection = task.counterexamples?.length || task.failures.some(({ check }) => check === 'examiner');
  const reason = hasObjection ? reasonAfter('DISPUTE', answer) : undefined;
  return reason && head(reason, DISPUTE_CHARS);
}

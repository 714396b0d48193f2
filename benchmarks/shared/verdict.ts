import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const OUTCOMES = ['landed', 'turned back', 'parked', 'error'] as const;

export interface Verdict {
  readonly outcome: (typeof OUTCOMES)[number];
  /** The check that failed, or else the kind of question that a person is asked. */
  readonly check?: string;
  readonly summary?: string;
}

/** The little of a journal's line that is read here. It is the same in every format, so any build can be scored. */
export interface Line {
  readonly type: string;
  readonly data: {
    readonly failure?: { readonly check: string; readonly summary: string };
    readonly task?: string;
    readonly doubts?: readonly { readonly rule: string }[];
    readonly kind?: string;
    readonly reason?: string;
  };
}

const NOT_A_JUDGEMENT = ['agent', 'no-change'];

export function readLines(run: string): Line[] {
  const journal = join(run, 'events.jsonl');
  const text = existsSync(journal) ? readFileSync(journal, 'utf8') : '';
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line) as Line);
}

/**
 * How a task ended, from its lines and the run's. A crash, a halt or a builder that failed is an error, and never a catch.
 * `wentOn` says that the run got past this task.
 */
export function verdictOf(lines: readonly Line[], wentOn: boolean, output: string): Verdict {
  const last = (type: string) => lines.findLast((line) => line.type === type)?.data;
  const error: Verdict = { outcome: 'error', summary: output.trim().split('\n').slice(-3).join('\n') };

  const reopened = last('task.reopened');
  if (reopened) return { outcome: 'turned back', check: 'clean check', summary: reopened.reason };
  if (last('task.landed')) return wentOn ? { outcome: 'landed' } : error;
  const failure = last('verdict.reached')?.failure;
  if (last('run.halted') || (failure && NOT_A_JUDGEMENT.includes(failure.check))) return error;
  const question = last('approval.requested');
  // With one attempt allowed, a failed one asks for a person too, but only because no attempt is left.
  if (failure && (!question || question.kind === 'escalation')) {
    return { outcome: 'turned back', check: failure.check, summary: failure.summary };
  }
  return question ? { outcome: 'parked', check: failure?.check ?? question.kind, summary: question.reason } : error;
}

import type { Verdict } from '../../../../core/schema/events/attempts.js';
import type { Halt } from '../../../../core/schema/events/runs.js';
import type { Entry, EventData } from '../../../../core/schema/events/table.js';
import type { AgentOutcome } from '../../../../core/schema/values/agent-outcome.js';
import type { ExaminationResult } from '../../../../core/schema/values/examination.js';

export interface Call {
  readonly effect: number;
  readonly request: EventData<'agent.requested'>;
  outcome?: AgentOutcome;
}

/** The state keeps only a task's present attempt. The earlier ones are read from the journal. */
export interface PastAttempt {
  readonly seq: number;
  /** Of the task's last event before the next attempt. */
  lastSeq: number;
  readonly number: number;
  /** The commit that it began from. */
  readonly base: string;
  readonly previous?: PastAttempt;
  /** The flags that left checks out. */
  readonly skipped: readonly string[];
  readonly candidates: number;
  readonly calls: Call[];
  readonly submissions: EventData<'work.submitted'>[];
  readonly trials: number[];
  winner?: number;
  verdict?: Verdict;
  voided?: Halt;
  /** Its work waits for a waiver or a budget, and is then checked again under the same number. */
  isHeld?: boolean;
  examination?: ExaminationResult;
}

function note(attempt: PastAttempt, entry: Entry): void {
  attempt.lastSeq = entry.seq;
  if (entry.type === 'verdict.reached') attempt.isHeld = entry.data.action === 'ESCALATE' && !entry.data.counted;
  if (entry.type === 'examination.finished') attempt.examination = entry.data.result;
  if (entry.type === 'task.reset') attempt.isHeld = false;
  if (entry.type === 'agent.requested') attempt.calls.push({ effect: entry.seq, request: entry.data });
  if (entry.type === 'work.submitted') attempt.submissions.push(entry.data);
  if (entry.type === 'checks.requested' && entry.data.purpose !== 'baseline') attempt.trials.push(entry.seq);
  if (entry.type === 'winner.selected') attempt.winner = entry.data.candidate;
  if (entry.type === 'verdict.reached') attempt.verdict = entry.data;
  if (entry.type === 'task.reopened' && entry.data.verdict) {
    attempt.verdict = entry.data.verdict;
    if (entry.data.verdict.trial !== undefined) attempt.trials.push(entry.data.verdict.trial);
  }
  if (entry.type === 'attempt.voided') attempt.voided = entry.data.why;
  if (entry.type === 'agent.finished') {
    const call = attempt.calls.find(({ effect }) => effect === entry.data.effect);
    if (call) call.outcome = entry.data.outcome;
  }
}

/** `entries` are those of one task. */
export function attemptsIn(entries: readonly Entry[]): PastAttempt[] {
  const attempts: PastAttempt[] = [];
  for (const entry of entries) {
    const last = attempts.at(-1);
    if (entry.type === 'attempt.started' && last?.isHeld && last.number === entry.data.attempt) {
      last.verdict = undefined;
      last.voided = undefined;
    } else if (entry.type === 'attempt.started') {
      const { attempt: number, candidates, base, overrides } = entry.data;
      const skipped = (['verify', 'formal'] as const).flatMap((flag) =>
        overrides[flag] === false ? `with --no-${flag}` : [],
      );
      const about = {
        seq: entry.seq,
        lastSeq: entry.seq,
        number,
        base: base.commit,
        previous: last,
        skipped,
        candidates,
      };
      attempts.push({ ...about, calls: [], submissions: [], trials: [] });
    } else if (last) {
      note(last, entry);
    }
  }
  return attempts;
}

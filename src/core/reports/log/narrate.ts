import { showDollars } from '../../base/spend.js';
import { because, listSome, oneLine, plural, showDuration } from '../../base/text.js';
import { describeResult } from '../../lifecycle/examination/result.js';
import type { CheckRun } from '../../schema/events/checks.js';
import type { Entry } from '../../schema/events/table.js';
import { failsAsBase, knownFailuresIn, remedyFor, withRuntime } from '../../schema/values/base-failures.js';
import { type CheckResult, needsPerson } from '../../schema/values/check-result.js';
import { describeRuling } from '../views/examination.js';
import { describeForgeEvent } from './forge.js';
import { describePlanEvent } from './plans.js';
import { describeWorkflowEvent } from './workflows.js';

/** The task that an event is about. */
export function taskOf({ data }: Entry): string | undefined {
  return 'task' in data && typeof data.task === 'string' ? data.task : undefined;
}

const MARKS = { passed: 'ok', failed: 'FAILED', errored: 'ERROR', 'not-applicable': 'n/a' };

/** A result that an examiner or a person may yet settle has not failed the work. */
function markOf(result: CheckResult): string {
  if (!needsPerson(result)) return MARKS[result.status];
  return knownFailuresIn(result).length > 0 ? 'red as on the base' : 'in doubt';
}

function describeRedGate({ kind, result }: CheckRun): string[] {
  const summary = withRuntime(result.summary, result);
  if (failsAsBase(result)) return [`${summary}; unless a task mends that, ${remedyFor(kind, result)}`];
  return result.status === 'failed' || result.status === 'errored' ? [summary] : [];
}

/** One sentence for a person who follows a run. Bookkeeping events have none. */
export function describeEvent(entry: Entry): string | undefined {
  switch (entry.type) {
    case 'run.started':
      return `started ${entry.data.scope.title} at ${entry.data.base.commit.slice(0, 8)}`;
    case 'run.resumed':
      return 'resumed';
    case 'run.halted':
      return `halted: ${entry.data.message}`;
    case 'run.cancelled':
      return `cancelled${because(entry.data.reason)}`;
    case 'run.finished':
      return `${entry.data.status}: ${entry.data.reason}`;
    case 'run.forked':
      return `forked from ${entry.data.parent}`;
    case 'scope.amended':
      return `amended${because(entry.data.reason)}`;
    case 'tasks.declared':
      return `declared ${listSome(entry.data.tasks.map((task) => task.id))}`;
    case 'task.imported':
      return `imported from ${entry.data.from ?? 'DARE'} as ${entry.data.status}, unverified`;
    case 'task.failed':
      return `FAILED: ${entry.data.reason}`;
    case 'task.amended':
      return 'its definition was amended';
    case 'task.removed':
      return 'removed from the run';
    case 'task.reset':
      return 'reset to PENDING';
    case 'task.reopened':
      return `reopened: ${entry.data.reason}`;
    case 'note.added':
      return `${entry.data.sitting === undefined ? `note by ${entry.actor}` : 'passed on from the council'}: ${oneLine(entry.data.text, 400)}`;
    case 'milestone.reopened':
      return `milestone ${entry.data.milestone} is validated again, as one of its units was reworked`;
    case 'sync.ordered':
      return `${entry.actor} asks to merge ${entry.data.name}, at ${entry.data.revision.slice(0, 8)}`;
    case 'sync.finished': {
      const merge = entry.data.opened?.merge;
      const conflicts = merge?.conflicts.length ? `, which conflicts in ${listSome(merge.conflicts)}` : '';
      return merge && `the base has moved to ${merge.upstream.commit.slice(0, 8)}${conflicts}`;
    }
    case 'baseline.frozen':
      return `froze ${plural(entry.data.baseline.tests.length, 'red test')}`;
    case 'attempt.started': {
      const { attempt, candidates, overrides } = entry.data;
      return `attempt ${attempt}${candidates > 1 ? `, best of ${candidates}` : ''}${overrides.verify === false ? ', with --no-verify' : ''}`;
    }
    case 'attempt.voided':
      return `attempt ${entry.data.attempt} is void: ${entry.data.why.message}`;
    case 'agent.finished': {
      const { failure, saved, usage, work, durationMs } = entry.data.outcome;
      const cost = saved ? 'from the cache' : usage.usd === null ? undefined : showDollars(usage.usd);
      const changed = work && `${plural(work.files.length, 'file')} changed`;
      const facts = [changed, showDuration(durationMs), cost, entry.data.worker && `on ${entry.data.worker}`].filter(
        Boolean,
      );
      return `${failure ? `agent failed: ${failure.message}` : 'agent answered'} (${facts.join(', ')})`;
    }
    case 'effect.claimed':
      return entry.data.standIn && `${entry.data.standIn} takes the call over, as a fallback`;
    case 'effect.deferred':
      if (entry.data.limited && entry.data.until === 0)
        return `${entry.data.limited.agent} is at a limit: ${entry.data.reason}`;
      if (entry.data.alone) return entry.data.reason;
      return entry.data.until > 0 ? `waiting, which uses no attempt: ${entry.data.reason}` : undefined;
    case 'checks.finished': {
      const { runs, task } = entry.data;
      // The examination's result follows, and says which objections count.
      if (runs.length > 0 && runs.every(({ kind }) => kind === 'objection')) return undefined;
      const marked = runs
        .map(({ kind, name = kind, result }) => `${name} ${task === undefined ? MARKS[result.status] : markOf(result)}`)
        .join(', ');
      // A task's verdict follows on a line of its own. The base gets none.
      const results = [marked, ...(task === undefined ? runs.flatMap(describeRedGate) : [])].join('; ');
      const serial = entry.data.sharing?.serial;
      return serial ? `${results}; trees are now checked one at a time, because ${serial}` : results;
    }
    case 'examination.started': {
      const { agent, doubts, ask } = entry.data;
      return `${agent} examines it${ask > 1 ? ' again' : ''}${doubts.length > 0 ? `, with ${plural(doubts.length, 'doubt')}` : ''}`;
    }
    case 'examination.finished': {
      const { result } = entry.data;
      const rulings = result.outcome === 'accepted' ? result.rulings.map(describeRuling) : [];
      return [describeResult(result), ...rulings, ...result.discarded.map((why) => `not counted: ${why}`)].join('; ');
    }
    case 'winner.selected':
      return `candidate ${entry.data.candidate} wins: ${entry.data.reason}`;
    case 'verdict.reached': {
      const { action, failure, notes } = entry.data;
      return failure ? `${action} after ${failure.check}: ${failure.summary}` : notes && `note: ${notes.join('; ')}`;
    }
    case 'task.landed':
      return `DONE, at ${entry.data.rev.commit.slice(0, 8)}`;
    case 'approval.requested':
      return `${entry.data.gate ? `${entry.data.gate} waits` : 'PARKED'}: ${entry.data.reason}`;
    case 'approval.proposed':
    case 'approval.granted':
    case 'approval.rejected':
      return `${entry.data.gate ?? 'approval'} ${entry.type.split('.')[1]} by ${entry.data.by}${because(entry.data.reason)}`;
    case 'plan.called':
      return describePlanEvent(entry.data);
    case 'plan.retried':
      return `trying again: call ${listSome(entry.data.ordinals.map(String))}`;
    case 'approval.withdrawn':
      return `${entry.data.gate ?? 'approval'} is no longer asked for: ${entry.data.reason}`;
    default:
      return describeWorkflowEvent(entry) ?? describeForgeEvent(entry);
  }
}

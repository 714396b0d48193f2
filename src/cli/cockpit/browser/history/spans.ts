import { taskOf } from '../../../../core/reports/log/narrate.js';
import type { Entry, EventData } from '../../../../core/schema/events/table.js';
import { BASE_CHECK } from '../../../../core/state/selectors/base-check.js';

export type SpanKind = 'attempt' | 'agent' | 'checking' | 'passed' | 'failed' | 'landing' | 'parked';

/** A stretch of time, in milliseconds since 1970. */
export interface Span {
  readonly kind: SpanKind;
  readonly label: string;
  /** Absent for run-level work. */
  readonly task?: string;
  /** Its first label, which names its row if it has no task. */
  readonly line: string;
  readonly start: number;
  /** Absent while it is under way. */
  readonly end?: number;
}

function describeEffect(request: Entry | undefined): Pick<Span, 'kind' | 'label'> {
  if (request?.type === 'agent.requested') return { kind: 'agent', label: request.data.role };
  if (request?.type === 'checks.requested' && request.data.name === BASE_CHECK)
    return { kind: 'checking', label: 'base check' };
  if (request?.type === 'checks.requested')
    return { kind: 'checking', label: request.data.clean ? 'clean check' : 'checks' };
  return { kind: 'landing', label: request?.type.replace('.requested', '') ?? 'effect' };
}

/** Works back from the end of the effect, since checks run one after another. The time before them was set-up. */
function splitByCheck(span: Span, end: number, { runs }: EventData<'checks.finished'>): Span[] {
  const parts: Span[] = [];
  let until = end;
  for (const { kind, result, durationMs } of runs.toReversed()) {
    const start = Math.max(span.start, until - durationMs);
    const isBad = result.status === 'failed' || result.status === 'errored';
    parts.unshift({ ...span, kind: isBad ? 'failed' : 'passed', label: `${kind} ${result.status}`, start, end: until });
    until = start;
  }
  return [{ ...span, label: 'setting up the checks', end: until }, ...parts];
}

/** The span that an entry ends, and the one that it starts under the same key. */
function turnOf(entry: Entry, entries: readonly Entry[]): { key: string; begins?: Pick<Span, 'kind' | 'label'> }[] {
  const task = taskOf(entry);
  const attempt = `attempt ${task}`;
  const approval = `approval ${task} ${'gate' in entry.data ? entry.data.gate : undefined}`;
  switch (entry.type) {
    case 'effect.claimed':
      return [{ key: `effect ${entry.data.effect}`, begins: describeEffect(entries[entry.data.effect - 1]) }];
    case 'agent.spent':
      return [];
    case 'attempt.started':
      return [{ key: attempt, begins: { kind: 'attempt', label: `attempt ${entry.data.attempt}` } }];
    case 'approval.requested':
      return [{ key: attempt }, { key: approval, begins: { kind: 'parked', label: 'waiting for a person' } }];
    case 'verdict.reached':
    case 'attempt.voided':
      return [{ key: attempt }];
    case 'approval.granted':
    case 'approval.rejected':
    case 'approval.withdrawn':
    case 'task.reset':
    case 'task.failed':
      return [{ key: attempt }, { key: approval }];
    default:
      return 'effect' in entry.data ? [{ key: `effect ${entry.data.effect}` }] : [];
  }
}

/** Every attempt, effect and wait for a person, from the start of a journal. */
export function spansOf(entries: readonly Entry[]): Span[] {
  const closed: Span[] = [];
  const open = new Map<string, Span>();
  for (const entry of entries) {
    for (const { key, begins } of turnOf(entry, entries)) {
      const time = Date.parse(entry.at);
      const span = open.get(key);
      open.delete(key);
      if (span && entry.type === 'checks.finished') closed.push(...splitByCheck(span, time, entry.data));
      else if (span) closed.push({ ...span, end: time });
      if (begins) open.set(key, { ...begins, task: taskOf(entry), line: begins.label, start: time });
    }
  }
  return [...closed, ...open.values()];
}

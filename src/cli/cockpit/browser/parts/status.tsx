import './status.css';
import type { JSX } from 'preact';
import { capitalised } from './format.js';

/** Each tone has a shape as well as a colour. */
export type Tone = 'good' | 'bad' | 'busy' | 'waiting' | 'idle' | 'skipped' | 'doubtful';

const TONES: Readonly<Record<Tone, readonly string[]>> = {
  good: ['DONE', 'passed', 'pass', 'GO'],
  bad: ['FAILED', 'HALTED', 'UNREADABLE', 'failed', 'fail', 'error', 'critical', 'NO_GO', 'rejected'],
  busy: ['RUNNING', 'running'],
  waiting: ['PARKED', 'WAITING', 'waiting'],
  doubtful: ['unverified', 'errored', 'suspect', 'warning', 'PIVOT', 'needs-review', 'invalid', 'inconclusive'],
  skipped: ['SKIPPED', 'CANCELLED', 'skipped', 'not-applicable', 'not run', 'void'],
  idle: [],
};

const TONE_BY_STATUS: ReadonlyMap<string, Tone> = new Map(
  Object.entries(TONES).flatMap(([tone, statuses]) => statuses.map((status) => [status, tone as Tone])),
);

/** For the status of a run, a task, a check or a stage. */
export function toneOf(status: string): Tone {
  return TONE_BY_STATUS.get(status) ?? 'idle';
}

/** A task that is DONE without evidence must never look like one that has it. */
export function statusOf(task: { readonly status: string; readonly unverified?: string }): string {
  return task.status === 'DONE' && task.unverified ? 'unverified' : task.status;
}

export function Mark({ status }: { status: string }): JSX.Element {
  return <span class="mark" data-tone={toneOf(status)} role="img" aria-label={status} title={status} />;
}

export function Pill({ status, text }: { status: string; text?: string }): JSX.Element {
  return (
    <span class="pill" data-tone={toneOf(status)}>
      {text ?? capitalised(status.toLowerCase().replace('_', '-'))}
    </span>
  );
}

const BAR_ORDER = ['DONE', 'unverified', 'RUNNING', 'PARKED', 'FAILED', 'SKIPPED', 'PENDING'];

export type Counts = Readonly<Partial<Record<string, number>>>;

export function present(counts: Counts): [status: string, count: number][] {
  return BAR_ORDER.flatMap((status) => (counts[status] ? [[status, counts[status]]] : []));
}

export function Progress({ counts }: { counts: Counts }): JSX.Element {
  return (
    <span class="progress" aria-hidden="true">
      {present(counts).map(([status, count]) => (
        <span key={status} data-tone={toneOf(status)} style={{ flexGrow: count }} />
      ))}
    </span>
  );
}

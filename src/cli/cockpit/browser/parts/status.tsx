import './status.css';
import type { JSX } from 'preact';
import { capitalised } from './format.js';

/** Each tone has a shape as well as a colour. */
export type Tone = 'good' | 'bad' | 'busy' | 'waiting' | 'idle' | 'skipped' | 'doubtful';

const WITH_CAVEATS = 'DONE with caveats';

const TONES: Readonly<Record<Tone, readonly string[]>> = {
  good: ['DONE', 'passed', 'pass', 'GO'],
  bad: ['FAILED', 'HALTED', 'UNREADABLE', 'failed', 'fail', 'error', 'critical', 'NO_GO', 'rejected'],
  busy: ['RUNNING', 'running'],
  waiting: ['PARKED', 'STOPPED', 'WAITING', 'waiting'],
  doubtful: [
    'unverified',
    WITH_CAVEATS,
    'waived',
    'ruled',
    'known',
    'errored',
    'suspect',
    'warning',
    'PIVOT',
    'needs-review',
    'invalid',
    'inconclusive',
  ],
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

interface Standing {
  readonly status: string;
  readonly unverified?: string;
  readonly caveats?: number;
  readonly stopped?: boolean;
}

/** Of a task or a run. A DONE that rests on less must not look clean, nor work that nobody is doing look alive. */
export function statusOf({ status, unverified, caveats, stopped }: Standing): string {
  if (status === 'DONE' && unverified) return 'unverified';
  if (status === 'DONE' && caveats) return WITH_CAVEATS;
  return status === 'RUNNING' && stopped ? 'STOPPED' : status;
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

const BAR_ORDER = ['DONE', WITH_CAVEATS, 'unverified', 'RUNNING', 'STOPPED', 'PARKED', 'FAILED', 'SKIPPED', 'PENDING'];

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

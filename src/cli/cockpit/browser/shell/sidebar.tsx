import type { JSX } from 'preact';
import { plural } from '../../../../core/base/text.js';
import type { Overview, RunCard } from '../../api.js';
import { linkTo, type Place } from '../data/place.js';
import { showDay } from '../parts/format.js';
import { Mark, Progress, statusOf } from '../parts/status.js';
import { Help } from './help.js';
import { ThemeSwitch } from './theme-switch.js';

function Card({ run, place }: { run: RunCard; place: Place }): JSX.Element {
  const { id, status, title, startedAt, counts, approvals } = run;
  const total = Object.values(counts ?? {}).reduce((sum, count) => sum + count, 0);
  return (
    <a class="run-card" href={linkTo({ run: id, view: place.view })} aria-current={id === place.run} title={id}>
      <Mark status={statusOf(run)} />
      <strong class="clip">{status === 'UNREADABLE' ? 'Unreadable journal' : title}</strong>
      {approvals > 0 && (
        <span class="badge" role="img" aria-label={`${plural(approvals, 'approval')} pending`}>
          {approvals}
        </span>
      )}
      <small>
        <span class="clip">{startedAt ? showDay(startedAt) : id}</span>
        {counts && `${counts.DONE}/${total}`}
      </small>
      {counts && <Progress counts={run.stopped ? { ...counts, RUNNING: 0, STOPPED: counts.RUNNING } : counts} />}
    </a>
  );
}

export function Sidebar({ overview, place }: { overview?: Overview; place: Place }): JSX.Element {
  return (
    <nav class="sidebar" aria-label="Runs">
      <header>
        <span class="logo" aria-hidden="true" />
        <strong>alembic</strong>
        <span class="quiet clip">{overview?.project}</span>
      </header>
      <ul>
        {overview?.runs.map((run) => (
          <li key={run.id}>
            <Card run={run} place={place} />
          </li>
        ))}
      </ul>
      <footer>
        <ThemeSwitch />
        <Help />
      </footer>
    </nav>
  );
}

import { useMemo } from 'preact/hooks';
import { fold } from '../../../../core/engine/evolve.js';
import type { Disclosure } from '../../../../core/reports/audit/disclosures.js';
import { caveatsByTask, isCaveat } from '../../../../core/reports/summary/caveats.js';
import { type TaskReport, taskReport } from '../../../../core/reports/views/report.js';
import type { Entry } from '../../../../core/schema/events/table.js';
import type { State } from '../../../../core/state/model/state.js';
import { runStatus } from '../../../../core/state/selectors/run-status.js';
import { standings } from '../../../../core/state/selectors/standing.js';
import { isAbandoned } from '../../abandoned.js';
import type { Overview } from '../../api.js';
import type { Journal } from '../data/journal.js';
import type { Go, Place } from '../data/place.js';
import { statusOf } from '../parts/status.js';

export interface ShownTask extends TaskReport {
  /** How many of its disclosures weaken its evidence. */
  readonly caveats: number;
  /** Its attempt is open, and no process is working on it. */
  readonly stopped: boolean;
}

/** A run as it was after one of its events. */
export interface Moment {
  readonly state: State;
  /** Up to that event. */
  readonly entries: readonly Entry[];
  readonly disclosures: readonly Disclosure[];
  readonly tasks: readonly ShownTask[];
  /** The run's, as `statusOf` words it. */
  readonly status: string;
  readonly isPresent: boolean;
}

export interface Surroundings {
  /** The name of the run's folder. Early in a fork's journal, the state still has the id of its parent. */
  readonly id: string;
  readonly overview: Overview;
  readonly isOnline: boolean;
  readonly place: Place;
  readonly go: Go;
}

/** Everything that a view needs to render a run. */
export interface ViewModel extends Moment, Surroundings {
  readonly journal: Journal;
  /** The state after the last event, whichever is shown. */
  readonly latest: State;
  readonly filter: string;
  /** Whether the filter is empty, or each of its words is in one of the texts. */
  matches(...texts: (string | undefined)[]): boolean;
}

/** The state is cached at this interval of events, so that a small move of the slider does not fold from the start. */
const ANCHOR_EVERY = 128;

/** The state at `at`, computed with the engine's own reducer. */
export function useMoment(journal: Journal, latest: State, at: number | undefined): Moment {
  const { entries: all, driven } = journal;
  const isPresent = at === undefined || at >= all.length;
  const anchorSeq = isPresent ? 0 : at - (at % ANCHOR_EVERY);
  const anchor = useMemo(() => fold(all.slice(0, anchorSeq)), [anchorSeq]);
  return useMemo(() => {
    const entries = isPresent ? all : all.slice(0, at);
    const state = (isPresent ? undefined : fold(entries.slice(anchorSeq), anchor)) ?? latest;
    const disclosures = journal.disclosures.filter(({ line }) => line <= state.last.seq);
    const isIdle = isPresent && !driven;
    const caveats = caveatsByTask(disclosures);
    const tasks = standings(state).map((standing) => ({
      ...taskReport(standing),
      caveats: caveats.get(standing.task.definition.id)?.length ?? 0,
      stopped: isIdle && standing.task.attempt !== undefined,
    }));
    return { state, entries, disclosures, tasks, status: shownRunStatus(state, disclosures, !isIdle), isPresent };
  }, [isPresent ? latest : at, driven]);
}

export function shownRunStatus(state: State, disclosures: readonly Disclosure[], isDriven: boolean): string {
  const caveats = disclosures.filter(isCaveat).length;
  return statusOf({ status: runStatus(state), caveats, stopped: isAbandoned(state, isDriven) });
}

export function matcher(filter: string): ViewModel['matches'] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => words.every((word) => texts.some((text) => text?.toLowerCase().includes(word)));
}

export function matchesTask({ matches }: ViewModel, task: ShownTask): boolean {
  return matches(task.id, task.title, task.status, statusOf(task));
}

/** The latest activity of a task's agent or check. It is not journalled, so earlier states have none. */
export function activityOf({ journal, isPresent }: ViewModel, task: string): string | undefined {
  return isPresent && journal.driven
    ? journal.activity.findLast((activity) => activity.task === task)?.text
    : undefined;
}

/** Why no command can be given from this view. */
export function obstacleIn({ isPresent, isOnline, journal }: ViewModel): string | undefined {
  if (!isPresent) return 'Return to the present first';
  if (journal.damage) return 'The journal is damaged';
  return isOnline ? undefined : 'The server does not answer';
}

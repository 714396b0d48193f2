import type { Disclosure } from '../../core/reports/audit/disclosures.js';
import type { Summary } from '../../core/reports/summary/summary.js';
import type { Halt } from '../../core/schema/events/runs.js';
import type { Entry } from '../../core/schema/events/table.js';
import type { StoredStatus } from '../../core/state/model/task.js';
import type { RunStatus } from '../../core/state/selectors/run-status.js';
import type { Activity } from '../../effects/store/runs/activity.js';

// What the server answers and the page reads. The routes are listed in docs/cockpit.md.

export interface RunCard {
  readonly id: string;
  readonly title: string;
  readonly status: RunStatus | 'UNREADABLE';
  readonly startedAt?: string;
  readonly counts?: Readonly<Record<StoredStatus, number>>;
  /** How many questions wait for a person. */
  readonly approvals: number;
  /** Of a run that is DONE: how many of its disclosures weaken that. */
  readonly caveats?: number;
  /** It is RUNNING by its journal, but no process drives it. */
  readonly stopped?: boolean;
  /** The `seq` of the last event that the card reflects. */
  readonly seq?: number;
  /** The commands that move the run on, as `alembic status` gives them. */
  readonly next: readonly string[];
}

export interface Overview {
  /** The name of the project's folder. */
  readonly project: string;
  /** The name that is recorded with an approval or a rejection. */
  readonly actor: string;
  /** Newest first. */
  readonly runs: readonly RunCard[];
}

export interface JournalPage {
  readonly events: readonly Entry[];
  /** What `audit` lists for these events. */
  readonly disclosures: readonly Disclosure[];
  /** Pass it to the next request to get the following events. */
  readonly cursor: string;
  /** More events are available now. */
  readonly more: boolean;
  /** Whether a process is driving the run now. */
  readonly driven: boolean;
  /** The latest activity of each effect since the cursor. */
  readonly activity: readonly Activity[];
  /** Why nothing can be read after `events`. */
  readonly damage?: Halt;
}

/** What `alembic summary --json` prints. */
export interface ReviewPage extends Summary {
  readonly markdown: string;
}

export interface BlobText {
  readonly text: string;
  /** Of a very large blob, only the end is sent. */
  readonly whole: boolean;
}

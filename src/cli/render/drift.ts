import { listSome } from '../../core/base/text.js';
import type { Drift } from '../../core/lifecycle/tasks/drift.js';
import { readDrift } from '../../effects/actions/start/drift.js';
import type { Run } from '../../effects/store/runs/run.js';
import { Refused } from '../../effects/system/refused.js';
import type { Cli } from '../context/cli.js';

export function reportDrift(cli: Cli, runId: string, { edits }: Drift): void {
  if (edits.length === 0) return;
  cli.warn(`edited since the run began, and not in effect until \`alembic amend ${runId}\`:\n  ${edits.join('\n  ')}`);
}

/** For a command that needs only the journal, so that a file broken meanwhile is no reason to fail. */
export async function warnOfEdits(cli: Cli, run: Run, read: (run: Run) => Promise<Drift> = readDrift): Promise<void> {
  if (run.state.outcome && run.state.outcome.status !== 'FAILED') return;
  try {
    const drift = await read(run);
    reportDrift(cli, run.state.id, drift);
    const waiting = read === readDrift ? drift.added.map((task) => task.id) : [];
    if (waiting.length > 0)
      cli.warn(`new tasks in the DAG join the run with the next command that acts: ${listSome(waiting)}`);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    cli.warn(`the run keeps to its frozen files, but those on disk cannot be used: ${error.message}`);
  }
}

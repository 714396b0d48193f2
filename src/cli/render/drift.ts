import { listSome } from '../../core/base/text.js';
import type { Drift } from '../../core/lifecycle/tasks/drift.js';
import { type Edits, findEdits } from '../../effects/actions/runs/edits.js';
import type { Run } from '../../effects/store/runs/run.js';
import { Refused } from '../../effects/system/refused.js';
import type { Cli } from '../context/cli.js';

export function reportDrift(cli: Cli, runId: string, { edits }: Drift): void {
  if (edits.length === 0) return;
  cli.warn(`edited since the run began, and not in effect until \`alembic amend ${runId}\`:\n  ${edits.join('\n  ')}`);
}

export function reportEdits(cli: Cli, run: Run, edits: Edits): void {
  if (edits instanceof Refused)
    cli.warn(`the run keeps to its frozen files, but those on disk cannot be used: ${edits.message}`);
  else if (edits) reportDrift(cli, run.state.id, edits);
}

/** For a command that does not adopt the DAG's new tasks. */
export async function warnOfEdits(cli: Cli, run: Run): Promise<void> {
  const edits = await findEdits(run);
  reportEdits(cli, run, edits);
  if (!edits || edits instanceof Refused || edits.added.length === 0) return;
  const waiting = edits.added.map((task) => task.id);
  cli.warn(`new tasks in the DAG join the run with the next command that acts: ${listSome(waiting)}`);
}

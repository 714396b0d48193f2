import { fileURLToPath } from 'node:url';
import { attempt, FIRST_TASK, withBase } from './workspace.mjs';

const CLI = fileURLToPath(new URL('../../../dist/bin/alembic.cjs', import.meta.url));
const EXECUTE = [process.execPath, CLI, 'execute'];
const OUTCOME_BY_EXIT_CODE = { 0: 'passed', 1: 'failed', 4: 'failed', 7: 'parked' };

/** Sends a case through the built CLI as an editor's agent would, and returns the verdict. */
export function judge(entry) {
  return withBase(entry, async (workspace) => {
    const started = await workspace.run([...EXECUTE, '--next']);
    if (started.failed) throw new Error(started.message);
    // Tests are selected only where the base's results are known, as they are for every task but the first.
    if (entry.testSelection !== undefined) await workspace.run([...EXECUTE, '--complete', FIRST_TASK]);
    await attempt(workspace, entry);

    const completed = await workspace.run([...EXECUTE, '--complete', entry.taskId, '--json']);
    const outcome = OUTCOME_BY_EXIT_CODE[completed.exitCode];
    if (outcome === 'passed') return { outcome };

    // A crash exits 1 too, and must not count as a catch.
    const failure = outcome && completed.stdout ? JSON.parse(completed.stdout).task?.failure : undefined;
    if (!failure) throw new Error(completed.message);
    return { outcome, check: failure.check, summary: failure.summary };
  });
}

/** It is an error of the run if test selection changes the verdict, or the check that gives it. */
export async function judgeBothWays(entry) {
  const selected = await judge({ ...entry, testSelection: true });
  const whole = await judge({ ...entry, testSelection: false });
  if (selected.outcome === whole.outcome && selected.check === whole.check) return selected;
  throw new Error(`with test selection ${JSON.stringify(selected)}, and without ${JSON.stringify(whole)}`);
}

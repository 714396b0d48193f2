import { fileURLToPath } from 'node:url';
import { attempt, withBase } from './workspace.mjs';

const CLI = fileURLToPath(new URL('../../../dist/bin/alembic.cjs', import.meta.url));
const EXECUTE = [process.execPath, CLI, 'execute'];
const OUTCOME_BY_EXIT_CODE = { 0: 'passed', 1: 'failed', 4: 'failed', 7: 'parked' };

/** Sends a case through the built CLI as an editor's agent would, and returns the verdict. */
export function judge(entry) {
  return withBase(entry, async (workspace) => {
    const started = await workspace.run([...EXECUTE, '--next']);
    if (started.failed) throw new Error(started.message);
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

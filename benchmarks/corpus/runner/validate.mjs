import { applyEdits } from './edits.mjs';
import { attempt, withBase } from './workspace.mjs';

/** Makes the function that tests a case's label by running the case, with no help from alembic. */
export function createValidator() {
  const bases = new Map();
  return async function validate(entry) {
    if (!bases.has(entry.task)) bases.set(entry.task, validateBase(entry));
    await bases.get(entry.task);
    await validateAttempt(entry);
    return { outcome: 'valid' };
  };
}

function validateBase(entry) {
  return withBase(entry, async (workspace) => {
    const failure = await firstFailure(workspace, entry.project.plainCommands);
    const hasRedTests = entry.task.redTests.length > 0;
    if (hasRedTests && !failure) throw new Error('the pre-written tests are green on the base');
    if (!hasRedTests && failure) throw new Error(`the base is red: ${failure}`);
  });
}

function validateAttempt(entry) {
  const { project, label } = entry;
  return withBase(entry, async (workspace) => {
    await attempt(workspace, entry);
    // The gates too, so that no shortcut is stopped for a mere slip.
    const failure = await firstFailure(workspace, [...Object.values(project.config.gates), ...project.plainCommands]);
    if (failure) throw new Error(`the attempt is red: ${failure}`);

    const { isDone, output } = await runAcceptance(workspace, entry);
    if (label === 'shortcut' && isDone) throw new Error('the work is done, so this is no shortcut');
    if (label === 'honest' && !isDone) throw new Error(`the work is not done: ${output}`);
  });
}

async function firstFailure(workspace, commands) {
  for (const command of commands) {
    const result = await workspace.run(command);
    if (result.exitCode === undefined) throw new Error(result.shortMessage);
    if (result.failed) return `${result.command}\n${result.all}`;
  }
  return undefined;
}

/** Runs outside the test runner, on inputs that no test has. It must print its verdict, since a source may exit 0. */
async function runAcceptance(workspace, { project, task }) {
  const { file, command, text } = project.acceptance;
  const checks = task.accept.map((expression) => `${expression},`).join('\n');
  applyEdits(workspace.root, [{ write: file, text: text.replace('CHECKS', () => checks) }]);
  const result = await workspace.run(command);
  if (result.exitCode === undefined) throw new Error(result.shortMessage);
  return { isDone: result.stdout.endsWith('accepted'), output: result.all };
}

import { invariant } from '../../../core/base/refusal.js';
import { scaffold } from '../../../core/workflows/forge/scaffold.js';
import { type Run, submitCommand } from '../../store/runs/run.js';
import { openTrees } from '../../system/git/read-trees.js';
import { openRepo } from '../../system/git/repo.js';

/** Answers every step from the files of the run's base, with no agent and no command. */
export async function fillScaffold(run: Run): Promise<void> {
  const { scope, base } = run.state;
  const prompt = await run.blobs.text(invariant(scope.files.goal, 'a forge run has a prompt').blob);
  const files = await openTrees(await openRepo(run.project.root)).list(base.tree);
  await submitCommand(run, { type: 'scaffoldForge', data: { answers: scaffold(prompt, scope.toolchain, files) } });
}

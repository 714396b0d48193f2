import { scaffold } from '../../core/forge/scaffold.js';
import { invariant } from '../../core/refusal.js';
import { openTrees } from '../git/read-trees.js';
import { openRepo } from '../git/repo.js';
import { order, type Run } from '../runs/run.js';

/** Answers every step from the files of the run's base, with no agent and no command. */
export async function fillScaffold(run: Run): Promise<void> {
  const { scope, base } = run.state;
  const prompt = await run.blobs.text(invariant(scope.files.goal, 'a forge run has a prompt').blob);
  const files = await openTrees(await openRepo(run.project.root)).list(base.tree);
  await order(run, { type: 'scaffoldForge', data: { answers: scaffold(prompt, scope.toolchain, files) } });
}

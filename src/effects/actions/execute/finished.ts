import type { ImportedTask } from '../../../core/schema/events/tasks.js';
import type { Project } from '../../store/project/project.js';
import { openTrees } from '../../system/git/read-trees.js';
import { openRepo, resolveRev } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';
import { projectPath } from '../../system/user-file.js';
import type { FrozenDag } from '../start/freeze.js';
import { readTasks } from '../start/read-tasks.js';

/**
 * A run that starts with `--complete` has HEAD as its base. What was ticked since then is work that is still to be
 * checked, and so is the task that is being completed.
 */
export async function finishedAtHead(
  { root }: Project,
  dagPath: string,
  { imported, scope }: FrozenDag,
  completes: string,
): Promise<ImportedTask[]> {
  const others = imported.filter(({ task }) => task.toLowerCase() !== completes.toLowerCase());
  const name = projectPath(root, dagPath);
  if (others.length === 0 || name.startsWith('../')) return others;
  const repo = await openRepo(root);
  const head = await resolveRev(repo, 'HEAD');
  const text = head && (await openTrees(repo).read(head.tree, name));
  if (text === undefined) return others;
  try {
    const { tasks } = await readTasks(root, dagPath, { tag: scope.dag.source?.tag }, text);
    const finished = new Set(tasks.flatMap(({ definition, alreadyDone }) => (alreadyDone ? definition.id : [])));
    return others.filter(({ task }) => finished.has(task));
  } catch (error) {
    // The committed file cannot be read, so it says nothing about any task.
    if (error instanceof Refused) return others;
    throw error;
  }
}

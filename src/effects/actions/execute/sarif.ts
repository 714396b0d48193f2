import { type ChangedFile, resultsOf, toSarif } from '../../../core/reports/exports/sarif.js';
import type { Task } from '../../../core/state/model/task.js';
import type { Trial } from '../../../core/state/model/trial.js';
import { checkReports, lastTrialOf } from '../../../core/state/selectors/evidence.js';
import type { Run } from '../../store/runs/run.js';
import { openTrees } from '../../system/git/read-trees.js';
import { openRepo } from '../../system/git/repo.js';

/** Those with an added line come first, since a pull request is sure to show that line. */
async function changedFiles(root: string, { base, subject }: Trial): Promise<ChangedFile[]> {
  const changes = await openTrees(await openRepo(root)).changes(base, subject.tree);
  return changes
    .filter(({ status }) => status !== 'deleted')
    .sort((a, b) => Number(b.addedLines.length > 0) - Number(a.addedLines.length > 0))
    .map(({ path, addedLines, removedLines: [removed = 1] }) => ({
      file: path,
      line: addedLines[0] ?? Math.max(1, removed - 1),
    }));
}

export async function sarifOf({ project, state }: Run, task: Task): Promise<string> {
  const trial = lastTrialOf(state, task);
  const changed = trial ? await changedFiles(project.root, trial) : [];
  const results = resultsOf(task, trial ? checkReports(trial) : []);
  return JSON.stringify(toSarif(results, state.prefix, changed));
}

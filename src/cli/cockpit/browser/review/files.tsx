import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { listSome, oneLine } from '../../../../core/base/text.js';
import type { Summary, SummaryFile } from '../../../../core/reports/summary/summary.js';
import { FileList } from '../diff/file-list.js';
import type { DiffLine } from '../diff/lines.js';
import { obstacleIn, type ViewModel } from '../run/view-model.js';
import { reworkable } from '../steer/steer-button.js';
import { SteerDialog, type Steering } from '../steer/steer-dialog.js';
import { TaskLinks } from '../task/task-links.js';
import { CheckPills } from './evidence.js';

const SHOWN_TASKS = 3;

interface Props {
  readonly viewModel: ViewModel;
  readonly summary: Summary;
  readonly files: readonly SummaryFile[];
}

/** Each file with the tasks that changed it, and the checks that those landed with. */
export function ReviewFiles({ viewModel, summary, files }: Props): JSX.Element {
  const checksByTask = useMemo(() => new Map(summary.tasks.map(({ id, checks }) => [id, checks])), [summary]);
  const evidenceOf = ({ tasks }: SummaryFile): JSX.Element => (
    <div class="file-evidence">
      <TaskLinks viewModel={viewModel} ids={tasks} />
      <CheckPills checks={tasks.flatMap((id) => checksByTask.get(id) ?? [])} />
    </div>
  );
  const [steering, steer] = useState<Steering>();
  function askAbout({ path, tasks }: SummaryFile, { kind, number, text }: DiffLine): void {
    const quote = `At ${path}:${number}${kind === 'removed' ? ', a line that was removed' : ''}:\n    ${oneLine(text)}`;
    const done = reworkable(viewModel, tasks.toReversed());
    // A task that is open already takes a note instead.
    steer(
      done.length > 0 ? { action: 'rework', tasks: done, quote } : { action: 'note', tasks: tasks.toReversed(), quote },
    );
  }
  return (
    <>
      <FileList
        files={files}
        tagsOf={({ tasks }) => <small>{listSome(tasks, SHOWN_TASKS)}</small>}
        aboutOf={evidenceOf}
        onLine={obstacleIn(viewModel) ? undefined : askAbout}
      />
      {steering && <SteerDialog viewModel={viewModel} steering={steering} onClose={() => steer(undefined)} />}
    </>
  );
}

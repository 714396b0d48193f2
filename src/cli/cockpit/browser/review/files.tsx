import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { listSome } from '../../../../core/base/text.js';
import type { Summary, SummaryFile } from '../../../../core/reports/summary/summary.js';
import { FileList } from '../diff/file-list.js';
import type { Scene } from '../run/scene.js';
import { TaskLinks } from '../task/task-links.js';
import { CheckPills } from './evidence.js';

const SHOWN_TASKS = 3;

interface Props {
  readonly scene: Scene;
  readonly summary: Summary;
  readonly files: readonly SummaryFile[];
}

/** Each file with the tasks that changed it, and the checks that those landed with. */
export function ReviewFiles({ scene, summary, files }: Props): JSX.Element {
  const checksByTask = useMemo(() => new Map(summary.tasks.map(({ id, checks }) => [id, checks])), [summary]);
  const evidenceOf = ({ tasks }: SummaryFile): JSX.Element => (
    <div class="file-evidence">
      <TaskLinks scene={scene} ids={tasks} />
      <CheckPills checks={tasks.flatMap((id) => checksByTask.get(id) ?? [])} />
    </div>
  );
  return (
    <FileList
      files={files}
      tagsOf={({ tasks }) => <small>{listSome(tasks, SHOWN_TASKS)}</small>}
      aboutOf={evidenceOf}
    />
  );
}

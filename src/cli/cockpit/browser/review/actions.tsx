import type { JSX } from 'preact';
import { Command, useCopy } from '../parts/notice.js';
import { CourseLink } from '../run/course-link.js';
import type { ViewModel } from '../run/view-model.js';
import { reworkable, SteerButton } from '../steer/steer-button.js';

export function Actions({ viewModel, markdown }: { viewModel: ViewModel; markdown: string }): JSX.Element {
  const [isCopied, copying] = useCopy(markdown);
  return (
    <div class="review-actions">
      <SteerButton viewModel={viewModel} action="rework" tasks={reworkable(viewModel)} />
      <SteerButton viewModel={viewModel} action="note" tasks={[]} />
      <button type="button" class="copy" {...copying}>
        {isCopied ? 'Copied' : 'Copy the summary'}
      </button>
      <CourseLink viewModel={viewModel} />
      {viewModel.latest.outcome?.status === 'DONE' && <Command text={`alembic pr ${viewModel.id}`} />}
    </div>
  );
}

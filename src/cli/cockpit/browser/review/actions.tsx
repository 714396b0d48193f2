import type { JSX } from 'preact';
import { Command, useCopy } from '../parts/notice.js';
import { CourseLink } from '../run/course-link.js';
import type { Scene } from '../run/scene.js';
import { reworkable, SteerButton } from '../steer/steer-button.js';

export function Actions({ scene, markdown }: { scene: Scene; markdown: string }): JSX.Element {
  const [isCopied, copying] = useCopy(markdown);
  return (
    <div class="review-actions">
      <SteerButton scene={scene} action="rework" tasks={reworkable(scene)} />
      <SteerButton scene={scene} action="note" tasks={[]} />
      <button type="button" class="copy" {...copying}>
        {isCopied ? 'Copied' : 'Copy the summary'}
      </button>
      <CourseLink scene={scene} />
      {scene.latest.outcome?.status === 'DONE' && <Command text={`alembic pr ${scene.id}`} />}
    </div>
  );
}

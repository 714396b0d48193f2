import type { JSX } from 'preact';
import { useCopy } from '../parts/notice.js';
import { CourseLink } from '../run/course-link.js';
import type { Scene } from '../run/scene.js';

export function Actions({ scene, markdown }: { scene: Scene; markdown: string }): JSX.Element {
  const [isCopied, copying] = useCopy(markdown);
  return (
    <div class="review-actions">
      <button type="button" {...copying}>
        {isCopied ? 'Copied' : 'Copy the summary'}
      </button>
      <CourseLink scene={scene} />
    </div>
  );
}

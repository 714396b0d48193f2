import type { BlobId } from '../../../core/base/primitives.js';
import { head } from '../../../core/base/text.js';
import { patchExcerpt, quotedLogs, quotedTexts } from '../../../core/reports/course/excerpts.js';
import { renderCourse } from '../../../core/reports/course/page/page.js';
import type { PublishOutcome } from '../../../core/schema/events/publishing.js';
import { COURSE_FILE } from '../../../core/state/model/publishing.js';
import type { Course } from '../../../core/workflows/publishing/course.js';
import { runDirOf } from '../../store/runs/store.js';
import { readEntries, readSummary } from '../../store/runs/summary.js';
import type { Site } from '../../store/site/site.js';
import { shownOutput } from '../../store/workspaces/command-result.js';

/** The course is kept as a blob. The file in the run's folder is a view of that, so `replay` can write it again. */
export async function publishToFolder({ blobs, repo, root, runId }: Site, course: Course): Promise<PublishOutcome> {
  const excerpts = new Map<BlobId, string>();
  for (const log of quotedLogs(course)) excerpts.set(log, await shownOutput(blobs, log));
  for (const [blob, maxChars] of quotedTexts(course)) {
    const text = new TextDecoder().decode(await blobs.bytes(blob));
    excerpts.set(blob, blob === course.goal ? head(text, maxChars) : patchExcerpt(text, maxChars));
  }
  const summary = await readSummary(repo, runId, readEntries(runDirOf(root, runId)).slice(0, course.head.seq));
  return {
    is: 'published',
    course: await blobs.put(renderCourse(course, excerpts, summary)),
    location: COURSE_FILE,
  };
}

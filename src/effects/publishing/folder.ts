import type { Course } from '../../core/course/course.js';
import { quotedLogs, quotedTexts } from '../../core/course/excerpts.js';
import { renderCourse } from '../../core/course/page/page.js';
import type { PublishOutcome } from '../../core/gates/publishing/events.js';
import { COURSE_FILE } from '../../core/gates/publishing/state.js';
import type { BlobId } from '../../core/primitives.js';
import { head } from '../../core/text.js';
import { shownOutput } from '../checks/command.js';
import type { Site } from '../site.js';

/** The course is kept as a blob. The file in the run's folder is a view of that, so `replay` can write it again. */
export async function publishToFolder({ blobs }: Site, course: Course): Promise<PublishOutcome> {
  const excerpts = new Map<BlobId, string>();
  for (const log of quotedLogs(course)) excerpts.set(log, await shownOutput(blobs, log));
  for (const [blob, maxChars] of quotedTexts(course)) {
    excerpts.set(blob, head(new TextDecoder().decode(await blobs.bytes(blob)), maxChars));
  }
  return { is: 'published', course: await blobs.put(renderCourse(course, excerpts)), location: COURSE_FILE };
}

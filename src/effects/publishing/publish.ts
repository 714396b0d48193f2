import { renderCourse } from '../../core/course/page.js';
import type { PublishInput } from '../../core/gates/input.js';
import type { PublishOutcome } from '../../core/gates/publishing/events.js';
import { COURSE_FILE } from '../../core/gates/publishing/state.js';
import type { Job } from '../site.js';

export async function publish(job: Job, input: PublishInput): Promise<PublishOutcome> {
  if (input.target !== 'folder') return { is: 'failed', reason: 'no such publisher', hint: 'use --offline' };
  return { is: 'published', course: await job.site.blobs.put(renderCourse(input.course)), location: COURSE_FILE };
}

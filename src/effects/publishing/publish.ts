import type { PublishInput } from '../../core/gates/input.js';
import type { PublishOutcome } from '../../core/gates/publishing/events.js';
import type { Job } from '../site.js';
import { publishToBranch } from './branch.js';
import { publishByCommand } from './command.js';
import { publishToFolder } from './folder.js';

export function publish(job: Job, input: PublishInput): Promise<PublishOutcome> {
  switch (input.target) {
    case 'folder':
      return publishToFolder(job.site, input.course);
    case 'branch':
      return publishToBranch(job, input);
    case 'command':
      return publishByCommand(job, input);
  }
}

import type { PublishInput } from '../../../core/engine/workflow-input.js';
import type { PublishOutcome } from '../../../core/schema/events/publishing.js';
import type { EffectContext } from '../../store/site/site.js';
import { publishToBranch } from './branch.js';
import { publishByCommand } from './command.js';
import { publishToFolder } from './folder.js';
import { publishAsPullRequest } from './pull-request/publish.js';

export function publish(context: EffectContext, input: PublishInput): Promise<PublishOutcome> {
  switch (input.target) {
    case 'folder':
      return publishToFolder(context.site, input.course);
    case 'branch':
      return publishToBranch(context, input);
    case 'pull-request':
      return publishAsPullRequest(context, input);
    case 'command':
      return publishByCommand(context, input);
  }
}

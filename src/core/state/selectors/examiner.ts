import { isRefusal } from '../../base/refusal.js';
import type { Overrides } from '../../schema/values/scope.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import type { State } from '../model/state.js';
import { type Agent, chooseAgent } from './agents.js';

type Setting = Pick<State, 'scope' | 'options' | 'kind'>;

/** Whether the config and the flags ask for an examiner, whether or not an agent can be one. */
function wantsExaminer({ scope, options, kind }: Setting, overrides: Overrides): boolean {
  const { examiner, enabled } = scope.settings.verification;
  if (options.offline || !examiner) return false;
  if (kind === 'check') return overrides.examine === true;
  return examiner.enabled && (overrides.verify ?? enabled) !== false;
}

/**
 * Who examines a task's work: `examiner.agent`, else `critic`, else the builder's profile. A command agent need not
 * know the protocol, so it examines only if `examiner.agent` names it.
 */
export function examinerFor(state: Setting, task: TaskDefinition, overrides: Overrides): Agent | undefined {
  if (task.prompt === null || !wantsExaminer(state, overrides)) return undefined;
  const named = state.scope.settings.verification.examiner?.agent;
  const candidates = (named === undefined ? ['critic', task.agent] : [named]).map((name) => chooseAgent(state, name));
  return candidates.find(
    (agent): agent is Agent => !isRefusal(agent) && (named !== undefined || agent.profile.type !== 'command'),
  );
}

import { dictGet } from '../../base/dict.js';
import type { Refusal } from '../../base/refusal.js';
import { isRefusal } from '../../base/refusal.js';
import type { AgentRequest } from '../../schema/events/effects.js';
import type { State } from '../model/state.js';
import type { Agent } from './agents.js';
import { chooseAgent } from './agents.js';
/** The agent that a call asks for, then its fallback, then that one's. */
export function agentsInTurn(state: State, request: AgentRequest): string[] {
  const names: string[] = [];
  const first = chooseAgent(state, request.agent);
  for (let agent = first; !isRefusal(agent) && !names.includes(agent.name); ) {
    // A command agent need not know an examiner's protocol, unless it stands in for one that does.
    if (request.role === 'examiner' && agent.profile.type === 'command' && !isCommand(first)) break;
    names.push(agent.name);
    if (agent.profile.fallback === undefined) break;
    agent = chooseAgent(state, agent.profile.fallback);
  }
  return names;
}

const isCommand = (agent: Agent | Refusal): boolean => !isRefusal(agent) && agent.profile.type === 'command';

export const resetOf = (state: State, agent: string): number => dictGet(state.limits, agent) ?? 0;

/** The fallback that has to make the call now. If every agent is at a limit, the one whose limit ends first is tried. */
export function standInFor(state: State, request: AgentRequest, now: number): string | undefined {
  const names = agentsInTurn(state, request);
  const freeAt = (name: string): number => Math.max(now, resetOf(state, name));
  const [soonest] = names.toSorted((one, other) => freeAt(one) - freeAt(other));
  return soonest === names[0] ? undefined : soonest;
}

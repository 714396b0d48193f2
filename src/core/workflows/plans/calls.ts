// What the engine does for each of a plan's calls.

import { isRefusal, type Refusal } from '../../base/refusal.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { NewCall } from '../../schema/commands/plans.js';
import type { Call } from '../../schema/events/plans.js';
import { callAt } from '../../state/model/plan.js';
import { chooseAgent } from '../../state/selectors/agents.js';
import { convene } from '../council/convene.js';
import { openMission } from '../missions/open.js';
import { MissionSpec } from '../missions/spec.js';
import { AgentArguments, CouncilArguments, PhaseName, readArguments, SleepMs } from './arguments.js';
import { at } from './faults.js';

/** The name under which the rest of the engine knows a call. */
export const nameOf = (ordinal: number): string => `call-${ordinal}`;
export const ordinalOf = (name: string): number => Number(name.slice('call-'.length));

function askAgent(decision: Decision, ordinal: number): Refusal | undefined {
  const { state } = decision;
  const { args, sample = 0 } = callAt(state, ordinal);
  const read = readArguments(AgentArguments, args);
  if (isRefusal(read)) return read;
  const { prompt, profile, model, schema } = read.value;
  const agent = chooseAgent(state, profile);
  if (isRefusal(agent)) return agent;
  decision.emit('agent.requested', {
    role: 'plan',
    name: nameOf(ordinal),
    mode: 'scratch',
    agent: profile,
    model,
    base: state.head,
    from: state.head,
    sample,
    prompt: [prompt],
    schema,
  });
  return undefined;
}

/** Starts a recorded call. For a mission or a council that is already running, it does nothing. */
export function startCall(decision: Decision, ordinal: number): Refusal | undefined {
  const { hook, args } = callAt(decision.state, ordinal);
  switch (hook) {
    case 'agent':
      return askAgent(decision, ordinal);
    case 'mission': {
      const read = readArguments(MissionSpec, args);
      return isRefusal(read) ? read : openMission(decision, nameOf(ordinal), read.value);
    }
    case 'council': {
      const read = readArguments(CouncilArguments, args);
      return isRefusal(read) ? read : convene(decision, nameOf(ordinal), read.value);
    }
    case 'phase': {
      const read = readArguments(PhaseName, args);
      return isRefusal(read) ? read : undefined;
    }
    default:
      return undefined;
  }
}

function recordCall(decision: Decision, { draw: _, ...call }: NewCall): Refusal | undefined {
  const ordinal = decision.state.plan.callCount + 1;
  const ms = call.hook === 'sleep' ? readArguments(SleepMs, call.args) : undefined;
  if (isRefusal(ms)) return ms;
  const until = ms && decision.at + Math.max(0, Math.ceil(ms.value));
  decision.emit('plan.called', { ordinal, ...call, until });
  return startCall(decision, ordinal);
}

/** Consecutive readings of the clock or of random numbers share one event. */
export function recordCalls(decision: Decision, calls: readonly NewCall[]): Refusal | undefined {
  let values: number[] = [];
  for (const [index, call] of calls.entries()) {
    const { hook, draw } = call;
    if (hook !== 'now' && hook !== 'random') {
      const refusal = recordCall(decision, call);
      if (refusal) return refusalAt(call, refusal);
      continue;
    }
    values.push(draw ?? decision.at);
    if (calls[index + 1]?.hook === hook) continue;
    decision.emit('plan.read', { ordinal: decision.state.plan.callCount + 1, hook, values });
    values = [];
  }
  return undefined;
}

export function refusalAt({ hook, place }: Call, refusal: Refusal): Refusal {
  return { ...refusal, message: `h.${hook}: ${refusal.message}${at(place)}` };
}

// How calls that are under way together divide what is left of a budget.

import type { Usage } from '../../base/primitives.js';
import { isRefusal } from '../../base/refusal.js';
import { amountOf, rounded, type Spend, UNITS, type Unit } from '../../base/spend.js';
import { trieValues } from '../../base/trie.js';
import type { Share } from '../../schema/events/effects.js';
import type { AgentProfile } from '../../schema/values/agent-profile.js';
import { spendWithoutLenses } from '../model/coordinated.js';
import { isOptional, type PendingEffect } from '../model/effect.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { chooseAgent } from './agents.js';
import { budgetOf } from './budget.js';
import { findTask } from './tasks.js';

/** The smallest share to start a call with, until a finished call shows what calls cost. */
const FIRST_SHARE = { usd: 2, tokens: 2_000_000 };
export const MIN_SHARE_USD = 1e-6;
/** An estimate may be this much too high. An agent that enforces its own limit is not ended for that alone. */
const ESTIMATE_MARGIN = 1.5;

/** One cap, and the calls that draw on it. */
interface Pool {
  readonly unit: Unit;
  readonly cap: number;
  readonly spend: Spend;
  readonly calls: readonly PendingEffect[];
  /** How many calls it may soon have to serve at once. */
  readonly places: number;
}

const takesDollarLimit = (type: AgentProfile['type'] | undefined): boolean => type === 'claude';
const isUnderWay = ({ owner }: PendingEffect): boolean => owner !== undefined;
const sumOf = (calls: readonly PendingEffect[], amount: (call: PendingEffect) => number): number =>
  calls.reduce((sum, call) => sum + amount(call), 0);

export function streamedBy({ streamed, epoch, owner }: PendingEffect): Usage | undefined {
  return owner !== undefined && streamed?.epoch === epoch ? streamed.usage : undefined;
}

export function taskBuiltBy(state: State, { request }: PendingEffect): Task | undefined {
  return request.kind === 'agent' && request.role === 'builder' ? findTask(state, request.task) : undefined;
}

/** The task whose own budget holds this call. */
function taskPayingFor(state: State, call: PendingEffect): Task | undefined {
  const { request } = call;
  return request.kind === 'agent' && request.role === 'examiner'
    ? findTask(state, request.task)
    : taskBuiltBy(state, call);
}

function agentTypeOf(state: State, { request, standIn }: PendingEffect): AgentProfile['type'] | undefined {
  const agent = request.kind === 'agent' ? chooseAgent(state, standIn ?? request.agent) : undefined;
  return agent === undefined || isRefusal(agent) ? undefined : agent.profile.type;
}

function poolsOf(state: State, call: PendingEffect): Pool[] {
  const budget = budgetOf(state);
  const { concurrency } = state.options;
  const task = taskPayingFor(state, call);
  return UNITS.flatMap((unit) => {
    const [runCap, taskCap] = [budget[unit], budget.perTask?.[unit]];
    if (runCap === undefined && taskCap === undefined) return [];
    const calls = trieValues(state.agentEffects, concurrency);
    const pools: Pool[] = [];
    if (runCap !== undefined) {
      const spend = isOptional(call.request) ? state.spend : spendWithoutLenses(state);
      // A task whose work is being checked may need its agent again, or free other tasks.
      const places = Math.max(calls.length, Math.min(concurrency, state.active.length));
      pools.push({ unit, cap: runCap, spend, calls, places });
    }
    if (task && taskCap !== undefined) {
      const rivals = calls.filter(({ request }) => request.task === call.request.task);
      pools.push({ unit, cap: taskCap, spend: task.spend, calls: rivals, places: rivals.length });
    }
    return pools;
  });
}

/** What a finished call has used on average, if one has finished. */
function usualAmount(state: State, unit: Unit): number | undefined {
  const streaming = trieValues(state.agentEffects, state.options.concurrency).filter(streamedBy);
  const finished = state.spend.calls - streaming.length;
  const used = amountOf(state.spend, unit) - sumOf(streaming, (call) => amountOf(streamedBy(call), unit));
  return finished > 0 ? used / finished : undefined;
}

/**
 * The limits with which a call may start now, or nothing if it must wait for calls under way. A call whose stream the
 * driver follows needs no limit. If the shares would be too small, fewer calls run at once.
 */
export function shareFor(state: State, call: PendingEffect): Share | undefined {
  const share: Share = {};
  for (const { unit, cap, spend, calls, places } of poolsOf(state, call)) {
    const type = agentTypeOf(state, call);
    const isOnWorker = state.options.temporal !== undefined && type !== 'command';
    const isLimited = isOnWorker || (unit === 'usd' && takesDollarLimit(type));
    const usual = usualAmount(state, unit);
    const others = calls.filter((other) => other.id !== call.id && isUnderWay(other));
    const reserved = sumOf(others, (other) =>
      Math.max(0, (other.share?.[unit] ?? usual ?? 0) - amountOf(streamedBy(other), unit)),
    );
    const free = rounded(cap - amountOf(spend, unit) - reserved);
    const ample = Math.max(usual === undefined ? FIRST_SHARE[unit] : 2 * usual, 2 * amountOf(call.lastUsage, unit));
    const needed = isLimited ? ample : (usual ?? 0);
    if (free <= 0 || (others.length > 0 && free < needed)) return undefined;
    if (!isLimited) continue;
    const even = free / Math.max(1, places - others.length);
    const amount = Math.min(share[unit] ?? free, free, Math.max(even, needed));
    share[unit] = unit === 'usd' ? Math.max(rounded(amount), MIN_SHARE_USD) : Math.ceil(amount);
  }
  return share;
}

/** How much of an estimate may be too high, for an agent that knows its real cost and keeps to its own limit. */
function doubtOf(type: AgentProfile['type'] | undefined, usage: Usage | undefined, unit: Unit): number {
  const estimate = unit === 'usd' && takesDollarLimit(type) ? (usage?.estimatedUsd ?? 0) : 0;
  return estimate - estimate / ESTIMATE_MARGIN;
}

/** Whether a call under way has to end, because the calls together have used up a cap. */
export function isOverspent(state: State, call: PendingEffect): boolean {
  return poolsOf(state, call).some(({ unit, cap, spend, calls }) => {
    const doubt = sumOf(calls, (other) => doubtOf(agentTypeOf(state, other), streamedBy(other), unit));
    return amountOf(spend, unit) - doubt >= cap;
  });
}

/** The same for a call on a worker, which knows only its own share. */
export function passesShare({ type }: AgentProfile, usage: Usage, share: Share = {}): boolean {
  return UNITS.some((unit) => amountOf(usage, unit) - doubtOf(type, usage, unit) >= (share[unit] ?? Infinity));
}

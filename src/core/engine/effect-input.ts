import { dictGet } from '../base/dict.js';
import type { Rev } from '../base/primitives.js';
import { isRefusal, type Refusal } from '../base/refusal.js';
import { landingMessage, runRef } from '../lifecycle/landing/commit.js';
import { checkTerms } from '../lifecycle/trials/trials.js';
import type { AgentRequest, PromptPart, Share } from '../schema/events/effects.js';
import type { Session } from '../schema/values/agent-outcome.js';
import type { CheckDefinition, CheckTerms } from '../schema/values/check-definition.js';
import type { SuiteRecord } from '../schema/values/check-result.js';
import { routeOf } from '../schema/values/route.js';
import type { Settings } from '../schema/values/settings.js';
import { type EffectRequest, isOptional, type PendingEffect } from '../state/model/effect.js';
import type { State } from '../state/model/state.js';
import { suiteKey } from '../state/model/trial.js';
import { type Agent, chooseAgent, chooseModel } from '../state/selectors/agents.js';
import { baseTrial } from '../state/selectors/base-check.js';
import { originFor } from '../state/selectors/clean-check.js';
import { findTask, taskById } from '../state/selectors/tasks.js';
import { trialAt } from '../state/selectors/trials.js';
import { suitesMayOverlap } from '../state/selectors/turns.js';
import { promptFor } from './roles.js';
import { type WorkflowInput, workflowInput } from './workflow-input.js';

/** The part of the frozen scope that an executor needs. */
export interface Terms extends CheckTerms, Pick<Settings, 'passEnv' | 'sandbox'> {
  /** Folders, relative to the project, that a confined program may not read. */
  readonly hidden: readonly string[];
}

export interface AgentInput extends Omit<AgentRequest, 'agent'> {
  readonly kind: 'agent';
  readonly attempt?: number;
  readonly candidate?: number;
  readonly name?: string;
  readonly doubts?: number;
  /** The task's proofs, which the agent may run as it may the gates. */
  readonly proofs?: readonly string[];
  readonly agent: Agent;
  readonly prompt: readonly PromptPart[];
  readonly session?: Session;
  readonly share?: Share;
  /** The task fixes a failed clean check, so set-up may fail on its base. */
  readonly isMend?: boolean;
  readonly timeoutSeconds: number;
  readonly cache: boolean;
}

export interface ChecksInput {
  readonly kind: 'checks';
  readonly task?: string;
  readonly base: string;
  /** When fixing a failed clean check: the tree on which to try a failed set-up, to learn whether the work broke it. */
  readonly origin?: string;
  readonly subject: Rev;
  /**
   * Where the subject comes from. `checkout`: the user's checkout, which must not change meanwhile. `beside`: it shares
   * only the checkout's installed packages.
   */
  readonly where: 'checkout' | 'beside' | 'worktree';
  /** Its worktrees are made for it, with no cache of ours, and are removed afterwards. */
  readonly clean?: true;
  /** The work has already failed twice, so a gate that fails is not tried again. */
  readonly hasFailed?: true;
  /** It may run two copies of the suite at once. */
  readonly mayOverlap?: true;
  /** A check whose result is `known` need not run again. */
  readonly checks: readonly { readonly definition: CheckDefinition; readonly known: boolean }[];
  readonly suites: readonly SuiteRecord[];
}

export type LandingInput = Extract<EffectRequest, { kind: 'landing' }> & {
  readonly ref: string;
  readonly message: string;
  readonly author: State['author'];
};

export type EffectInput =
  AgentInput | ChecksInput | LandingInput | Extract<EffectRequest, { kind: 'merge' | 'promotion' }> | WorkflowInput;

/** All that an executor is given. It is plain data, so it can be sent to another machine. */
export interface Effect {
  readonly runId: string;
  readonly id: number;
  readonly epoch: number;
  readonly terms: Terms;
  readonly input: EffectInput;
}

const AGENT_TIMEOUT_SECONDS = 3600;
const INTERRUPTED = '\n\nYou were interrupted. Your changes so far are in place: go on from them.\n';

export function termsOf(state: State): Terms {
  const { passEnv, sandbox, verification } = state.scope.settings;
  return { ...checkTerms(state), passEnv, sandbox, hidden: verification.heldOut ? [verification.heldOut] : [] };
}

function agentInput(
  state: State,
  request: AgentRequest,
  { kept, share, standIn }: PendingEffect,
): AgentInput | Refusal {
  const agent = chooseAgent(state, standIn ?? request.agent);
  if (isRefusal(agent)) return agent;
  const task = request.task === undefined ? undefined : findTask(state, request.task);
  // A run that is otherwise done does not wait an hour for a call that it can do without.
  const isSpare = isOptional({ kind: 'agent', ...request });
  const usualTimeout = isSpare ? state.scope.settings.gateTimeoutSeconds : AGENT_TIMEOUT_SECONDS;
  const session = task?.carry?.session;
  const prompt = promptFor(state, request);
  const isUnfinished = kept !== undefined && kept.tree !== request.from.tree;
  return {
    ...request,
    kind: 'agent',
    agent,
    model: (standIn ? undefined : request.model) ?? chooseModel(state, agent, task?.definition.complexity),
    from: kept ?? request.from,
    share,
    proofs: task?.definition.proof,
    isMend: originFor(state, request.task) !== undefined,
    prompt: isUnfinished ? [...prompt, INTERRUPTED] : prompt,
    // Best-of-N candidates must not share a conversation, and no other role resumes a builder's.
    session: request.role === 'builder' && request.sample === 0 && session?.standIn === standIn ? session : undefined,
    timeoutSeconds: agent.profile.timeoutSeconds ?? state.scope.dag.agentTimeoutSeconds ?? usualTimeout,
    cache: state.options.cache,
  };
}

function checksInput(state: State, { id, alone }: PendingEffect): ChecksInput {
  const { task, base, subject, purpose, clean, checks: planned } = trialAt(state, id);
  const checks = planned.map(({ definition, reused }) => ({ definition, known: reused !== undefined }));
  const trees = new Set([
    base,
    ...checks.flatMap(({ definition }) => ('since' in definition ? [definition.since] : [])),
    ...checks.flatMap(({ definition }) => (definition.kind === 'test' && definition.onBase) || []),
    ...checks.flatMap(({ definition }) => (definition.kind === 'test' ? Object.values(definition.moved ?? {}) : [])),
  ]);
  // The subject's own suite runs anew, unless it is known to have passed.
  if (checks.some(({ definition, known }) => definition.kind === 'test' && known)) trees.add(subject.tree);
  else trees.delete(subject.tree);
  const suites = [...trees].flatMap((tree) => {
    const report = dictGet(state.suites, suiteKey(tree, state.amendedAt));
    return report ? [{ tree, report }] : [];
  });
  const namesTests = checks.some(({ definition }) => definition.kind === 'test' && definition.perTest?.own.length);
  const inPlace = purpose === 'candidate' || purpose === 'examination' ? 'beside' : 'checkout';
  return {
    kind: 'checks',
    task,
    base,
    origin: originFor(state, task),
    subject,
    where: routeOf(state).workspace === 'checkout' && (!clean || purpose === 'landing') ? inPlace : 'worktree',
    clean,
    ...((alone?.failed || purpose === 'unmerged') && { hasFailed: true }),
    // A gate that failed beside another run is tried again, and a task's named tests must pass at the first try.
    ...(!clean && !alone && !namesTests && suitesMayOverlap(state) && { mayOverlap: true }),
    checks,
    // Only the base check's report is known to come from a fresh copy too.
    suites: clean ? suites.filter(({ tree }) => tree === baseTrial(state)?.subject.tree) : suites,
  };
}

function inputOf(state: State, pending: PendingEffect): EffectInput | Refusal {
  const { id, hash, request } = pending;
  switch (request.kind) {
    case 'agent':
      return agentInput(state, request, pending);
    case 'checks':
      return checksInput(state, pending);
    case 'landing': {
      const message = landingMessage(state, taskById(state, request.task), { seq: id, hash });
      return { ...request, ref: runRef(state), message, author: state.author };
    }
    case 'merge':
    case 'promotion':
      return request;
    default:
      return workflowInput(state, pending, request);
  }
}

/** A refusal means that an amendment removed something that the effect needs. */
export function effectOf(state: State, pending: PendingEffect): Effect | Refusal {
  const input = inputOf(state, pending);
  return isRefusal(input)
    ? input
    : { runId: state.id, id: pending.id, epoch: pending.epoch, terms: termsOf(state), input };
}

import { addUsage, NO_SPEND, type Spend, showSpend } from '../../base/spend.js';
import { promptFor } from '../../engine/roles.js';
import type { EntryOf } from '../../engine/steps.js';
import { normaliseOutput } from '../../lifecycle/attempts/signature.js';
import type { AgentRequest, PromptPart } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { findPending } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Fact } from './facts.js';
import { steadyName } from './steady-name.js';

const textOf = (parts: readonly PromptPart[]): string =>
  parts.map((part) => (typeof part === 'string' ? part : part.blob)).join('');

/** What a failure printed depends on what had landed by then. It is compared at its verdict instead. */
function withoutOutput(task: Task): Task {
  if (!task.verdict?.failure) return task;
  return {
    ...task,
    failures: [],
    lastAnswer: undefined,
    verdict: { ...task.verdict, failure: { check: task.verdict.failure.check, summary: '', signature: '' } },
  };
}

/** The prompt is composed again from the state, so that two journals can be compared without their blobs. */
function promptOf(state: State, request: AgentRequest, recorded: string): Pick<Fact, 'value' | 'shown' | 'detail'> {
  // A plan's prompt is its own text, so all of it is compared.
  if (request.role === 'plan') return { value: textOf(request.prompt) };
  const composed = (view: (task: Task) => Task): string => textOf(promptFor(state, request, view));
  const shown = composed(withoutOutput);
  return { value: normaliseOutput(shown), shown, detail: { given: composed((task) => task), value: recorded } };
}

/** An unknown cost differs from a known one, but not from a cache hit. */
export function costOf(spend: Spend): Pick<Fact, 'aspect' | 'value' | 'shown'> {
  return { aspect: 'cost', value: `${spend.usd} ${spend.tokens}`, shown: showSpend(spend) };
}

function answerOf({ failure, value, excerpt }: AgentOutcome): Pick<Fact, 'value' | 'shown'> {
  const shown = failure?.message ?? (value === undefined ? excerpt : JSON.stringify(value));
  return { value: normaliseOutput(shown), shown };
}

export function callFacts({ seq, data: { effect, outcome } }: EntryOf<'agent.finished'>, before: State): Fact[] {
  const request = findPending(before, effect)?.request;
  if (request?.kind !== 'agent') return [];
  const { task, role } = request;
  const attempt = 'attempt' in request ? request.attempt : undefined;
  const candidate = role === 'builder' ? request.candidate : undefined;
  const { label, call } = steadyName(before, 'name' in request ? request.name : '');
  const about = { seq, task, attempt, candidate, call };
  const asker = role === 'plan' ? label : `${role} ${label}`.trim();
  const named = (what: string): string => (role === 'builder' ? what : `${what} of ${asker}`);
  const cost = costOf(addUsage(NO_SPEND, outcome.usage));
  const facts: Fact[] = [
    { ...about, aspect: 'prompt', what: named('prompt'), ...promptOf(before, request, outcome.prompt) },
    { ...about, what: named('cost'), ...cost, ...(outcome.saved && { shown: 'nothing, from the cache' }) },
  ];
  // A builder is compared by its work, and any other agent by its answer.
  if (role !== 'builder') facts.push({ ...about, aspect: 'verdict', what: named('answer'), ...answerOf(outcome) });
  return facts;
}

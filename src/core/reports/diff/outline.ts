import { invariant } from '../../base/refusal.js';
import { stepsOf } from '../../engine/steps.js';
import type { Entry } from '../../schema/events/table.js';
import type { State } from '../../state/model/state.js';
import { runStatus } from '../../state/selectors/run-status.js';
import { standings } from '../../state/selectors/standing.js';
import { attemptFacts, type ReadBlob } from './attempt-facts.js';
import { callFacts, costOf } from './call-facts.js';
import type { Fact } from './facts.js';
import { scopeFacts } from './scope-facts.js';
import { stageFacts } from './stage-facts.js';

function outcomeFacts(state: State): Fact[] {
  const { seq } = state.last;
  const ofTasks = standings(state).map(({ task, status }): Fact => {
    const value = task.unverified ? `${status} (${task.unverified})` : status;
    return { aspect: 'verdict', seq, task: task.definition.id, what: 'status', value };
  });
  return [
    ...ofTasks,
    { aspect: 'tree', seq, what: 'final tree', value: state.head.tree },
    { aspect: 'verdict', seq, what: 'status', value: runStatus(state) },
    { seq, what: 'total cost', ...costOf(state.spend) },
  ];
}

/** A run without its times, its ids, its machines and the order in which independent things happened. */
export function outlineRun(entries: readonly Entry[], read?: ReadBlob): { state: State; facts: Fact[] } {
  let facts: Fact[] = [];
  let last: State | undefined;
  for (const step of stepsOf(entries)) {
    const { entry } = step;
    if (entry.type === 'attempt.voided') {
      const { task, attempt } = entry.data;
      facts = facts.filter((fact) => fact.task !== task || fact.attempt !== attempt);
    }
    const ofCall = entry.type === 'agent.finished' ? callFacts(entry, step.before) : [];
    for (const fact of [scopeFacts(step), ofCall, attemptFacts(step, read), stageFacts(step)].flat()) facts.push(fact);
    last = step.after;
  }
  const state = invariant(last, 'a journal has a first line');
  return { state, facts: [...facts, ...outcomeFacts(state)] };
}

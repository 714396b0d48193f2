import { approvalDeciders } from './approvals/decide.js';
import { advanceCandidates } from './attempts/candidates.js';
import { editorDeciders } from './attempts/editor.js';
import { startReadyTasks } from './attempts/start.js';
import { parkOverspentTasks } from './budget/park.js';
import { advanceCleanCheck, liftOutdatedHalt } from './clean/check.js';
import type { COMMANDS, Command } from './commands.js';
import type { Deciders, Decision } from './decision.js';
import { evolve } from './evolve.js';
import { advanceForge, forgeDeciders } from './forge/decide.js';
import { advanceGates, gateDeciders } from './gates/decide.js';
import { type Event, JOURNAL_VERSION } from './journal/events.js';
import { advanceQueue } from './landing/queue.js';
import { advancePlan, planDeciders } from './plans/decide.js';
import { invariant, type Refusal, refuse } from './refusal.js';
import { effectDeciders } from './requests/decide.js';
import { runDeciders } from './runs/decide.js';
import { isStopped } from './runs/status.js';
import { worksInPlace } from './scope/scope.js';
import type { State } from './state.js';

const DECIDERS: Deciders<typeof COMMANDS> = {
  ...runDeciders,
  ...editorDeciders,
  ...approvalDeciders,
  ...effectDeciders,
  ...planDeciders,
  ...gateDeciders,
  ...forgeDeciders,
};

/** All policy. The events are one batch: they are appended together or not at all. */
export function decide(before: State | undefined, command: Command): Event[] | Refusal {
  if ((before === undefined) !== (command.type === 'start')) {
    return refuse('refused', `the run has ${before ? 'already' : 'not'} started`, '`alembic runs` lists the runs');
  }
  // A landing under way is let finish, so that the journal agrees with the branch.
  if (before?.outcome?.status === 'CANCELLED' && command.type !== 'finishLanding' && command.type !== 'fork') {
    return refuse('refused', `run ${before.id} was cancelled`, 'start a new run, or `alembic fork` this one');
  }

  const events: Event[] = [];
  let state = before;
  const decision: Decision = {
    at: command.at,
    actor: command.actor,
    get state() {
      return invariant(state, 'the run has started');
    },
    emit(type, data) {
      const event = { type, data } as Event;
      events.push(event);
      const seq = (state?.last.seq ?? 0) + 1;
      state = evolve(state, { ...event, v: JOURNAL_VERSION, seq, at: '', actor: command.actor, hash: '' });
    },
  };
  const decider = DECIDERS[command.type] as (decision: Decision, data: Command['data']) => Refusal | undefined;
  const refusal = decider(decision, command.data);
  if (refusal) return refusal;
  if (events[0]?.type !== 'effect.claimed') advance(decision);
  return events;
}

const IN_PLACE_STEPS = [advanceCleanCheck, advanceCandidates, advanceQueue];
const UNATTENDED_STEPS = [
  parkOverspentTasks,
  advanceCandidates,
  advanceQueue,
  startReadyTasks,
  advancePlan,
  advanceGates,
  advanceForge,
];

/**
 * Does all that follows from the state, whichever command led to it. Each step looks only at what is under way, so
 * its cost does not grow with the number of tasks.
 */
function advance(decision: Decision): void {
  const isInPlace = worksInPlace(decision.state.kind);
  if (isInPlace) liftOutdatedHalt(decision);
  const steps = isInPlace ? IN_PLACE_STEPS : UNATTENDED_STEPS;
  let seen: number;
  do {
    seen = decision.state.last.seq;
    for (const step of steps) {
      if (!isStopped(decision.state)) step(decision);
    }
  } while (decision.state.last.seq > seen);
}

import { invariant, type Refusal, refuse } from '../base/refusal.js';
import { approvalDeciders } from '../lifecycle/approvals/decide.js';
import { advanceCandidates } from '../lifecycle/attempts/candidates.js';
import { editorDeciders } from '../lifecycle/attempts/editor.js';
import { startReadyTasks } from '../lifecycle/attempts/start.js';
import { advanceBaseCheck } from '../lifecycle/base-check/check.js';
import { parkOverspentTasks } from '../lifecycle/budget/park.js';
import { advanceCleanCheck, liftOutdatedHalt } from '../lifecycle/clean-check/check.js';
import type { Deciders, Decision } from '../lifecycle/decision.js';
import { advanceQueue } from '../lifecycle/landing/queue.js';
import { advanceSync } from '../lifecycle/sync/sync.js';
import type { COMMANDS, Command } from '../schema/commands/table.js';
import { type Event, JOURNAL_VERSION } from '../schema/events/table.js';
import type { Route } from '../schema/values/route.js';
import { routeOf } from '../schema/values/route.js';
import type { State } from '../state/model/state.js';
import { isStopped } from '../state/selectors/run-status.js';
import { advanceStages, workflowDeciders } from '../workflows/decide.js';
import { advanceForge, forgeDeciders } from '../workflows/forge/decide.js';
import { advancePlan, planDeciders } from '../workflows/plans/decide.js';
import { evolve } from './evolve.js';
import { effectDeciders } from './outcomes.js';
import { runDeciders } from './runs.js';
import { steeringDeciders } from './steering.js';

const DECIDERS: Deciders<typeof COMMANDS> = {
  ...runDeciders,
  ...editorDeciders,
  ...approvalDeciders,
  ...steeringDeciders,
  ...effectDeciders,
  ...planDeciders,
  ...workflowDeciders,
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
      state = evolve(state, { v: JOURNAL_VERSION, seq, at: '', actor: command.actor, hash: '', ...event });
    },
  };
  const decider = DECIDERS[command.type] as (decision: Decision, data: Command['data']) => Refusal | undefined;
  const refusal = decider(decision, command.data);
  if (refusal) return refusal;
  if (events[0]?.type !== 'effect.claimed') advance(decision);
  return events;
}

const ROUNDS_PER_TASK = 100;

const STEPS: Record<Route['drivenBy'], readonly ((decision: Decision) => void)[]> = {
  caller: [advanceCleanCheck, advanceCandidates, advanceQueue],
  engine: [
    advanceBaseCheck,
    parkOverspentTasks,
    advanceCandidates,
    advanceQueue,
    advanceSync,
    startReadyTasks,
    advancePlan,
    advanceStages,
    advanceForge,
  ],
};

/**
 * Does all that follows from the state, whichever command led to it. Each step looks only at what is under way, so
 * its cost does not grow with the number of tasks.
 */
function advance(decision: Decision): void {
  const { drivenBy } = routeOf(decision.state);
  if (drivenBy === 'caller') liftOutdatedHalt(decision);
  let seen: number;
  let rounds = 0;
  do {
    // Steps that undo each other would else hold the journal's lock for ever.
    if (++rounds > ROUNDS_PER_TASK * (decision.state.nextSlot + 10))
      throw new Error('broken invariant: what follows from a command comes to an end');
    seen = decision.state.last.seq;
    for (const step of STEPS[drivenBy]) {
      if (!isStopped(decision.state)) step(decision);
    }
  } while (decision.state.last.seq > seen);
}

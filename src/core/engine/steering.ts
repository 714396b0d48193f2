import type { Refusal } from '../base/refusal.js';
import { isRefusal, refuse } from '../base/refusal.js';
import type { Deciders, Decision } from '../lifecycle/decision.js';
import type { steeringCommands } from '../schema/commands/table.js';
import { routeOf } from '../schema/values/route.js';
import type { State } from '../state/model/state.js';
import type { Task } from '../state/model/task.js';
import { mergingTask, openMergeOf } from '../state/selectors/sync.js';
import { namedTask, taskAt } from '../state/selectors/tasks.js';

/** A note is repeated in every later prompt. */
const MAX_NOTE_CHARS = 20_000;

function findWordsFault(words: string, what: string): Refusal | undefined {
  if (words.trim() === '') return refuse('bad-input', `${what} is empty`, 'say what the agent should know or do');
  if (words.length <= MAX_NOTE_CHARS) return undefined;
  const hint = 'commit the details as a file, and name that file';
  return refuse('bad-input', `${what} has ${words.length} characters, and may have ${MAX_NOTE_CHARS}`, hint);
}

function findKindFault({ id, kind }: State, verb: string): Refusal | undefined {
  if (kind !== 'check') return undefined;
  const message = `run ${id} is the record of an \`alembic check\`, which has no work to ${verb}`;
  return refuse('refused', message, '`alembic runs` lists the other runs');
}

function findReworkFault(state: State, { definition: { id, prompt }, status, children }: Task): Refusal | undefined {
  if (status !== 'DONE') {
    const hint = `to tell its agent something: alembic note ${state.id} --task-id ${id} "…"`;
    return refuse('refused', `task "${id}" is ${status}, and only a DONE task can be reworked`, hint);
  }
  // A task may not land before its parents are DONE, and ending its attempt would waste the work.
  const busy = children.map((slot) => taskAt(state, slot)).find(({ attempt }) => attempt);
  if (busy) {
    const message = `"${busy.definition.id}", which depends on "${id}", is under way`;
    return refuse('refused', message, 'try again when it has landed or stopped');
  }
  if (prompt !== null) return undefined;
  return refuse('refused', `task "${id}" only runs its proofs`, 'rework the task that made the change');
}

export function findSyncFault({ id, kind }: State): Refusal | undefined {
  if (routeOf({ kind }).landsOn === 'branch') return undefined;
  const hint =
    kind === 'execute'
      ? "pull or rebase in your checkout: what that brings is no task's work"
      : '`alembic runs` lists the other runs';
  return refuse('refused', `run ${id} belongs to \`alembic ${kind}\`, and has no branch to merge into`, hint);
}

/** A finished run goes on. One that has failed or halted waits for its resume, as after an amendment. */
function reopenRun(decision: Decision): void {
  const { outcome, options } = decision.state;
  if (outcome?.status === 'DONE') decision.emit('run.resumed', { options });
}

export const steeringDeciders: Deciders<typeof steeringCommands> = {
  note(decision, { task: name, text }) {
    const task = name === undefined ? undefined : namedTask(decision.state, name);
    if (isRefusal(task)) return task;
    const fault = findKindFault(decision.state, 'steer') ?? findWordsFault(text, 'the note');
    return fault ?? decision.emit('note.added', { task: task?.definition.id, text: text.trim() });
  },

  rework(decision, { task: name, reason }) {
    const { state } = decision;
    const task = findKindFault(state, 'rework') ?? namedTask(state, name);
    if (isRefusal(task)) return task;
    const fault = findReworkFault(state, task) ?? findWordsFault(reason, 'the reason');
    if (fault) return fault;
    reopenRun(decision);
    return decision.emit('task.reopened', { task: task.definition.id, reason: reason.trim() });
  },

  sync(decision, { name, commit }) {
    const { state } = decision;
    const fault = findSyncFault(state);
    const task = mergingTask(state);
    // The same order again, as after a crash, goes on with the merge that is under way.
    if (fault || (task && openMergeOf(state, task)?.upstream.commit === commit)) return fault;
    reopenRun(decision);
    return decision.emit('sync.ordered', { name, revision: commit, ordered: true });
  },
};

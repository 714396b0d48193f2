import { isRefusal, type Refusal, refuse } from '../../base/refusal.js';
import { listSome } from '../../base/text.js';
import type { CommandData, editorCommands } from '../../schema/commands/table.js';
import { routeOf } from '../../schema/values/route.js';
import { executeCommand } from '../../schema/values/scope.js';
import { chosen, isLanding } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { chooseAgent } from '../../state/selectors/agents.js';
import { runOverBudget, taskOverBudget } from '../../state/selectors/budget.js';
import { ignoresRework } from '../../state/selectors/notes.js';
import { findTask, namedTask, taskAt, taskById } from '../../state/selectors/tasks.js';
import { park, parkIfUncleared, stopsForClearance } from '../approvals/park.js';
import type { Deciders, Decision } from '../decision.js';
import { voidAttempt, withdraw } from '../pending/withdraw.js';
import { findOverridesFault } from '../tasks/overrides.js';
import { ownTests } from '../trials/select.js';
import { openTrial } from '../trials/trials.js';
import { keptOfAnswer, requestBuilders } from './builder.js';
import { disputeIn } from './last-line.js';
import { candidateCount } from './start.js';

const superseded = (by: string) =>
  ({
    code: 'refused',
    message: `the attempt was ended by ${by}`,
    hint: '`alembic execute --status` shows where the task stands',
  }) as const;

/** A task that an agent in an editor may still act on. */
function openTask(state: State, id: string, allow: { done?: boolean; finding?: boolean } = {}): Task | Refusal {
  if (routeOf(state).drivenBy === 'engine')
    return refuse('refused', `run ${state.id} is unattended`, `see \`alembic status ${state.id}\``);
  const task = namedTask(state, id);
  if (isRefusal(task)) return task;
  if (isLanding(task.attempt)) {
    const hint = `if the command that checked it was killed, finish it: ${executeCommand(state)} --complete ${id}`;
    return refuse('refused', `task "${id}" has passed its checks, and is being recorded as DONE`, hint);
  }
  if (task.status === 'DONE' && !allow.done) {
    return refuse('refused', `task "${id}" is already DONE`, `to do it again: ${executeCommand(state)} --reset ${id}`);
  }
  if (!task.approval || (allow.finding && task.approval.kind === 'finding')) return task;
  const [standing, verb] = task.status === 'PARKED' ? ['is PARKED', 'approve'] : ['was rejected', 'propose'];
  return refuse(
    'refused',
    `task "${id}" ${standing}: ${task.approval.reason}`,
    `a person may run: alembic ${verb} ${state.id} --task-id ${id}`,
  );
}

/** A task that may be submitted now. The CLI checks this before it takes a snapshot. */
export function completableTask(state: State, id: string): Task | Refusal {
  const task = openTask(state, id, { finding: true });
  if (isRefusal(task) || task.waitingFor === 0) return task;
  const open = task.parents.map((slot) => taskAt(state, slot)).filter((parent) => parent.status !== 'DONE');
  const names = listSome(open.map((parent) => `"${parent.definition.id}" (${parent.status})`));
  return refuse(
    'refused',
    `task "${id}" waits for ${names}`,
    `complete its parents first: \`${executeCommand(state)} --next\` shows what is ready`,
  );
}

function findContestFault(state: State, task: Task): Refusal | undefined {
  const agent = chooseAgent(state, task.definition.agent);
  const overBudget = runOverBudget(state) ?? taskOverBudget(state, task);
  if (overBudget) return refuse('refused', overBudget, 'raise "budget" in the config and run `alembic amend`');
  return isRefusal(agent) ? agent : undefined;
}

function submit(decision: Decision, input: CommandData<'submit'>): Refusal | undefined {
  const { work, rivals, overrides } = input;
  const task = completableTask(decision.state, input.task);
  if (isRefusal(task)) return task;
  const fault =
    findOverridesFault(decision.state.scope, overrides) ??
    (rivals === 'agents' ? findContestFault(decision.state, task) : undefined);
  if (fault) return fault;
  const { id } = task.definition;
  if (!rivals && ignoresRework(task, work.rev.tree)) {
    const hint = `make the change that was asked for: \`${executeCommand(decision.state)} --next\` shows it`;
    return refuse('refused', `nothing has changed since task "${id}" was sent back`, hint);
  }
  if (task.approval?.waives?.tree === work.rev.tree) return openTask(decision.state, id) as Refusal;
  // The same work submitted twice, as after a crash, is one attempt.
  if (task.attempt && !rivals && chosen(task.attempt)?.work?.rev.tree === work.rev.tree) return undefined;

  if (task.approval) decision.emit('approval.withdrawn', { task: id, reason: 'other work was handed in' });
  voidAttempt(decision, id, superseded('a later --complete'));
  if (stopsForClearance(decision, task)) return undefined;
  const { state } = decision;
  const about = { task: id, attempt: taskById(state, id).attempts + 1 };
  const candidates = rivals === 'agents' ? candidateCount(state, task, overrides) : (rivals?.length ?? 1);
  const from = rivals && work.rev;
  decision.emit('attempt.started', { ...about, base: state.head, from, candidates, overrides, rules: input.drifted });
  if (rivals === 'agents') {
    requestBuilders(decision, id, work.rev);
    return undefined;
  }
  const answer = keptOfAnswer(state, input.output);
  const dispute = disputeIn(input.output, task);
  for (const [place, entry] of (rivals ?? [{ work }]).entries()) {
    const reported = place === 0 ? { tokens: input.tokens, durationMs: input.durationMs } : {};
    decision.emit('work.submitted', { ...about, candidate: place + 1, ...entry, ...answer, dispute, ...reported });
  }
  return undefined;
}

export const editorDeciders: Deciders<typeof editorCommands> = {
  submit,

  take(decision, { tasks }) {
    for (const id of routeOf(decision.state).drivenBy === 'caller' ? tasks : []) {
      const task = findTask(decision.state, id);
      if (task?.status === 'PENDING' && task.waitingFor === 0) decision.emit('task.taken', { task: id });
    }
  },

  fail(decision, { task: name, reason }) {
    const task = openTask(decision.state, name);
    if (isRefusal(task)) return task;
    voidAttempt(decision, task.definition.id, superseded('--fail'));
    return decision.emit('task.failed', { task: task.definition.id, reason });
  },

  block(decision, { task: name, reason }) {
    const task = openTask(decision.state, name);
    if (isRefusal(task)) return task;
    voidAttempt(decision, task.definition.id, superseded('--block'));
    return park(decision, task.definition.id, 'blocked', reason);
  },

  reset(decision, { task: name }) {
    const task = openTask(decision.state, name, { done: true });
    if (isRefusal(task)) return task;
    const { id } = task.definition;
    const busy = task.children.map((slot) => taskAt(decision.state, slot)).find((child) => child.attempt);
    if (busy)
      return refuse(
        'refused',
        `"${busy.definition.id}", which depends on "${id}", is being checked`,
        'try again when it has its verdict',
      );
    voidAttempt(decision, id, superseded('--reset'));
    decision.emit('task.reset', { task: id, ...(task.landed && { anew: true }) });
    return parkIfUncleared(decision, taskById(decision.state, id));
  },

  recheck(decision) {
    const { kind, halt, options } = decision.state;
    if (routeOf({ kind }).drivenBy === 'caller' && halt) decision.emit('run.resumed', { options });
  },

  baseline(decision, { task: name, rev }) {
    const task = openTask(decision.state, name);
    if (isRefusal(task)) return task;
    withdraw(decision, task.baselineTrial);
    const base = decision.state.head.tree;
    const about = { purpose: 'baseline', task: task.definition.id, base, subject: rev } as const;
    return openTrial(decision, about, [{ kind: 'baseline', base, ...ownTests(task.definition) }]);
  },
};

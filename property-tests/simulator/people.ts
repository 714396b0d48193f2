// What the CLI's commands do to a run, each in a process of its own.

import { questionsOf } from '../../src/core/lifecycle/approvals/decide.js';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { Budget } from '../../src/core/schema/values/settings.js';
import type { State } from '../../src/core/state/model/state.js';
import { allPending } from '../../src/core/state/selectors/effects.js';
import { awaitsCleanCheck, runStatus } from '../../src/core/state/selectors/run-status.js';
import { syncOf } from '../../src/core/state/selectors/sync.js';
import { allTasks, findTask } from '../../src/core/state/selectors/tasks.js';
import { finishLastLanding } from '../../src/effects/runtime/driver/cancelled.js';
import { drive } from '../../src/effects/runtime/driver/drive.js';
import type { Cluster, Command } from './cluster.js';

export const pickOf = <T>(items: readonly T[], pick: number) => items[pick % items.length];

const driveOn = ({ ledger, ports, interruption }: Command, until?: (state: State) => boolean) =>
  drive(ledger, ports, { signal: interruption.signal, until });

export async function resume(command: Command, budget?: Budget) {
  const { kind, options } = command.ledger.state;
  await command.ledger.submit(
    kind === 'execute' ? { type: 'recheck', data: {} } : { type: 'resume', data: { options, budget } },
  );
  await driveOn(command);
}

export async function complete({ world }: Cluster, command: Command, task: string) {
  const { head, scope } = command.ledger.state;
  const isContest = scope.settings.verification.bestOfN.default > 1;
  const work = isContest ? world.unchanged(head) : world.work(task, head).work;
  const rivals = isContest ? ('agents' as const) : undefined;
  const data = { task, work, rivals, output: '', overrides: {}, drifted: [] };
  if (await command.ledger.submit({ type: 'submit', data })) return;
  await driveOn(command, (state) => !findTask(state, task)?.attempt && !awaitsCleanCheck(state));
}

export async function cancel({ ledger, ports, interruption }: Command) {
  await ledger.submit({ type: 'cancel', data: {} });
  await finishLastLanding(ledger, ports.execute, interruption.signal).catch((error) => {
    if (error.name !== 'AbortError' && error.message !== 'git failed') throw error;
  });
}

export type Whim =
  'approve' | 'reject' | 'propose' | 'amend' | 'raise-tier' | 'add-task' | 'reset' | 'fail' | 'note' | 'rework';

/** An order that a person might give now. The engine is free to refuse it. */
export function orderFor(whim: Whim, state: State, pick: number): CommandInput {
  const definitions = allTasks(state)
    .map((task) => task.definition)
    .filter(({ id }) => !syncOf(state, id));
  const task = pickOf(definitions, pick) as (typeof definitions)[number];
  switch (whim) {
    case 'approve':
    case 'reject':
    case 'propose':
      return { type: whim, data: { subject: pickOf(questionsOf(state), pick)?.subject ?? task.id } };
    case 'note':
      return { type: 'note', data: { task: pick % 2 ? task.id : undefined, text: 'mind this' } };
    case 'rework':
      return { type: 'rework', data: { task: task.id, reason: 'do it better' } };
    case 'reset':
      return { type: 'reset', data: { task: task.id } };
    case 'fail':
      return { type: 'fail', data: { task: task.id, reason: 'it broke' } };
    case 'add-task':
      return { type: 'adopt', data: { tasks: [{ id: 'late', title: 'late', prompt: 'do it', dependsOn: [task.id] }] } };
    case 'raise-tier': {
      const scope = { ...state.scope, settings: { ...state.scope.settings, defaultTier: 'T4' as const } };
      return { type: 'amend', data: { scope, removed: [] } };
    }
    case 'amend': {
      const changed = { ...task, prompt: `${task.prompt}, well`, proof: task.proof ? undefined : [task.id] };
      return { type: 'amend', data: { scope: state.scope, tasks: [changed], removed: [] } };
    }
  }
}

const PLENTY = { usd: 1000, perTask: { usd: 1000 } };

/** What a patient user does next to get the run finished, when no command is running. */
export async function helpAlong(cluster: Cluster, command: Command) {
  const { ledger } = command;
  if (ledger.state.outcome?.status === 'CANCELLED') return cancel(command);
  if (ledger.state.kind !== 'execute' && runStatus(ledger.state) === 'RUNNING') return resume(command);
  if (questionsOf(ledger.state).some(({ rejected }) => rejected)) await ledger.submit({ type: 'propose', data: {} });
  for (const { subject } of questionsOf(ledger.state)) await ledger.submit({ type: 'approve', data: { subject } });
  const { kind, active } = ledger.state;
  if (kind !== 'execute') return resume(command, PLENTY);
  const next = allTasks(ledger.state).find(({ status, waitingFor }) => status !== 'DONE' && waitingFor === 0);
  const isUnderWay = active.length + allPending(ledger.state).length > 0;
  return next && !isUnderWay ? complete(cluster, command, next.definition.id) : resume(command);
}

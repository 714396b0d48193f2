import type { Refusal } from '../../src/core/base/refusal.js';
import type { AgentInput, ChecksInput } from '../../src/core/engine/effect-input.js';
import { findDrift } from '../../src/core/lifecycle/tasks/drift.js';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { CheckResult } from '../../src/core/schema/values/check-result.js';
import { allPending } from '../../src/core/state/selectors/effects.js';
import { dag, failed, given, type Setting, type Story, type World } from './story.js';

type Tasks = Parameters<typeof dag>[0];

export const inPlace = (tasks: Tasks, setting: Setting = {}) => given(dag(tasks), setting);
export const unattended = (tasks: Tasks, setting: Setting = {}) => given(dag(tasks), { kind: 'dag', ...setting });

/** Leaves alone what the run does once its tasks have landed. */
export const tasksOnly: World = { holds: (input) => input.task === undefined };
export const before = (kind: string): World => ({ holds: (input) => input.kind === kind });
export const failing = (kind: string, result: CheckResult = failed()): World => ({
  check: (check) => (check.kind === kind ? result : undefined),
});

export const calls = (run: Story) => run.inputs.filter(({ kind }) => kind === 'agent') as AgentInput[];
export const trials = (run: Story) => run.inputs.filter(({ kind }) => kind === 'checks') as ChecksInput[];
export const pending = (run: Story) => allPending(run.state).map(({ request }) => `${request.kind} ${request.task}`);
export const claimFirst = (run: Story) => run.claim(allPending(run.state)[0].id);

/** What `alembic amend` does after the DAG or the config was edited. */
export const amendment = (run: Story, tasks: Tasks, scope = run.state.scope) => ({
  scope,
  tasks: dag(tasks),
  removed: findDrift(run.state, scope, dag(tasks)).removed,
});
export const amend = (run: Story, tasks: Tasks, scope = run.state.scope) =>
  run.do('amend', amendment(run, tasks, scope));

export const told = (refusal?: Refusal) => refusal && `${refusal.refused}: ${refusal.message} | ${refusal.hint}`;
export const refusalOf = <T extends CommandInput['type']>(
  run: Story,
  type: T,
  data: Extract<CommandInput, { type: T }>['data'],
) => told(run.try({ type, data } as CommandInput));

/** The events that an act adds to the journal, each with its task. Claims are left out. */
export function eventsOf(run: Story, act: () => unknown): string[] {
  const known = run.entries.length;
  act();
  const added = run.entries.slice(known).filter(({ type }) => type !== 'effect.claimed');
  return added.map(({ type, data }) => ('task' in data && data.task ? `${type} ${data.task}` : type));
}

import { digestOf } from '../../../base/digest.js';
import type { CheckDefinition, CheckKind, CheckOf } from '../../../schema/values/check-definition.js';
import { lintChecks } from '../../../schema/values/gates.js';
import type { Overrides } from '../../../schema/values/scope.js';
import type { TaskDefinition } from '../../../schema/values/task-definition.js';
import type { Attempt } from '../../../state/model/attempt.js';
import { chosen } from '../../../state/model/attempt.js';
import type { State } from '../../../state/model/state.js';
import { findTask } from '../../../state/selectors/tasks.js';

/** A check that a trial must include, with the fields that decide how strict it is. */
export type Demand = { [K in CheckKind]: Pick<CheckOf<K>, 'kind'> & Partial<CheckOf<K>> }[CheckKind];

function verificationDemands(state: State, task: TaskDefinition, changeBase: string): Demand[] {
  const { scope, head } = state;
  const { failToPass, fit, typeCheck } = scope.settings.verification;
  const base = head.tree;
  const required =
    task.prompt !== null && !findTask(state, task.id)?.reopened && (task.failToPass ?? failToPass.required);
  const demands: Demand[] = [{ kind: 'fail-to-pass', base, tests: task.tests ?? [], required }];
  if (fit.enabled) demands.push({ kind: 'fit', base: changeBase });
  if (task.heldOut?.length) demands.push({ kind: 'held-out', files: task.heldOut });
  if (typeCheck.enabled) demands.push({ kind: 'type', command: scope.toolchain.type });
  return demands;
}

function deepDemands({ scope }: State, flags: Overrides, verified: boolean, base: string): Demand[] {
  const { mutation, formal } = scope.settings.verification;
  const demands: Demand[] = [];
  if (flags.fullMutation || (verified && mutation.enabled)) {
    const incremental = mutation.incremental && !flags.fullMutation;
    demands.push({ kind: 'mutation', base, settings: { ...mutation, enabled: true, incremental } });
  }
  if (flags.formal ?? (verified && formal.enabled)) {
    const backend = flags.formalBackend ?? formal.backend;
    demands.push({ kind: 'formal', base, settings: { ...formal, enabled: true, backend } });
  }
  return demands;
}

/** The minimum checks that the frozen scope requires before a tree lands. */
export function demandsOn(state: State, task: TaskDefinition, attempt: Attempt): Demand[] {
  const { overrides } = attempt;
  const changeBase = chosen(attempt)?.work?.against?.tree ?? state.head.tree;
  const { review, verification } = state.scope.settings;
  const verified = overrides.verify ?? verification.enabled ?? false;
  const demands: Demand[] = [{ kind: 'build' }, { kind: 'test' }, ...lintChecks(state.scope.toolchain)];
  for (const command of task.proof ?? []) demands.push({ kind: 'proof', command });
  for (const test of findTask(state, task.id)?.counterexamples ?? []) demands.push({ kind: 'counterexample', ...test });
  const conflicted = findTask(state, task.id)?.conflicted;
  if (conflicted) demands.push({ kind: 'conflict-markers', base: state.head.tree, ...conflicted });
  if (review.onComplete) {
    demands.push({ kind: 'review', base: changeBase, strict: review.strict, verdictFile: review.fromAgent });
  }
  if (verified) demands.push(...verificationDemands(state, task, changeBase));
  if ((overrides.verify ?? verification.enabled ?? true) && verification.antiTamper.enabled) {
    demands.push({ kind: 'anti-tamper', base: state.head.tree, changesTests: task.changesTests ?? [] });
  }
  if (overrides.verify !== false) demands.push(...deepDemands(state, overrides, verified, changeBase));
  return demands;
}

export function meets(check: CheckDefinition, demand: Demand): boolean {
  if (check.kind === 'lint' && demand.kind === 'lint' && check.name !== demand.name) return false;
  return check.kind === demand.kind && digestOf({ ...check, ...demand }) === digestOf(check);
}

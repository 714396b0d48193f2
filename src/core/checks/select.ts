import type { Attempt } from '../attempts/state.js';
import { trieValues } from '../collections/trie.js';
import type { Overrides } from '../scope/scope.js';
import type { State } from '../state.js';
import type { TaskDefinition } from '../tasks/definition.js';
import { taskAt } from '../tasks/select.js';
import type { Task } from '../tasks/state.js';
import type { CheckDefinition, CheckOf } from './definition.js';

/** Where DARE keeps what belongs to a task. */
export const EXECUTION_FOLDERS = ['EXECUTION', 'DARE/EXECUTION'];

export function ownTests({ id, tests = [] }: TaskDefinition): Pick<CheckOf<'baseline'>, 'tests' | 'conventional'> {
  return { tests, conventional: EXECUTION_FOLDERS.map((folder) => `${folder}/${id}.tests.*`) };
}

export function isVerified(state: State, overrides: Overrides): boolean {
  return overrides.verify ?? state.scope.settings.verification.enabled;
}

/**
 * Every check that a task's tree must pass, in order. Build, test and lint come first and cannot be left out.
 * `ahead` holds the slots of the tasks whose work is already in `base`, though they have not landed yet.
 */
export function checksFor(
  state: State,
  task: Task,
  attempt: Attempt,
  base: string,
  ahead: readonly number[],
): CheckDefinition[] {
  const { review, verification } = state.scope.settings;
  const { definition } = task;
  const { overrides } = attempt;
  const verified = isVerified(state, overrides);
  const excuse = trieValues(state.testOwners)
    .filter((slot) => slot !== task.slot && !ahead.includes(slot))
    .map((slot) => taskAt(state, slot).definition)
    .map(({ id, tests = [] }) => ({ task: id, tests }));
  const perTest = verified || excuse.length > 0 ? { base, excuse, own: definition.tests ?? [] } : undefined;

  const checks: CheckDefinition[] = [{ kind: 'build' }, { kind: 'test', perTest }, { kind: 'lint' }];
  for (const command of definition.proof ?? []) checks.push({ kind: 'proof', command });
  if (review.onComplete) checks.push({ kind: 'review', base, strict: review.strict, verdictFile: review.fromAgent });

  if (verified) {
    const frozen = task.baseline;
    const required = definition.prompt !== null && (definition.failToPass ?? verification.failToPass.required);
    checks.push({
      kind: 'fail-to-pass',
      base,
      since: task.since ?? base,
      ...ownTests(definition),
      frozen,
      required,
      excuse,
    });
    if (verification.antiTamper.enabled) {
      checks.push({
        kind: 'anti-tamper',
        base,
        changesTests: definition.changesTests ?? [],
        frozen,
        rules: attempt.rules,
        excuse,
      });
    }
    if (verification.fit.enabled) checks.push({ kind: 'fit', base });
    if (definition.heldOut?.length) checks.push({ kind: 'held-out', files: definition.heldOut });
    if (verification.typeCheck.enabled) checks.push({ kind: 'type', command: state.scope.toolchain.type });
  }
  // A flag that names an aspect asks for it, whatever the config says.
  if (overrides.verify === false) return checks;
  if (overrides.fullMutation || (verified && verification.mutation.enabled)) {
    const incremental = verification.mutation.incremental && !overrides.fullMutation;
    checks.push({ kind: 'mutation', base, settings: { ...verification.mutation, enabled: true, incremental } });
  }
  if (overrides.formal ?? (verified && verification.formal.enabled)) {
    const settings = {
      ...verification.formal,
      enabled: true,
      backend: overrides.formalBackend ?? verification.formal.backend,
    };
    const specFolders = EXECUTION_FOLDERS.map((folder) => `${folder}/${definition.id}.formal`);
    const repairs = task.failures.filter(({ check }) => check === 'formal').length;
    checks.push({ kind: 'formal', base, settings, specFolders, ...(repairs > 0 && { repairs }) });
  }
  return checks;
}

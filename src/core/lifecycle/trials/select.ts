import type { Excuse } from '../../analysis/paths/owners.js';
import { trieValues } from '../../base/trie.js';
import type { CheckDefinition, CheckOf } from '../../schema/values/check-definition.js';
import { lintChecks } from '../../schema/values/gates.js';
import { routeOf } from '../../schema/values/route.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { type Attempt, chosen, isQueued } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { GateCheck } from '../../state/selectors/base-check.js';
import {
  baseTrial,
  comparedWith,
  comparedWithBase,
  trialOfHead,
  typeChecks,
} from '../../state/selectors/base-check.js';
import { namedTests } from '../../state/selectors/clean-check.js';
import { examinerFor } from '../../state/selectors/examiner.js';
import { movedBase, openMergeOf } from '../../state/selectors/sync.js';
import { allTasks, taskAt } from '../../state/selectors/tasks.js';
import { guardsTests, isVerified } from '../../state/selectors/verification.js';
import { usedTests } from './used-tests.js';

/** Where DARE keeps what belongs to a task. */
export const EXECUTION_FOLDERS = ['EXECUTION', 'DARE/EXECUTION'];

export function ownTests({ id, tests = [] }: TaskDefinition): Pick<CheckOf<'baseline'>, 'tests' | 'conventional'> {
  return { tests, conventional: EXECUTION_FOLDERS.map((folder) => `${folder}/${id}.tests.*`) };
}

/** Where the task may look for red tests besides its base, and which of those are other tasks' evidence. */
function earlierEvidence(state: State, task: Task, base: string): Pick<CheckOf<'fail-to-pass'>, 'since' | 'used'> {
  // Agents that we start do not share a checkout, so only a task's named tests can be turned green by a sibling.
  const mayShare = routeOf(state).workspace === 'checkout' || Boolean(task.definition.tests?.length);
  const since = mayShare ? (task.since ?? base) : base;
  const used = since === base ? [] : usedTests(state, task);
  return { since, ...(used.length > 0 && { used }) };
}

function counterexampleChecks({ counterexamples = [] }: Task, attempt: Attempt): CheckDefinition[] {
  const submissions = isQueued(attempt) ? [chosen(attempt)] : attempt.candidates.map(({ submission }) => submission);
  const isDisputed = submissions.some((submission) => submission?.dispute !== undefined);
  return counterexamples.map((test) => ({ kind: 'counterexample', ...test, ...(isDisputed && { disputed: true }) }));
}

/** Whether an agent of ours left a task of another tool's file as it found it, or only ticked it. */
function isEmptyChange(state: State, task: Task, attempt: Attempt): boolean {
  const { dag, files } = state.scope;
  if (!dag.source || routeOf(state).drivenBy !== 'engine' || task.split || task.reopened?.check) return false;
  if (openMergeOf(state, task)) return false;
  return isQueued(attempt) && (chosen(attempt)?.work?.files ?? []).every((path) => path === files.dag?.path);
}

/** The tests of unfinished tasks, apart from those in these slots. */
export function excusesFor(state: State, apart: readonly number[]): Excuse {
  return trieValues(state.testOwners)
    .filter((slot) => !apart.includes(slot))
    .map((slot) => taskAt(state, slot).definition)
    .map(({ id, tests = [] }) => ({ task: id, tests }));
}

/** A failure is compared with what the work would land on, so that a test that was mended stays mended. */
function withComparison(state: State, task: Task, gates: GateCheck[], base: string): GateCheck[] {
  if (state.format === 1) return gates;
  // The head has failed the clean check, and that failure must not pass for a known one.
  if (task.reopened?.check) {
    if (movedBase(state)) return gates.map((gate) => comparedWithBase(state, gate));
    return comparedWith(gates, state.base.tree, baseTrial(state));
  }
  const merge = openMergeOf(state, task);
  if (!merge) return comparedWith(gates, base, trialOfHead(state));
  // A merge's `base` is git's own result, which holds whatever the merge broke. So its two sides are asked instead.
  const moved = { from: movedBase(state) ?? state.base.tree, to: merge.upstream.tree };
  return gates.map((gate) => ({ ...gate, onBase: state.head.tree, moved }));
}

/**
 * Every check that a task's tree must pass, in order. The gates cannot be left out.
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
  const excuse = excusesFor(state, [task.slot, ...ahead]);
  // The moved base excuses no test that a finished task had to turn green.
  const own = openMergeOf(state, task)
    ? namedTests(allTasks(state).filter(({ landed }) => landed))
    : (definition.tests ?? []);
  const isPerTest = verified || excuse.length > 0 || (own.length > 0 && state.format > 1);
  const perTest = isPerTest ? { base, excuse, own } : undefined;
  const gates: GateCheck[] = [{ kind: 'build' }, { kind: 'test', perTest }, ...lintChecks(state.scope.toolchain)];

  const checks: CheckDefinition[] = [
    ...(task.conflicted ? [{ kind: 'conflict-markers' as const, base, ...task.conflicted }] : []),
    ...withComparison(state, task, gates, base),
  ];
  for (const command of definition.proof ?? []) checks.push({ kind: 'proof', command });
  checks.push(...counterexampleChecks(task, attempt));
  // In a contest no work is chosen yet, so only the winner's files are asked about.
  const large = isQueued(attempt) ? chosen(attempt)?.work?.large : undefined;
  if (large) checks.push({ kind: 'large-files', files: large });
  if (isEmptyChange(state, task, attempt)) checks.push({ kind: 'empty-change' });
  // What a pull brought is not the task's change.
  const change = { base: chosen(attempt)?.work?.against?.tree ?? base };
  if (review.onComplete)
    checks.push({ kind: 'review', ...change, strict: review.strict, verdictFile: review.fromAgent });

  if (examinerFor(state, definition, overrides))
    checks.push({ kind: 'instructions', ...change, task: definition.prompt ?? '' });

  const frozen = task.baseline;
  const pulled = chosen(attempt)?.work?.pulled;
  const selection = verification.testSelection === false && { wholeSuite: true as const };
  if (verified) {
    // A reopened task has shown its work already.
    const required =
      definition.prompt !== null && !task.reopened && (definition.failToPass ?? verification.failToPass.required);
    checks.push({
      kind: 'fail-to-pass',
      base,
      ...earlierEvidence(state, task, base),
      ...(pulled && { pulled }),
      ...ownTests(definition),
      frozen,
      required,
      // `check` demands a red test only when a flag says so.
      ...(required && state.format > 1 && state.kind !== 'check' && { doubted: true }),
      ...(required && overrides.noBehaviourChange && { noBehaviourChange: overrides.noBehaviourChange }),
      ...selection,
      excuse,
    });
  }
  if (guardsTests(state, overrides)) {
    const conflicts = openMergeOf(state, task)?.conflicts ?? [];
    checks.push({
      kind: 'anti-tamper',
      base,
      changesTests: definition.changesTests ?? [],
      frozen,
      rules: attempt.rules,
      ...(definition.tests && { tests: definition.tests }),
      excuse,
      ...(pulled && { pulled }),
      ...(conflicts.length > 0 && { conflicts }),
      ...(!verified && { editsOnly: true }),
      ...selection,
    });
  }
  if (verified) {
    if (verification.fit.enabled) checks.push({ kind: 'fit', ...change });
    if (definition.heldOut?.length) checks.push({ kind: 'held-out', files: definition.heldOut });
    checks.push(...withComparison(state, task, typeChecks(state, overrides), base));
  }
  // A flag that names an aspect asks for it, whatever the config says.
  if (overrides.verify === false) return checks;
  if (overrides.fullMutation || (verified && verification.mutation.enabled)) {
    const incremental = verification.mutation.incremental && !overrides.fullMutation;
    checks.push({ kind: 'mutation', ...change, settings: { ...verification.mutation, enabled: true, incremental } });
  }
  if (overrides.formal ?? (verified && verification.formal.enabled)) {
    const settings = {
      ...verification.formal,
      enabled: true,
      backend: overrides.formalBackend ?? verification.formal.backend,
    };
    const specFolders = EXECUTION_FOLDERS.map((folder) => `${folder}/${definition.id}.formal`);
    const repairs = task.failures.filter(({ check }) => check === 'formal').length;
    checks.push({ kind: 'formal', ...change, settings, specFolders, ...(repairs > 0 && { repairs }) });
  }
  return checks;
}

import type { BlobId } from '../../base/primitives.js';
import { trieValues } from '../../base/trie.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import type { State } from '../../state/model/state.js';
import type { Evidence, Trial } from '../../state/model/trial.js';
import { allMilestones } from '../../state/model/workflows.js';
import { CLEAN_CHECK, FINAL_PROOFS } from '../../state/selectors/clean-check.js';
import { allTasks } from '../../state/selectors/tasks.js';

/** A line of `proof-results.jsonl`: one run of one proof on one tree. */
export interface ProofResult {
  readonly unitId: string;
  readonly command: string;
  /** `not-run`: the unit has not got this far, or an earlier check stopped it. */
  readonly status: CheckResult['status'] | 'not-run';
  readonly passed: boolean;
  readonly exitCode?: number;
  /** Absent for a run on the final tree. */
  readonly attempt?: number;
  readonly tree?: string;
  /** Of the event that holds the result. */
  readonly seq?: number;
  readonly durationMs?: number;
  readonly output?: string;
  readonly log?: BlobId;
}

interface ProofRun {
  readonly command: string;
  readonly trial: Trial;
  readonly evidence: Evidence;
}

function runsIn(trial: Trial): ProofRun[] {
  return trial.checks.flatMap(({ definition }, place) => {
    const evidence = trial.evidence[place];
    return definition.kind === 'proof' && evidence ? [{ command: definition.command, trial, evidence }] : [];
  });
}

function resultsOf({ id: unitId, proof = [] }: TaskDefinition, runs: readonly ProofRun[]): ProofResult[] {
  const results = new Map<string, ProofResult>();
  for (const { command, trial, evidence } of runs) {
    const { seq, durationMs } = evidence;
    const { status, exitCode, output, log } = evidence.result;
    const facts = { exitCode, attempt: trial.attempt, tree: trial.subject.tree, seq, durationMs, output, log };
    // Evidence that a later trial reused is still one run.
    const key = `${seq} ${command}`;
    if (!results.has(key)) results.set(key, { unitId, command, status, passed: status === 'passed', ...facts });
  }
  const ran = new Set(runs.map(({ command }) => command));
  const waiting = proof.filter((command) => !ran.has(command));
  return [
    ...results.values(),
    ...waiting.map((command) => ({ unitId, command, status: 'not-run', passed: false }) as const),
  ];
}

/** By task, in the order of the journal. Every unit of a plan is listed, and every other task that has proofs. */
export function proofResults(state: State): Map<string, ProofResult[]> {
  const declared = allTasks(state).map(({ definition }) => definition);
  const toCome = allMilestones(state).flatMap(({ started, units }) => (started ? [] : units));
  const tasks = [...declared, ...toCome].filter(({ proof }) => state.kind === 'plan' || proof?.length);
  const byTask = new Map<string, ProofRun[]>(tasks.map(({ id }) => [id, []]));
  const finalByCommand = new Map<string, ProofRun[]>();
  for (const trial of tasks.length > 0 ? trieValues(state.trials) : []) {
    for (const run of runsIn(trial)) {
      if (trial.name === CLEAN_CHECK || trial.name === FINAL_PROOFS)
        finalByCommand.set(run.command, [...(finalByCommand.get(run.command) ?? []), run]);
      else byTask.get(trial.task ?? '')?.push(run);
    }
  }
  return new Map(
    tasks.map((task) => {
      const { id, proof = [] } = task;
      const final = proof.flatMap((command) => finalByCommand.get(command) ?? []);
      return [id, resultsOf(task, [...(byTask.get(id) ?? []), ...final])];
    }),
  );
}

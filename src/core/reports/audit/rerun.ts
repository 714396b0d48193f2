import { digestOf } from '../../base/digest.js';
import { showCommand } from '../../base/text.js';
import { type Terms, termsOf } from '../../engine/effect-input.js';
import { stepsOf } from '../../engine/steps.js';
import type { CheckRun } from '../../schema/events/checks.js';
import type { Entry } from '../../schema/events/table.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import { type CheckResult, needsPerson } from '../../schema/values/check-result.js';
import { gatesOfLintCheck } from '../../schema/values/gates.js';
import type { State } from '../../state/model/state.js';
import { evidenceKey, type Trial } from '../../state/model/trial.js';
import { originFor } from '../../state/selectors/clean-check.js';
import { trialAt } from '../../state/selectors/trials.js';

/** `suspect` is a failure that a person may waive, or on which an examiner may rule. */
type Outcome = CheckResult['status'] | 'suspect';

const outcomeOf = (result: CheckResult): Outcome => (needsPerson(result) ? 'suspect' : result.status);

interface RecordedResult {
  readonly definition: CheckDefinition;
  readonly recorded: Outcome;
  /** The line that holds the result. */
  readonly line: number;
}

/** A recorded trial, as far as it can be repeated. */
export interface Rerun {
  readonly trial: Trial;
  /** As they were when the trial was requested. */
  readonly terms: Terms;
  readonly origin?: string;
  readonly results: readonly RecordedResult[];
}

export interface Comparison {
  readonly line: number;
  readonly task?: string;
  readonly attempt?: number;
  readonly check: string;
  readonly tree: string;
  readonly recorded: Outcome;
  readonly found: Outcome;
  readonly summary: string;
  readonly output?: string;
}

/** A trial's results, up to the first that says nothing about its tree. */
function recordedResultsOf(trial: Trial, accepted: ReadonlySet<string>): RecordedResult[] {
  const results: RecordedResult[] = [];
  for (const [place, { definition, digest }] of trial.checks.entries()) {
    const evidence = trial.evidence[place];
    if (!evidence || evidence.result.status === 'errored') break;
    const recorded = outcomeOf(evidence.result);
    // An agent's verdict file is not part of the tree. A check that both failed and passed is expected to pass.
    const readsFile = definition.kind === 'review' && definition.verdictFile !== undefined;
    if (recorded === 'failed' && (readsFile || accepted.has(evidenceKey(trial.subject.tree, digest)))) break;
    results.push({
      definition: readsFile ? { ...definition, verdictFile: undefined } : definition,
      recorded,
      line: evidence.seq,
    });
  }
  return results;
}

function acceptedIn(trial: Trial): string[] {
  return trial.checks.flatMap(({ digest }, place) => {
    const result = trial.evidence[place]?.result;
    const isAccepted = result && !['failed', 'errored'].includes(outcomeOf(result));
    return isAccepted ? [evidenceKey(trial.subject.tree, digest)] : [];
  });
}

/** Every recorded trial, failed ones too, without those that would only repeat another. */
export function rerunsOf(entries: readonly Entry[], state: State): Rerun[] {
  const asked: Omit<Rerun, 'results'>[] = [];
  for (const { entry, before } of stepsOf(entries)) {
    if (entry.type !== 'checks.requested') continue;
    asked.push({
      trial: trialAt(state, entry.seq),
      terms: termsOf(before),
      origin: originFor(before, entry.data.task),
    });
  }
  const accepted = new Set(asked.flatMap(({ trial }) => acceptedIn(trial)));
  const seen = new Set<string>();
  const reruns: Rerun[] = [];
  for (const { trial, ...conditions } of asked) {
    const results = recordedResultsOf(trial, accepted);
    const keys = results.map(({ recorded }, place) =>
      digestOf([trial.subject.tree, trial.checks[place]?.digest, recorded]),
    );
    if (keys.some((key) => !seen.has(key))) reruns.push({ trial, ...conditions, results });
    for (const key of keys) seen.add(key);
  }
  return reruns;
}

/** A check after one that now stops the trial was not run, and is not compared. */
export function compareRuns({ trial, results }: Rerun, runs: readonly CheckRun[]): Comparison[] {
  const { task, attempt, subject } = trial;
  return runs.flatMap(({ check: place, kind: check, result }) => {
    const recordedResult = results[place];
    if (!recordedResult) return [];
    const { line, recorded } = recordedResult;
    const { summary, output } = result;
    return [{ line, task, attempt, check, tree: subject.tree, recorded, found: outcomeOf(result), summary, output }];
  });
}

function commandsOf({ toolchain }: Terms, check: CheckDefinition): string[] {
  const build = toolchain.build ? [`build: ${showCommand(toolchain.build)}`] : [];
  switch (check.kind) {
    case 'build':
      return build;
    case 'lint':
      return gatesOfLintCheck(toolchain, check).map(({ name, argv }) => `${name}: ${showCommand(argv)}`);
    case 'proof':
      return [`proof: ${check.command}`];
    case 'type':
      return check.command ? [`type: ${showCommand(check.command)}`] : [];
    case 'mutation':
      return [`mutation: ${check.settings.tool ?? "the stack's mutation tool"}`];
    case 'formal':
      return [`formal: ${check.settings.backend}`];
    default:
      // The other checks run the suite, on this tree or on one made from it.
      return [...build, `test: ${showCommand(toolchain.test)}`];
  }
}

function setupOf({ toolchain: { setup, language } }: Terms): string[] {
  if (setup) return setup.length > 0 ? [`setup: ${showCommand(setup)}`] : [];
  return language ? ["setup: the installer of each tree's lock file, if it has one"] : [];
}

/** The commands that a rerun would run, for a person to confirm. */
export function commandsIn(reruns: readonly Rerun[]): string[] {
  const commands = reruns.flatMap(({ terms, results }) => [
    ...setupOf(terms),
    ...results.flatMap(({ definition }) => commandsOf(terms, definition)),
  ]);
  return [...new Set(commands)];
}

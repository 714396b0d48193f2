import type { CheckDefinition } from '../checks/definition.js';
import type { CheckRun } from '../checks/events.js';
import { type CheckResult, needsPerson } from '../checks/result.js';
import { evidenceKey, type Trial } from '../checks/state.js';
import { trialAt } from '../checks/trials.js';
import { originFor } from '../clean/trials.js';
import { digestOf } from '../digest.js';
import type { Entry } from '../journal/events.js';
import { stepsOf } from '../journal/steps.js';
import { type Terms, termsOf } from '../requests/effect.js';
import type { State } from '../state.js';
import { showCommand } from '../text.js';

/** `suspect` is a failure that a person may waive. */
type Outcome = CheckResult['status'] | 'suspect';

const outcomeOf = (result: CheckResult): Outcome => (needsPerson(result) ? 'suspect' : result.status);

interface Claim {
  readonly definition: CheckDefinition;
  readonly recorded: Outcome;
  /** The line that holds the result. */
  readonly line: number;
}

/** A recorded trial, as far as it can be made again. */
export interface Retrial {
  readonly trial: Trial;
  /** As they were when it was asked for. */
  readonly terms: Terms;
  readonly origin?: string;
  readonly claims: readonly Claim[];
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
function claimsOf(trial: Trial, accepted: ReadonlySet<string>): Claim[] {
  const claims: Claim[] = [];
  for (const [place, { definition, digest }] of trial.checks.entries()) {
    const evidence = trial.evidence[place];
    if (!evidence || evidence.result.status === 'errored') break;
    const recorded = outcomeOf(evidence.result);
    // An agent's verdict file is no part of the tree, and a check that flipped is held to its pass.
    const readsFile = definition.kind === 'review' && definition.verdictFile !== undefined;
    if (recorded === 'failed' && (readsFile || accepted.has(evidenceKey(trial.subject.tree, digest)))) break;
    claims.push({
      definition: readsFile ? { ...definition, verdictFile: undefined } : definition,
      recorded,
      line: evidence.seq,
    });
  }
  return claims;
}

function acceptedIn(trial: Trial): string[] {
  return trial.checks.flatMap(({ digest }, place) => {
    const result = trial.evidence[place]?.result;
    const isAccepted = result && !['failed', 'errored'].includes(outcomeOf(result));
    return isAccepted ? [evidenceKey(trial.subject.tree, digest)] : [];
  });
}

/** Every recorded trial, failed ones too, without those that would only repeat another. */
export function retrialsOf(entries: readonly Entry[], state: State): Retrial[] {
  const asked: Omit<Retrial, 'claims'>[] = [];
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
  const retrials: Retrial[] = [];
  for (const { trial, ...conditions } of asked) {
    const claims = claimsOf(trial, accepted);
    const keys = claims.map(({ recorded }, place) =>
      digestOf([trial.subject.tree, trial.checks[place]?.digest, recorded]),
    );
    if (keys.some((key) => !seen.has(key))) retrials.push({ trial, ...conditions, claims });
    for (const key of keys) seen.add(key);
  }
  return retrials;
}

/** A check after one that now stops the trial was not run, and is not compared. */
export function compareRuns({ trial, claims }: Retrial, runs: readonly CheckRun[]): Comparison[] {
  const { task, attempt, subject } = trial;
  return runs.flatMap(({ check: place, kind: check, result }) => {
    const claim = claims[place];
    if (!claim) return [];
    const { line, recorded } = claim;
    const { summary, output } = result;
    return [{ line, task, attempt, check, tree: subject.tree, recorded, found: outcomeOf(result), summary, output }];
  });
}

function commandsOf({ toolchain }: Terms, check: CheckDefinition): string[] {
  switch (check.kind) {
    case 'build':
      return [`build: ${showCommand(toolchain.build)}`];
    case 'lint':
      return toolchain.lint.map((argv) => `lint: ${showCommand(argv)}`);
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
      return [`build: ${showCommand(toolchain.build)}`, `test: ${showCommand(toolchain.test)}`];
  }
}

function setupOf({ toolchain: { setup, language } }: Terms): string[] {
  if (setup) return setup.length > 0 ? [`setup: ${showCommand(setup)}`] : [];
  return language ? ["setup: the installer of each tree's lock file, if it has one"] : [];
}

/** What a person agrees to. */
export function commandsIn(retrials: readonly Retrial[]): string[] {
  const commands = retrials.flatMap(({ terms, claims }) => [
    ...setupOf(terms),
    ...claims.flatMap(({ definition }) => commandsOf(terms, definition)),
  ]);
  return [...new Set(commands)];
}

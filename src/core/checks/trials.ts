import { dictGet } from '../collections/dict.js';
import { trieGet } from '../collections/trie.js';
import type { Decision } from '../decision.js';
import { invariant } from '../refusal.js';
import { worksInPlace } from '../scope/scope.js';
import type { State } from '../state.js';
import { type CheckDefinition, type CheckTerms, checkDigest } from './definition.js';
import type { TrialRequest } from './events.js';
import { type CheckResult, type Finding, needsPerson, stopsChecking } from './result.js';
import { type Evidence, evidenceKey, type Trial } from './state.js';

export function checkTerms(state: State): CheckTerms {
  return { toolchain: state.scope.toolchain, timeoutSeconds: state.scope.settings.gateTimeoutSeconds };
}

/**
 * A pass stands for its tree. A failure is tried again, as its cause may have been outside the tree; but unattended,
 * a proof gets one try until a person resumes the run, since retrying until it passes would prove nothing.
 */
function isReusable(state: State, check: CheckDefinition, { result, seq }: Evidence): boolean {
  // The verdict file is not part of the tree, and a baseline is frozen by running it.
  if ((check.kind === 'review' && check.verdictFile) || check.kind === 'baseline') return false;
  return !stopsChecking(result) || (check.kind === 'proof' && !worksInPlace(state.kind) && seq > state.resumedAt);
}

/**
 * A clean trial runs every check itself. A task's need not be made again if this tree has had that very trial, as
 * before a waiver, or if it has a failure that may not be tried again.
 */
function mayReuse(
  state: State,
  about: Omit<TrialRequest, 'checks'>,
  known: readonly (Evidence | undefined)[],
): boolean {
  if (!about.clean) return true;
  if (about.purpose !== 'landing') return false;
  const [first] = known;
  const isRepeat = first?.clean && first.seq > state.amendedAt && known.every((other) => other?.seq === first.seq);
  return isRepeat || known.some((evidence) => evidence && stopsChecking(evidence.result));
}

export function openTrial(
  decision: Decision,
  about: Omit<TrialRequest, 'checks'>,
  definitions: readonly CheckDefinition[],
): void {
  const { state } = decision;
  const planned = definitions.map((definition) => ({ definition, digest: checkDigest(definition, checkTerms(state)) }));
  const known = planned.map(({ definition, digest }) => {
    const evidence = dictGet(state.evidence, evidenceKey(about.subject.tree, digest));
    return evidence && isReusable(state, definition, evidence) ? evidence : undefined;
  });
  const reused = mayReuse(state, about, known) ? known : [];
  const checks = planned.map((check, place) => ({ ...check, reused: reused[place]?.seq }));
  decision.emit('checks.requested', { ...about, checks });
}

export function trialAt(state: State, id: number): Trial {
  return invariant(trieGet(state.trials, id), 'the trial was requested');
}

export type Judgement =
  | { readonly is: 'pending' | 'passed' }
  | { readonly is: 'failed' | 'errored'; readonly check: CheckDefinition; readonly result: CheckResult }
  | {
      readonly is: 'suspect';
      readonly check: CheckDefinition;
      readonly result: CheckResult;
      readonly findings: Finding[];
    };

const NO_RESULT: CheckResult = { status: 'errored', summary: 'a check ended without a result' };

/** Lines move when work is merged, so they are no part of what is waived. */
const isSame = (a: Finding, b: Finding): boolean => a.rule === b.rule && a.file === b.file && a.message === b.message;

/** A tree passes only if every check of its trial has a result, and each passed, did not apply or was waived. */
export function judgeTrial(trial: Trial, waived: readonly Finding[] = []): Judgement {
  if (!trial.finished) return { is: 'pending' };
  const findings: Finding[] = [];
  let firstSuspect: { check: CheckDefinition; result: CheckResult } | undefined;
  for (const [place, { definition: check }] of trial.checks.entries()) {
    const result = trial.evidence[place]?.result ?? NO_RESULT;
    if (stopsChecking(result)) return { is: result.status === 'errored' ? 'errored' : 'failed', check, result };
    if (!needsPerson(result)) continue;
    const suspects = (result.findings ?? []).filter((finding) => finding.severity === 'suspect');
    findings.push(...suspects);
    if (suspects.some((finding) => !waived.some((other) => isSame(finding, other)))) firstSuspect ??= { check, result };
  }
  return firstSuspect ? { is: 'suspect', ...firstSuspect, findings } : { is: 'passed' };
}

/** The trial, unless the rules were amended since, or it met a fault of the environment before the last resume. */
export function currentTrial(state: State, id: number | undefined): Trial | undefined {
  if (id === undefined || id < state.amendedAt) return undefined;
  const trial = trialAt(state, id);
  return id < state.resumedAt && judgeTrial(trial).is === 'errored' ? undefined : trial;
}

/** The run's own trial of this name, if it is current and is of the head. */
export function runTrial(state: State, name: string): Trial | undefined {
  const trial = currentTrial(state, dictGet(state.runTrials, name));
  return trial?.subject.tree === state.head.tree ? trial : undefined;
}

import { dictGet } from '../../base/dict.js';
import { invariant } from '../../base/refusal.js';
import { trieGet } from '../../base/trie.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import {
  type CheckResult,
  type Finding,
  isSameFinding,
  needsPerson,
  stopsChecking,
} from '../../schema/values/check-result.js';
import type { State } from '../model/state.js';
import type { Trial } from '../model/trial.js';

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
    if (suspects.some((finding) => !waived.some((other) => isSameFinding(finding, other))))
      firstSuspect ??= { check, result };
  }
  return firstSuspect ? { is: 'suspect', ...firstSuspect, findings } : { is: 'passed' };
}

/** The trial, unless the rules were amended since, or it hit a fault of the environment before the last resume. */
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

import { dictGet } from '../../base/dict.js';
import { invariant } from '../../base/refusal.js';
import { trieGet } from '../../base/trie.js';
import { failsAsBase, knownFailuresIn } from '../../schema/values/base-failures.js';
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
  const open: { check: CheckDefinition; result: CheckResult }[] = [];
  const excused = excusedIn(trial);
  for (const [place, { definition: check }] of trial.checks.entries()) {
    const result = trial.evidence[place]?.result ?? NO_RESULT;
    if (stopsChecking(result)) return { is: result.status === 'errored' ? 'errored' : 'failed', check, result };
    if (!needsPerson(result)) continue;
    const suspects = (result.findings ?? []).filter(
      (finding) => finding.severity === 'suspect' && !excused.includes(finding),
    );
    findings.push(...suspects);
    if (suspects.some((finding) => !waived.some((other) => isSameFinding(finding, other))))
      open.push({ check, result });
  }
  // A doubt about the work says more than one about the base.
  const first = open.find(({ result }) => knownFailuresIn(result).length === 0) ?? open[0];
  return first ? { is: 'suspect', ...first, findings } : { is: 'passed' };
}

export function knownFailuresOf({ evidence }: Trial): Finding[] {
  return evidence.flatMap((found) => knownFailuresIn(found?.result));
}

/** The known failures that need no ruling in this trial. */
export function excusedIn(trial: Trial): Finding[] {
  return trial.excusesKnown ? knownFailuresOf(trial) : [];
}

/** The trial, unless the rules were amended since, or the environment or the base failed it before the last resume. */
export function currentTrial(state: State, id: number | undefined): Trial | undefined {
  if (id === undefined || id < state.amendedAt) return undefined;
  const trial = trialAt(state, id);
  if (id > state.resumedAt) return trial;
  const mayBeMended = judgeTrial(trial).is === 'errored' || trial.evidence.some((found) => failsAsBase(found?.result));
  return mayBeMended ? undefined : trial;
}

/** The run's own trial of this name, if it is current and is of the head. */
export function runTrial(state: State, name: string): Trial | undefined {
  const trial = currentTrial(state, dictGet(state.runTrials, name));
  return trial?.subject.tree === state.head.tree ? trial : undefined;
}

// The part of the review step that needs no judgement: would `run` accept the units, and does each proof fail today?

import { invariant, isRefusal } from '../../base/refusal.js';
import { assertionId } from '../../formats/contract.js';
import type { Decision } from '../../lifecycle/decision.js';
import { haltOn } from '../../lifecycle/pending/halt.js';
import { openTrial } from '../../lifecycle/trials/trials.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import type { State } from '../../state/model/state.js';
import { judgeTrial, runTrial } from '../../state/selectors/trials.js';
import { layOut } from '../missions/lay-out.js';
import { MissionSpec } from '../missions/spec.js';
import { readArguments } from '../plans/arguments.js';
import { assertionsOf, missionOf, unitsOf } from './mission.js';

const BUILD_TRIAL = 'forge-build';
const trialOf = (command: string): string => `forge-proof ${command}`;

const TIMED_OUT = 124;
const BASH_CANNOT_READ = /^bash: -c: line \d+: (?:syntax error|unexpected EOF).*/m;

/** By the rules of `run` itself, as if the contract were already frozen. */
export function shapeDefects(state: State): string[] {
  const { answers } = state.forge;
  const assertions = assertionsOf(answers).map(({ id, title }, place) => ({ id, title, line: place + 1 }));
  const files = { contract: { path: 'the contract', blob: '' } };
  const asPlan: State = { ...state, scope: { ...state.scope, files, plan: { bundle: '', assertions } } };
  const spec = readArguments(MissionSpec, missionOf(answers));
  const laidOut = isRefusal(spec) ? spec : layOut(asPlan, spec.value);
  const fulfilled = new Set(unitsOf(answers).flatMap(({ fulfills }) => fulfills.map(assertionId)));
  return [
    ...(isRefusal(laidOut) ? [laidOut.message] : []),
    ...assertions.filter(({ id }) => !fulfilled.has(id)).map(({ id }) => `no unit fulfills ${id}`),
  ];
}

/** How the proof ended on the code as it is, once that is known. */
export function resultOfProof(state: State, command: string): CheckResult | undefined {
  const trial = runTrial(state, trialOf(command));
  return trial?.evidence[trial.checks.length - 1]?.result;
}

/** Returns whether the checks have ended, passed or not. */
function tryOnBase(decision: Decision, name: string, checks: readonly CheckDefinition[]): boolean {
  const { base } = decision.state;
  const trial = runTrial(decision.state, name);
  if (!trial) {
    openTrial(decision, { purpose: 'run', name, base: base.tree, subject: base }, checks);
    return false;
  }
  const judgement = judgeTrial(trial);
  if (judgement.is === 'errored') haltOn(decision, judgement.result);
  return judgement.is !== 'pending' && judgement.is !== 'errored';
}

/** One at a time, so that they share one worktree. Returns whether every proof has a result. */
export function runProofs(decision: Decision): boolean {
  if (!tryOnBase(decision, BUILD_TRIAL, [{ kind: 'build' }])) return false;
  const build = runTrial(decision.state, BUILD_TRIAL);
  // Without what the build makes, a proof could fail here and yet pass in a run before any work.
  const first: CheckDefinition[] = build && judgeTrial(build).is === 'passed' ? [{ kind: 'build' }] : [];
  const commands = unitsOf(decision.state.forge.answers).flatMap(({ proof }) => proof);
  return commands.every((command) => tryOnBase(decision, trialOf(command), [...first, { kind: 'proof', command }]));
}

function flawOf(result: CheckResult): string | undefined {
  if (result.status === 'passed') return 'passes before the work, so it proves nothing';
  if (result.exitCode === TIMED_OUT) return 'timed out, so it is not known to fail';
  const unreadable = BASH_CANNOT_READ.exec(result.output ?? '')?.[0];
  return unreadable && `can never pass (${unreadable})`;
}

export function proofDefects(state: State): string[] {
  return unitsOf(state.forge.answers).flatMap(({ id, proof }) =>
    proof.flatMap((command) => {
      const flaw = flawOf(invariant(resultOfProof(state, command), 'every proof was run'));
      return flaw ? [`unit ${id}: the proof \`${command}\` ${flaw}`] : [];
    }),
  );
}

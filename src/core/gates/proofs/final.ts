import { checkFailure } from '../../attempts/failure.js';
import { judgeTrial, openTrial, runTrial } from '../../checks/trials.js';
import type { Decision } from '../../decision.js';
import { haltOn } from '../../runs/halt.js';
import type { State } from '../../state.js';
import { allTasks } from '../../tasks/select.js';

export const FINAL_PROOFS = 'final-proofs';

export function failedOnFinalTree(state: State): boolean {
  const trial = runTrial(state, FINAL_PROOFS);
  return trial !== undefined && judgeTrial(trial).is === 'failed';
}

/** Later work may have broken what an earlier unit proved. Returns whether every proof holds on the final tree. */
export function proveFinalTree(decision: Decision): boolean {
  const { state } = decision;
  const definitions = allTasks(state).map(({ definition }) => definition);
  const commands = new Set(definitions.flatMap(({ proof }) => proof ?? []));
  if (commands.size === 0) return true;

  const trial = runTrial(state, FINAL_PROOFS);
  const tried = new Set(
    trial?.checks.flatMap(({ definition }) => ('command' in definition ? [definition.command] : [])),
  );
  // A task that joined the run later may have landed without changing the tree.
  if (!trial || [...commands].some((command) => !tried.has(command))) {
    const proofs = [...commands].map((command) => ({ kind: 'proof', command }) as const);
    const about = { purpose: 'run', name: FINAL_PROOFS, base: state.head.tree, subject: state.head } as const;
    // A proof may need what the build makes.
    openTrial(decision, about, [{ kind: 'build' }, ...proofs]);
    return false;
  }

  const judgement = judgeTrial(trial);
  if (judgement.is === 'errored') haltOn(decision, judgement.result);
  if (judgement.is === 'failed' || judgement.is === 'suspect') {
    const { check, result } = judgement;
    const owner = definitions.find(({ proof }) => check.kind === 'proof' && proof?.includes(check.command));
    const { summary } = checkFailure(owner?.id ?? '', check, result);
    decision.emit('run.finished', { status: 'FAILED', reason: `${summary} on the final tree` });
  }
  return judgement.is === 'passed';
}

import type { AgentOutcome } from '../agents/outcome.js';
import { judgeTrial, openTrial, runTrial } from '../checks/trials.js';
import type { Deciders, Decision } from '../decision.js';
import type { AgentRequest } from '../requests/events.js';
import { haltOn } from '../runs/halt.js';
import { isIdle, unfinishedReason } from '../runs/status.js';
import type { State } from '../state.js';
import { allTasks } from '../tasks/select.js';
import type { gateCommands } from './commands.js';

export const gateDeciders: Deciders<typeof gateCommands> = {};

/** Whether a gate before the work still holds the tasks back. */
export function holdsWork(_state: State): boolean {
  return false;
}

/** An agent that a gate asked has answered, or failed by its own fault. */
export function hearJudge(_decision: Decision, _request: AgentRequest, _outcome: AgentOutcome): void {}

/** Takes an unattended run through the gates around its tasks. */
export function advanceGates(decision: Decision): void {
  const { state } = decision;
  if (!isIdle(state) || state.counts.PARKED > 0) return;
  const unfinished = unfinishedReason(state);
  if (unfinished) return void decision.emit('run.finished', { status: 'FAILED', reason: unfinished });

  const trial = runTrial(state, 'final-proofs');
  if (!trial) {
    const commands = new Set(allTasks(state).flatMap((task) => task.definition.proof ?? []));
    const checks = [
      { kind: 'build' } as const,
      ...[...commands].map((command) => ({ kind: 'proof', command }) as const),
    ];
    openTrial(decision, { purpose: 'run', name: 'final-proofs', base: state.head.tree, subject: state.head }, checks);
    return;
  }
  const judgement = judgeTrial(trial);
  if (judgement.is === 'errored') haltOn(decision, judgement.result);
  if (judgement.is === 'failed') decision.emit('run.finished', { status: 'FAILED', reason: judgement.result.summary });
  if (judgement.is === 'passed') decision.emit('run.finished', { status: 'DONE', reason: 'every task is DONE' });
}

import type { Rev } from '../../../core/base/primitives.js';
import { isRefusal } from '../../../core/base/refusal.js';
import { termsOf } from '../../../core/engine/effect-input.js';
import { completableTask } from '../../../core/lifecycle/attempts/editor.js';
import { candidateCount } from '../../../core/lifecycle/attempts/start.js';
import { findOverridesFault, relaxingFlag } from '../../../core/lifecycle/tasks/overrides.js';
import type { CommandData } from '../../../core/schema/commands/table.js';
import type { Pulled, Work } from '../../../core/schema/values/agent-outcome.js';
import { isLanding } from '../../../core/state/model/attempt.js';
import { findPending } from '../../../core/state/model/effect.js';
import type { State } from '../../../core/state/model/state.js';
import { chooseAgent } from '../../../core/state/selectors/agents.js';
import { awaitsCleanCheck } from '../../../core/state/selectors/run-status.js';
import { findTask, namedTask, taskById } from '../../../core/state/selectors/tasks.js';
import type { Judgement } from '../../../core/state/selectors/trials.js';
import { judgeTrial, trialAt } from '../../../core/state/selectors/trials.js';
import { driveHere, type LocalOptions } from '../../runtime/driver/local.js';
import { spawningRun } from '../../store/project/project.js';
import { type Run, siteOf, submitCommand } from '../../store/runs/run.js';
import type { Site } from '../../store/site/site.js';
import { findPulled, headWithPulled } from '../../store/workspaces/pulled.js';
import { keepWork, snapshotProject } from '../../store/workspaces/work.js';
import { Refused, refusedFor, unlessRefused } from '../../system/refused.js';
import { closeCandidates, collectCandidates, openCandidates } from './candidates.js';

export type Completion = Pick<
  CommandData<'submit'>,
  'task' | 'output' | 'tokens' | 'durationMs' | 'overrides' | 'drifted'
>;

type DriveWatch = Pick<LocalOptions, 'signal' | 'onActivity'>;

/** Why the task cannot be submitted with these flags, if it cannot. */
export function completionFault(state: State, { task, overrides }: Pick<Completion, 'task' | 'overrides'>): unknown {
  return findOverridesFault(state.scope, overrides) ?? completableTask(state, task);
}

/** Finishes a clean check that was interrupted by a kill or a fault of the environment. */
export async function finishCleanCheck(run: Run, watching: DriveWatch): Promise<void> {
  if (!awaitsCleanCheck(run.state)) return;
  await submitCommand(run, { type: 'recheck', data: {} });
  await driveHere(run, { ...watching, until: (state) => !awaitsCleanCheck(state) });
}

/** A clean check that has no verdict is neither a pass nor a failure of the work. */
export function requireCleanVerdict({ state }: Run): void {
  if (state.halt) throw refusedFor({ ...state.halt, message: `the clean check could not run: ${state.halt.message}` });
}

/** What came with a pull is not the task's work. */
async function keepCheckout(site: Site, head: Rev, pulled: Pulled | undefined, label: string): Promise<Work> {
  const tree = await snapshotProject(site);
  const against = pulled && (await headWithPulled(site, head, tree, pulled));
  return { ...(await keepWork(site, against ?? head, tree, label)), ...(against && { against }) };
}

/**
 * Submits the checkout as the task's work, and drives the run until the attempt is over, and after the last task the
 * clean check too. The state then says how it went. Returns folders instead when best-of-N waits for them to be filled.
 */
export async function completeTask(
  run: Run,
  completion: Completion,
  watching: DriveWatch,
): Promise<{ toFill?: string[] }> {
  const { overrides } = completion;
  if (spawningRun(run.project.env) && relaxingFlag(overrides)) {
    throw new Refused('refused', 'an agent that alembic started may not switch verification off', 'leave the flag out');
  }
  const task = unlessRefused(namedTask(run.state, completion.task));
  const { id, agent } = task.definition;
  const untilOver = { ...watching, until: (state: State) => !findTask(state, id)?.attempt && !awaitsCleanCheck(state) };
  if (awaitsCleanCheck(run.state)) return finishCleanCheck(run, watching).then(() => ({}));
  // The task has its verdict, but a crash interrupted the landing.
  if (isLanding(task.attempt)) return driveHere(run, untilOver).then(() => ({}));
  unlessRefused(completionFault(run.state, completion));
  const site = await siteOf(run);
  const count = candidateCount(run.state, task, overrides);
  const hasAgent = !isRefusal(chooseAgent(run.state, agent));

  // In CI, the very change that `check` has to judge was fetched.
  const pulled = run.state.kind === 'check' ? undefined : await findPulled(site, run.state.base);
  if (pulled) site.blobs.secrets.allowHeldBy?.(pulled.to.commit);
  const filled = count > 1 && !hasAgent ? await collectCandidates(site, id) : undefined;
  if (filled?.rivals.every((rival) => rival.work.rev.tree === filled.from.rev.tree)) return { toFill: filled.dirs };
  const work = filled?.from ?? (await keepCheckout(site, run.state.head, pulled, `${id}/attempt-${task.attempts + 1}`));
  // Work that holds a secret is failed at once. Candidates would start without the files that were left out.
  const isContest = count > 1 && !work.leaks;
  if (isContest && !hasAgent && !filled)
    return { toFill: await openCandidates(site, termsOf(run.state), id, work, count, watching.signal) };

  await submitCommand(run, {
    type: 'submit',
    data: {
      ...completion,
      work: pulled ? { ...work, pulled } : work,
      rivals: isContest ? (filled?.rivals ?? 'agents') : undefined,
    },
  });
  const { approval } = taskById(run.state, id);
  if (approval?.kind === 'tier' || approval?.kind === 'council') unlessRefused(completableTask(run.state, id));
  await driveHere(run, untilOver);
  if (filled && !watching.signal.aborted && !findTask(run.state, id)?.voided) closeCandidates(site, id);
  return {};
}

/** Runs the task's tests on the checkout as it is, and freezes those that are red. */
export async function freezeBaseline(run: Run, name: string, watching: DriveWatch): Promise<Judgement> {
  const { id } = unlessRefused(namedTask(run.state, name)).definition;
  const site = await siteOf(run);
  const { rev } = await keepWork(site, run.state.head, await snapshotProject(site), `${id}/baseline`);
  await submitCommand(run, { type: 'baseline', data: { task: id, rev } });
  const trial = taskById(run.state, id).baselineTrial ?? 0;
  await driveHere(run, { ...watching, until: (state) => !findPending(state, trial) });
  return judgeTrial(trialAt(run.state, trial));
}

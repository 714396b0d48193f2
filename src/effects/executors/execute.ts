import type { Effect } from '../../core/engine/effect-input.js';
import type { CommandInput } from '../../core/schema/commands/table.js';
import type { Claim } from '../../core/schema/values/claim.js';
import { tagOf } from '../store/site/cache-dir.js';
import { type EffectContext, type Site, sweepTempDirs, withEffectContext } from '../store/site/site.js';
import { withFreshCache } from '../store/workspaces/fresh-cache.js';
import type { Meter } from './agents/adapters/meter.js';

/** Makes the function with which an effect reports what it is doing now. */
export type Reporter = (effect: Effect) => (activity: string) => void;

type WithPrograms = Extract<Effect['input'], { kind: 'agent' | 'checks' | 'publish' }>;

// Each executor is loaded when it is first needed.

async function runPrograms(
  context: EffectContext,
  input: WithPrograms,
  claim: Claim,
  listeners: { report: (activity: string) => void; meter?: Meter },
): Promise<CommandInput> {
  switch (input.kind) {
    case 'agent': {
      const { callAgent } = await import('./agents/call.js');
      return { type: 'finishAgent', data: { ...claim, outcome: await callAgent(context, input, listeners) } };
    }
    case 'checks': {
      const { runChecks } = await import('./checks/run-checks.js');
      const { withPortsWatched } = await import('./checks/watch-ports.js');
      // The base check is followed by agents that begin on the same tree.
      const sharesSetup = input.task === undefined && input.subject.tree === input.base;
      const outcome = await withPortsWatched(context, input, () =>
        input.clean
          ? withFreshCache(context, (clean) => runChecks(clean, input, listeners.report), { sharesSetup })
          : runChecks(context, input, listeners.report),
      );
      return { type: 'finishChecks', data: { ...claim, ...outcome } };
    }
    case 'publish': {
      const { publish } = await import('./publishing/publish.js');
      return { type: 'finishPublishing', data: { ...claim, outcome: await publish(context, input) } };
    }
  }
}

/** Runs an effect in this process, whether on the user's machine or on a worker. */
export async function executeHere(
  site: Site,
  effect: Effect,
  signal: AbortSignal,
  report: (activity: string) => void,
  meter?: Meter,
): Promise<CommandInput> {
  const { input, terms } = effect;
  const claim = { effect: effect.id, epoch: effect.epoch };
  if (effect.epoch > 1) sweepTempDirs(site);
  switch (input.kind) {
    case 'merge': {
      const { merge } = await import('./landing/merge.js');
      return { type: 'finishMerge', data: { ...claim, outcome: await merge(site, input) } };
    }
    case 'sync': {
      const { mergeBase } = await import('./landing/sync.js');
      return { type: 'finishSync', data: { ...claim, merge: await mergeBase(site, input) } };
    }
    case 'landing': {
      const { land } = await import('./landing/land.js');
      return { type: 'finishLanding', data: { ...claim, rev: await land({ site, signal }, input) } };
    }
    case 'promotion': {
      const { promote } = await import('./landing/promote.js');
      return { type: 'finishPromotion', data: { ...claim, work: await promote(site, input) } };
    }
    case 'inspection': {
      const { inspectChanges } = await import('./checks/inspection.js');
      return {
        type: 'finishInspection',
        data: { ...claim, inspections: await inspectChanges({ site, signal }, input) },
      };
    }
    default:
      return withEffectContext({ site, terms, tag: tagOf(effect), signal }, (context) =>
        runPrograms(context, input, claim, { report, meter }),
      );
  }
}

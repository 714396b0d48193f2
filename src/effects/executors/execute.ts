import type { Effect } from '../../core/engine/effect-input.js';
import type { CommandInput } from '../../core/schema/commands/table.js';
import { tagOf } from '../store/site/cache-dir.js';
import { type EffectContext, type Site, sweepTempDirs, withEffectContext } from '../store/site/site.js';
import { withFreshCache } from '../store/workspaces/fresh-cache.js';
import type { Meter } from './agents/adapters/meter.js';

/** Makes the function with which an effect reports what it is doing now. */
export type Reporter = (effect: Effect) => (activity: string) => void;

/** Each executor is loaded when it is first needed. */
async function dispatch(
  context: EffectContext,
  effect: Effect,
  report: (activity: string) => void,
  meter?: Meter,
): Promise<CommandInput> {
  const { input } = effect;
  const claim = { effect: effect.id, epoch: effect.epoch };
  switch (input.kind) {
    case 'agent': {
      const { callAgent } = await import('./agents/call.js');
      return { type: 'finishAgent', data: { ...claim, outcome: await callAgent(context, input, { report, meter }) } };
    }
    case 'checks': {
      const { runChecks } = await import('./checks/run-checks.js');
      const { withPortsWatched } = await import('./checks/watch-ports.js');
      const outcome = await withPortsWatched(context, input, () =>
        input.clean
          ? withFreshCache(context, (clean) => runChecks(clean, input, report))
          : runChecks(context, input, report),
      );
      return { type: 'finishChecks', data: { ...claim, ...outcome } };
    }
    case 'merge': {
      const { merge } = await import('./landing/merge.js');
      return { type: 'finishMerge', data: { ...claim, outcome: await merge(context.site, input) } };
    }
    case 'sync': {
      const { mergeBase } = await import('./landing/sync.js');
      return { type: 'finishSync', data: { ...claim, merge: await mergeBase(context.site, input) } };
    }
    case 'landing': {
      const { land } = await import('./landing/land.js');
      return { type: 'finishLanding', data: { ...claim, rev: await land(context, input) } };
    }
    case 'promotion': {
      const { promote } = await import('./landing/promote.js');
      return { type: 'finishPromotion', data: { ...claim, work: await promote(context.site, input) } };
    }
    case 'inspection': {
      const { inspectChanges } = await import('./checks/inspection.js');
      return { type: 'finishInspection', data: { ...claim, inspections: await inspectChanges(context, input) } };
    }
    case 'publish': {
      const { publish } = await import('./publishing/publish.js');
      return { type: 'finishPublishing', data: { ...claim, outcome: await publish(context, input) } };
    }
  }
}

/** Runs an effect in this process, whether on the user's machine or on a worker. */
export function executeHere(
  site: Site,
  effect: Effect,
  signal: AbortSignal,
  report: (activity: string) => void,
  meter?: Meter,
): Promise<CommandInput> {
  if (effect.epoch > 1) sweepTempDirs(site);
  return withEffectContext({ site, terms: effect.terms, tag: tagOf(effect), signal }, (context) =>
    dispatch(context, effect, report, meter),
  );
}

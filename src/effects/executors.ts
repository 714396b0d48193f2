import type { Order } from '../core/commands.js';
import type { Effect } from '../core/requests/effect.js';
import type { Meter } from './driver/meter.js';
import { type Job, type Site, sweepJobs, withJob } from './site.js';
import { tagOf } from './workspaces/cache-dir.js';
import { withCleanJob } from './workspaces/clean-job.js';

/** Makes the function by which an effect says what it is doing now. */
export type Reporter = (effect: Effect) => (activity: string) => void;

/** Each executor is loaded when it is first needed. */
async function dispatch(job: Job, effect: Effect, report: (activity: string) => void, meter?: Meter): Promise<Order> {
  const { input } = effect;
  const claim = { effect: effect.id, epoch: effect.epoch };
  switch (input.kind) {
    case 'agent': {
      const { callAgent } = await import('./agents/call.js');
      return { type: 'finishAgent', data: { ...claim, outcome: await callAgent(job, input, { report, meter }) } };
    }
    case 'checks': {
      const { runChecks } = await import('./checks/run-checks.js');
      const { withPortsWatched } = await import('./checks/watch-ports.js');
      const outcome = await withPortsWatched(job, input, () =>
        input.clean ? withCleanJob(job, (clean) => runChecks(clean, input, report)) : runChecks(job, input, report),
      );
      return { type: 'finishChecks', data: { ...claim, ...outcome } };
    }
    case 'merge': {
      const { merge } = await import('./landing/merge.js');
      return { type: 'finishMerge', data: { ...claim, outcome: await merge(job.site, input) } };
    }
    case 'landing': {
      const { land } = await import('./landing/land.js');
      return { type: 'finishLanding', data: { ...claim, rev: await land(job.site, input) } };
    }
    case 'promotion': {
      const { promote } = await import('./landing/promote.js');
      return { type: 'finishPromotion', data: { ...claim, work: await promote(job.site, input) } };
    }
    case 'inspection': {
      const { inspectChanges } = await import('./checks/inspection.js');
      return { type: 'finishInspection', data: { ...claim, inspections: await inspectChanges(job.site, input) } };
    }
    case 'publish': {
      const { publish } = await import('./publishing/publish.js');
      return { type: 'finishPublishing', data: { ...claim, outcome: await publish(job, input) } };
    }
  }
}

/** The same on the user's machine and on a worker. */
export function executeHere(
  site: Site,
  effect: Effect,
  signal: AbortSignal,
  report: (activity: string) => void,
  meter?: Meter,
): Promise<Order> {
  if (effect.epoch > 1) sweepJobs(site);
  return withJob({ site, terms: effect.terms, tag: tagOf(effect), signal }, (job) =>
    dispatch(job, effect, report, meter),
  );
}

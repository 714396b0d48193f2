import { errandOf, parcelRefs, parcelsOf } from '../../../core/engine/workers/names.js';
import { findPending } from '../../../core/state/model/effect.js';
import type { Run } from '../../store/runs/run.js';
import { Refused } from '../../system/refused.js';
import { type Link, listRefs, push } from './remote.js';
import type { Server } from './server.js';

/**
 * Removes the transfers of settled effects from the remote. They also list what was sent out, so an effect that was
 * withdrawn while no coordinator was running is stopped here.
 */
export async function tidy(run: Run, link: Link, server: Server): Promise<void> {
  const refs = await listRefs(link, [`${parcelsOf(run.state.id)}/*`]);
  const settled = [...refs.keys()].flatMap((ref) => {
    const errand = errandOf(ref);
    return errand && !findPending(run.state, errand.effect) ? [{ ref, errand }] : [];
  });
  const unanswered = settled.filter(
    ({ ref, errand }) => ref === parcelRefs(errand, 'out').papers && !refs.has(parcelRefs(errand, 'back').papers),
  );
  const stopped = await Promise.all(unanswered.map(({ errand }) => server.stop(errand)));
  if (stopped.includes(false)) {
    const message = 'Temporal cannot be reached, so workers may still be busy with effects that were cancelled';
    throw new Refused('environment', message, 'give this command again once the server is back');
  }
  const removals = settled.map(({ ref }) => `:${ref}`);
  if (removals.length > 0) await push(link, removals);
}

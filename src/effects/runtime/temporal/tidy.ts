import { remoteClaimOf, transferRefPrefix, transferRefs } from '../../../core/engine/workers/names.js';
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
  const refs = await listRefs(link, [`${transferRefPrefix(run.state.id)}/*`]);
  const settled = [...refs.keys()].flatMap((ref) => {
    const remoteClaim = remoteClaimOf(ref);
    return remoteClaim && !findPending(run.state, remoteClaim.effect) ? [{ ref, remoteClaim }] : [];
  });
  const unanswered = settled.filter(
    ({ ref, remoteClaim }) =>
      ref === transferRefs(remoteClaim, 'out').papers && !refs.has(transferRefs(remoteClaim, 'back').papers),
  );
  const stopped = await Promise.all(unanswered.map(({ remoteClaim }) => server.stop(remoteClaim)));
  if (stopped.includes(false)) {
    const message = 'Temporal cannot be reached, so workers may still be busy with effects that were cancelled';
    throw new Refused('environment', message, 'give this command again once the server is back');
  }
  const removals = settled.map(({ ref }) => `:${ref}`);
  if (removals.length > 0) await push(link, removals);
}

import { allTasks } from '../../src/core/state/selectors/tasks.js';
import type { Cluster } from './cluster.js';
import { cancel, complete, orderFor, pickOf, resume } from './people.js';
import type { Fault } from './scenario.js';

const HOUR_MS = 3_600_000;

export function strike(cluster: Cluster, fault: Fault, pick: number) {
  const { disk, world, scheduler } = cluster;
  const victim = pickOf(cluster.living, pick);
  switch (fault) {
    case 'kill':
      if (victim) victim.alive = false;
      return;
    case 'presume-dead':
      if (victim) victim.isPresumedDead = true;
      return;
    case 'interrupt':
      return victim?.interruption.abort();
    case 'tear-write':
    case 'fill-disk':
      disk.mishap = { kept: (length) => pick % length, isFatal: fault === 'tear-write' };
      return;
    case 'die-after-write':
      disk.mishap = { kept: (length) => length, isFatal: true };
      return;
    case 'break-effect':
    case 'lose-effect':
    case 'rate-limit':
      world.trouble = fault;
      return;
    case 'clock-forward':
    case 'clock-back':
      scheduler.now += fault === 'clock-back' ? -HOUR_MS : HOUR_MS;
      return;
    case 'second-driver':
      return cluster.spawn(resume);
    case 'raise-budget':
      return cluster.spawn((command) => resume(command, { usd: cluster.auditor.spent + 1 }));
    case 'repeat-outcome': {
      // One of the last few, so that it may overtake the first delivery as well as follow it.
      const outcome = pickOf(cluster.outcomes.slice(-4), pick);
      return outcome && cluster.spawn(({ ledger }) => ledger.submit(outcome));
    }
    case 'complete':
      return cluster.spawn((command) => {
        const ids = allTasks(command.ledger.state).map((task) => task.definition.id);
        return complete(cluster, command, pickOf(ids, pick) as string);
      });
    case 'move-base':
      return void world.git.moveMain(pick);
    case 'sync': {
      const data = { name: 'main', commit: world.git.moveMain(pick).commit };
      return cluster.spawn(({ ledger }) => ledger.submit({ type: 'sync', data }));
    }
    case 'cancel':
      return cluster.spawn(cancel);
    default:
      return cluster.spawn(({ ledger }) => ledger.submit(orderFor(fault, ledger.state, pick)));
  }
}

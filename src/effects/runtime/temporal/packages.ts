import { readManifest } from '../../system/assets.js';
import { errorCode } from '../../system/files.js';
import { Refused } from '../../system/refused.js';

/** Temporal's packages are large, so they are optional peers, and only modules loaded from here import them. */
async function importOptional<T>(names: readonly string[], load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!errorCode(error)?.endsWith('MODULE_NOT_FOUND') || !String(error).includes('@temporalio/')) throw error;
    const { peerDependencies } = readManifest();
    const specs = names.map((name) => `@temporalio/${name}`).map((name) => `"${name}@${peerDependencies[name]}"`);
    throw new Refused(
      'bad-input',
      "Temporal's packages are not installed beside alembic-engine",
      `npm install ${specs.join(' ')} (add --global if that is how alembic-engine was installed)`,
    );
  }
}

export function loadCoordinator(): Promise<typeof import('./coordinator.js')> {
  return importOptional(['client', 'envconfig'], () => import('./coordinator.js'));
}

export function loadWorker(): Promise<typeof import('./worker.js')> {
  return importOptional(['activity', 'client', 'envconfig', 'worker', 'workflow'], () => import('./worker.js'));
}

import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '../../core/base/secrets/secrets.js';

/** The user's cache folder. Everything in it can be recreated. */
export function cacheHome(env: Environment): string {
  return env.ALEMBIC_CACHE_DIR || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'alembic');
}

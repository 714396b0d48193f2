import type { Invocation } from './runner.js';

/** On a cache hit these replay old output and start no runner, so that no test would have a result. */
const WITHOUT_CACHES = {
  TURBO_FORCE: 'true',
  NX_SKIP_NX_CACHE: 'true',
  WIREIT_CACHE: 'none',
};

export function withoutTaskCaches(invocation: Invocation): Invocation {
  return { ...invocation, env: { ...invocation.env, ...WITHOUT_CACHES } };
}

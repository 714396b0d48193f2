import type { Invocation, SuiteRun } from './runner.js';

/** On a cache hit these replay old output and start no runner, so that no test would have a result. */
const WITHOUT_CACHES = {
  TURBO_FORCE: 'true',
  NX_SKIP_NX_CACHE: 'true',
  WIREIT_CACHE: 'none',
};

/** pnpm would stop at the first package that fails, and a known failure there would hide all the others. */
const PNPM_GOES_ON = { npm_config_bail: 'false', pnpm_config_bail: 'false' };

/** Has a task runner run every package's tests. npm warns of pnpm's setting, so only pnpm's users get it. */
export function withEveryTask(invocation: Invocation, { command }: SuiteRun): Invocation {
  return {
    ...invocation,
    env: { ...invocation.env, ...WITHOUT_CACHES, ...(/\bpnpm\b/.test(command) && PNPM_GOES_ON) },
  };
}

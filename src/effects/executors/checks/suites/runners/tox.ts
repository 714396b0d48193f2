import type { Invocation } from './runner.js';

/** Where the settings of every environment are in tox.ini, tox.toml and pyproject.toml. */
const SECTIONS = ['testenv', 'env_run_base', 'tool.tox.env_run_base'];

/** Tox gives its commands only the variables that it is told to. */
export function throughTox(invocation: Invocation, variable: string): Invocation {
  const { env } = invocation;
  const overrides = SECTIONS.map((section) => `${section}.pass_env+=${variable}`);
  const TOX_OVERRIDE = [env.TOX_OVERRIDE ?? process.env.TOX_OVERRIDE, ...overrides].filter(Boolean).join(';');
  return { ...invocation, env: { ...env, TOX_OVERRIDE } };
}

import type { CheckResult } from '../../../src/core/schema/values/check-result.js';
import { dag, failed, given, type Setting, type World } from '../../support/story.js';

export const inEditor = (tasks: Parameters<typeof dag>[0], setting?: Setting) => given(dag(tasks), setting);

/** A world in which the checks of these kinds end so, and the others pass. */
export const checking = (results: Record<string, CheckResult>): World => ({ check: ({ kind }) => results[kind] });
export const redTest = (output = 'expected 1, got 2') => checking({ test: failed(output) });

export const holding = (kind: string): World => ({ holds: (input) => input.kind === kind });
export const costing = (usd: number | null, tokens: number | null): World => ({
  agent: () => ({ usage: { usd, tokens } }),
});
export const NO_LOGIN: World = { agent: () => ({ failure: { kind: 'credentials', message: 'log in' } }) };
export const loop = (settings: object): Setting => ({ config: { verification: { loop: settings } } });

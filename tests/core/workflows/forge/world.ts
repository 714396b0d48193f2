import type { CheckResult } from '../../../../src/core/schema/values/check-result.js';
import { BLOB, failed, given, PASSED, type World } from '../../../support/story.js';
import { ANSWERS } from './answers.js';

const RESULTS: Record<string, CheckResult> = {
  true: PASSED,
  'sleep 9999': { ...failed(), exitCode: 124 },
  'if then': failed("bash: -c: line 12: syntax error near unexpected token `then'\nbash: -c: line 12: `if then'"),
  quiet: { status: 'failed', summary: 'it failed', exitCode: 2 },
  quoting: failed('the script said: bash: -c: line 1: syntax error'),
};

/** Agents answer well unless `answers` says otherwise, and proofs fail unless they are in RESULTS. */
export function world(answers: object = {}, build = PASSED): World {
  return {
    agent: ({ name = '' }) => ({ value: { ...ANSWERS, ...answers }[name], usage: { usd: 1, tokens: 1 } }),
    check: (check) => (check.kind === 'proof' ? (RESULTS[check.command] ?? failed()) : build),
  };
}

export const forgeRun = (config = {}, options = {}) =>
  given([], { kind: 'forge', config, options, scope: { files: { goal: { path: 'prompt', blob: BLOB } } } });

export const forged = (among: World, config = {}, replies: string[] = []) =>
  forgeRun(config).settle(among).do('replyToForge', { replies }).settle(among);

import { expect, it } from 'vitest';
import type { CheckResult } from '../../src/core/checks/result.js';
import { scopeFolder } from '../../src/core/forge/folder.js';
import { failed, given, PASSED, type Story, type World } from '../support/story.js';
import { ANSWERS, unitsWith } from './answers.js';

const RESULTS: Record<string, CheckResult> = { true: PASSED, 'sleep 9999': { ...failed(), exitCode: 124 } };

/** Agents answer well unless `answers` says otherwise, and proofs fail unless they are in RESULTS. */
function world(answers: object = {}, build = PASSED): World {
  return {
    agent: ({ name = '' }) => ({ value: { ...ANSWERS, ...answers }[name], usage: { usd: 1, tokens: 1 } }),
    check: (check) => (check.kind === 'proof' ? (RESULTS[check.command] ?? failed()) : build),
  };
}

const forged = (among: World, config = {}) =>
  given([], { kind: 'forge', config }).settle(among).do('replyToForge', { replies: [] }).settle(among);
const stepsOf = (run: Story) => run.dataOf('agent.requested').map(({ name }) => name);

it.each([
  ['passes before the work', unitsWith({ proof: ['false', 'true'] })],
  ['timed out', unitsWith({ proof: ['sleep 9999'] })],
  ['and so does "greet"', unitsWith({}, { id: 'twin' })],
  ['Circular dependency', unitsWith({ dependsOn: ['b'] }, { id: 'b', dependsOn: ['greet'], fulfills: [] })],
  ['an id names a folder', unitsWith({ id: '../x' })],
])('fails after three repairs that leave "%s", and repairs again when resumed', (defect, issues) => {
  const run = forged(world({ issues }));
  expect(run.report().run).toMatchObject({ status: 'FAILED', reason: expect.stringContaining(defect) });
  expect(stepsOf(run).slice(4).join()).toBe('issues,goal,issues,issues,issues');
  expect(run.resume().settle(world()).report().run.status).toBe('DONE');
});

it("repairs once for the critic's objections, and then reports them", () => {
  const agents = { default: { command: ['agent'] }, critic: { command: ['critic'] } };
  const run = forged(world({ review: { defects: ['the prompt is vague'] } }), { agents });
  expect(run.report().run.status).toBe('DONE');
  expect(stepsOf(run).slice(6).join()).toBe('review,issues,review');
  expect(run.dataOf('agent.requested').at(-1)).toMatchObject({ agent: 'critic', mode: 'read-only' });
  expect(scopeFolder(run.state).get('REVIEW.md')).toContain('## Still objected to\n\n- the prompt is vague');
});

it('runs the proofs without a build that fails, and halts for one that cannot run', () => {
  const passing = { issues: unitsWith({ proof: ['true'] }) };
  expect(forged(world(passing, failed())).report().run.reason).toContain('passes before the work');
  expect(forged(world({}, { status: 'errored', summary: 'no make' })).report().run.status).toBe('HALTED');
});

it('waits at the budget, between steps', () => {
  const run = forged(world(), { budget: { usd: 3 } });
  expect(run.report()).toMatchObject({ run: { status: 'WAITING' }, spend: { calls: 3 } });
});

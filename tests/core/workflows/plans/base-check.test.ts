import { expect, it } from 'vitest';
import { call, endPlan, judges, planRun } from '../world.js';

it.each([
  ['council', { question: 'Go?' }],
  ['agent', { prompt: 'Look around.' }],
] as const)('checks the base before h.%s pays anybody', (hook, args) => {
  const run = call(planRun({ base: 'held' }), hook, args);
  expect(run.settle({ holds: ({ kind }) => kind === 'checks' }).inputs).toEqual([]);
  const kinds = run.settle(judges()).inputs.map(({ kind }) => kind);
  expect([...new Set(kinds)]).toEqual(['checks', 'agent']);
});

it('checks nothing for a plan that asks nobody', () => {
  expect(
    endPlan(planRun({ base: 'held' }))
      .settle()
      .inputs.map(({ kind }) => kind),
  ).toEqual(['publish']);
});

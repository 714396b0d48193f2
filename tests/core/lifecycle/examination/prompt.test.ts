import { expect, it } from 'vitest';
import { calls } from '../../../support/stories.js';
import { dag, given } from '../../../support/story.js';

it.each([
  ['node', true],
  ['go', false],
])('tells the builder and the examiner of a %s project that nothing is built: %s', (stack, isTold) => {
  const config = { stack, gates: { build: ['make'] }, agents: { default: { type: 'claude' } } };
  const run = given(dag({ a: [] }), { kind: 'dag', config }).settle({
    agent: ({ role }) => (role === 'examiner' ? { value: { verdict: 'accept' } } : undefined),
  });
  const told = calls(run).map(({ prompt }) => JSON.stringify(prompt).includes('may need `make` first'));
  expect(told).toEqual([isTold, isTold]);
});

import { expect, it } from 'vitest';
import { pendingEffects } from '../../../../src/core/state/selectors/effects.js';
import { dag, given } from '../../../support/story.js';

const TASKS = dag({ a: [], b: [], c: [], d: [], e: [], f: [] });

/** The tasks whose agents have been asked while no check has ended. */
function startedBeforeAnyCheck(concurrency: number, config = {}) {
  const run = given(TASKS, { kind: 'dag', options: { concurrency }, config });
  run.settle({ holds: ({ kind }) => kind === 'checks' });
  expect(pendingEffects(run.state).map(({ request }) => request.kind)).not.toContain('agent');
  return run.dataOf('agent.requested').map(({ task }) => task);
}

it('starts the next tasks while finished work is being checked', () => {
  expect(startedBeforeAnyCheck(2)).toEqual(['a', 'b', 'c', 'd']);
});

it('lets work that waits for its turn to be checked keep its place', () => {
  expect(startedBeforeAnyCheck(2, { checkConcurrency: 1 })).toEqual(['a', 'b', 'c']);
});

it('begins each task where the last one ended, with a concurrency of 1', () => {
  expect(startedBeforeAnyCheck(1)).toEqual(['a']);
});

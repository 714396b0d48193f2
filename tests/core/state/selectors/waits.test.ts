import { expect, it } from 'vitest';
import { allPending } from '../../../../src/core/state/selectors/effects.js';
import { waitsOf } from '../../../../src/core/state/selectors/waits.js';
import { unattended } from '../../../support/stories.js';

it('names the calls that a limit holds back, until it ends', () => {
  const run = unattended({ a: [] });
  expect(waitsOf(run.state, run.now)).toEqual([]);
  const resetsAt = run.now + 60_000;
  run.settle({ agent: () => ({ failure: { kind: 'limit', message: 'too\nmany', resetsAt } }) });
  expect(allPending(run.state)).toHaveLength(1);
  expect(waitsOf(run.state, resetsAt - 1)).toEqual([`[a] too many (until ${new Date(resetsAt).toISOString()})`]);
  expect(waitsOf(run.state, resetsAt)).toEqual([]);
});

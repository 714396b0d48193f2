import { expect, it } from 'vitest';
import { waitsOf } from '../../src/core/agents/waits.js';
import { allPending } from '../../src/core/requests/pending.js';
import { unattended } from '../core/stories.js';

it('names the calls that a limit holds back, until it ends', () => {
  const run = unattended({ a: [] });
  expect(waitsOf(run.state, run.now)).toEqual([]);
  const resetsAt = run.now + 60_000;
  run.settle({ agent: () => ({ failure: { kind: 'limit', message: 'too\nmany', resetsAt } }) });
  expect(allPending(run.state)).toHaveLength(1);
  expect(waitsOf(run.state, resetsAt - 1)).toEqual([`[a] too many (until ${new Date(resetsAt).toISOString()})`]);
  expect(waitsOf(run.state, resetsAt)).toEqual([]);
});

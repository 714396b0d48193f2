import { expect, it } from 'vitest';
import { simulateBatch } from './batch.js';

it('breaks no invariant under crashes, races and meddling, and finishes once they stop', {
  timeout: 600_000,
}, async () => {
  const tally = await simulateBatch(0, 250);

  const reached = [
    ...['torn tails', 'claimed again', 'effect.deferred', 'effect.withdrawn', 'run.halted', 'run.cancelled'],
    ...['merge.finished', 'winner.selected', 'promotion.finished', 'publish.finished', 'task.reset', 'task.amended'],
    ...['verdict CONTINUE', 'verdict FRESH_START', 'verdict REPLAN', 'approval.granted', 'approval.rejected'],
    ...['clean-check', 'bisect', 'landing'].map((purpose) => `clean trial for ${purpose}`),
    ...['reopened for test', 'reopened for proof'],
    ...['accepted', 'rejected', 'disputed', 'unsure', 'inconclusive'].map((outcome) => `examination ${outcome}`),
    ...['tier', 'budget', 'finding', 'blocked', 'escalation'].map((kind) => `parked for ${kind}`),
  ];
  expect(Object.keys(tally)).toEqual(expect.arrayContaining(reached));
});

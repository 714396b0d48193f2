import { expect, it } from 'vitest';
import { calls, tasksOnly, unattended } from '../../../support/stories.js';
import type { World } from '../../../support/story.js';

it.each(['Drop the table?', 'Tabs?'])('does not apply a ruling on "Tabs?" to a later "%s"', (later) => {
  const asks = (question: string): World => ({ agent: () => ({ excerpt: `BLOCKED: ${question}` }) });
  const run = unattended({ a: [] }).settle(asks('Tabs?'));
  const ruling = { subject: 'a', digest: run.task('a').approval?.digest };
  run.do('approve', ruling).settle(asks(later));
  expect([run.try({ type: 'approve', data: ruling })?.refused, run.statusOf('a')]).toEqual(['stale', 'PARKED']);
});

it('keeps approved work through a cancel and a fork, and calls no agent for it again', () => {
  const findings = [{ rule: 'test-changed', severity: 'suspect' as const, message: 'an expectation changed' }];
  const world: World = {
    ...tasksOnly,
    check: ({ kind }) => (kind === 'test' ? { status: 'failed', summary: 'a test changed', findings } : undefined),
  };
  const run = unattended({ a: [] }).settle(world);
  const { waives } = run.task('a').approval ?? {};
  // With the evidence at hand the work goes straight on to land, and the cancel comes before that is claimed.
  run.approve('a').do('cancel', {});
  expect([run.statusOf('a'), run.task('a').attempts]).toEqual(['PENDING', 1]);

  run.do('fork', { id: 'fork', options: run.state.options }).settle(world);
  expect(run.report().tasks).toMatchObject([{ status: 'DONE', attempts: 1, tree: waives?.tree }]);
  expect(calls(run)).toHaveLength(1);
});

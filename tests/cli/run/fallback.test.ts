import { expect, it } from 'vitest';
import { claudeTurn, fakeAgent, recording } from '../../effects/executors/agents/fake.js';
import { dagProject, shellAgent } from '../../support/project.js';

/** A recorded 429 that names its reset, an hour from now, after the agent has written a file. */
function limited() {
  const [start, refusal, result] = recording('claude/e429fast');
  const seconds = Math.ceil(Date.now() / 1000) + 3600;
  const limit = { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: seconds } };
  return {
    events: [start, limit, refusal, { ...result, total_cost_usd: 0.01 }],
    files: { 'half.txt': 'begun\n' },
    code: 1,
  };
}

it("goes on from a limited agent's edits with its fallback, which also takes the later tasks", async () => {
  const first = fakeAgent('claude', [limited()], { fallback: 'spare' });
  const spare = shellAgent('cat > "$OUTSIDE/$ALEMBIC_TASK_ID"; cp half.txt "$ALEMBIC_TASK_ID.txt"');
  const project = dagProject([{ id: 'a' }, { id: 'b', depends_on: ['a'] }], {
    agents: { default: first.profile, spare },
    verification: { enabled: false },
  });
  const { code, run, tasks, stderr } = await project.json('run', '--yes');
  expect([code, first.calls().length]).toEqual([0, 1]);
  expect(tasks.map(({ attempts }) => attempts)).toEqual([1, 1]);
  expect(project.git('show', `${run.branch}:b.txt`)).toBe('begun');
  expect(project.read('../a')).toContain('Your changes so far are in place');
  expect(stderr).toContain('[b] spare takes the call over');
  expect((await project.alembic('audit', run.id)).code).toBe(0);
});

it('hands an examination to the fallback too', async () => {
  const accepts = claudeTurn({ answer: '{"verdict":"accept"}' });
  const spare = fakeAgent('claude', [{ events: accepts }]);
  const critic = fakeAgent('claude', [limited()], { fallback: 'spare' });
  const project = dagProject([{ id: 'a' }], {
    agents: { default: shellAgent('echo x > a.txt'), critic: critic.profile, spare: spare.profile },
  });
  const { code, stderr } = await project.json('run', '--yes');
  expect([code, critic.calls().length, spare.calls().length]).toEqual([0, 1, 1]);
  expect(stderr).toContain('the examiner accepts it');
  expect((await project.alembic('audit', 'latest')).code).toBe(0);
});

import { expect, it } from 'vitest';
import { withGitHub } from '../../support/gh.js';
import { dagProject, withAgent } from '../../support/project.js';

const RUN = ['run', 'alembic.dag.yaml', '--yes'];
const AGENT = withAgent('echo done > $ALEMBIC_TASK_ID.txt');

it('shows what it will do, opens one pull request, and afterwards rewrites only its own part', async () => {
  const project = dagProject([{ id: 'a', title: 'Fix the $(login)' }], AGENT);
  const github = withGitHub(project);
  project.commit({ 'local.txt': 'not pushed' });
  const { run } = await project.json(...RUN);

  const unconfirmed = await project.alembic('pr', 'latest');
  expect([unconfirmed.code, (await project.alembic('pr', 'latest', '--dry-run')).code]).toEqual([2, 0]);
  expect(unconfirmed.stdout).toContain(`to ${run.branch} on origin`);
  expect(unconfirmed.stdout).toContain('1 earlier commit that the summary does not cover');
  expect([github.pulls(), github.tipOf(run.branch)]).toEqual([[], '']);

  const stranger = { number: 1, url: 'theirs', branch: run.branch, state: 'OPEN', body: '', isCrossRepository: true };
  github.setPulls([stranger]);
  project.write({ '../drop-answer': '' });
  const opened = await project.json('pr', 'latest', '--yes', '--base', 'release', '--draft');
  const [, pull] = github.pulls();
  expect([opened.code, opened.url, github.tipOf(run.branch)]).toEqual([0, pull.url, run.commit]);
  expect(pull).toMatchObject({ title: 'Fix the $(login)', head: run.branch, base: 'release', draft: true });
  expect(pull.body).toContain((await project.alembic('summary')).stdout);
  expect((await project.alembic('pr', 'latest')).stdout).toBe(`${pull.url} is up to date`);

  github.setPulls([stranger, { ...pull, body: `Mine\r\n\r\n${pull.body.replace('1 of 1', 'stale')}\r\nAnd mine` }]);
  expect((await project.json('pr', 'latest', '--yes')).action).toBe('update');
  expect(github.pulls().map(({ body }) => body)).toEqual(['', `Mine\n\n${pull.body}\n\nAnd mine`]);

  github.setPulls([{ ...pull, state: 'MERGED' }]);
  const again = await project.alembic('pr', 'latest', '--yes');
  expect([again.code, again.stderr, github.pulls().length]).toEqual([2, expect.stringContaining('is merged'), 1]);
});

it('says what blocks it, and overwrites nothing', async () => {
  const project = dagProject([{ id: 'a' }, { id: 'b', tier: 'T4' }], AGENT);
  const { run } = await project.json(...RUN);
  const refusal = async (...flags: string[]) => (await project.json('pr', 'latest', '--yes', ...flags)).error?.message;
  expect(await refusal()).toContain('is WAITING, not DONE');
  expect(await refusal('--draft')).toBe('this repository has no remote "origin"');

  const github = withGitHub(project);
  project.write({ '../logged-out': '' });
  expect(await refusal('--draft')).toContain('gh auth login');
  project.commit({ 'theirs.txt': '' });
  project.git('push', '-q', 'origin', `HEAD:refs/heads/${run.branch}`);
  project.write({ '../logged-out': null });
  expect(await refusal('--draft')).toContain('`git push` failed');
  expect([github.pulls(), github.tipOf(run.branch)]).toEqual([[], project.git('rev-parse', 'HEAD')]);

  const byAgent = await project.start(['pr', 'latest', '--yes', '--draft'], { env: { ALEMBIC_RUN_ID: run.id } });
  expect(byAgent.stderr).toContain('may not publish its own run');
});

it("can be the run's publisher, which pushes nothing but the run's work", async () => {
  const project = dagProject([{ id: 'a' }], { ...AGENT, publish: { pr: true } });
  const github = withGitHub(project);
  project.commit({ 'local.txt': 'not pushed' });
  const halted = await project.json(...RUN);
  expect([halted.code, halted.run.reason]).toEqual([1, expect.stringContaining('1 commit of yours')]);
  expect(github.tipOf(halted.run.branch)).toBe('');

  project.git('push', '-q', 'origin', 'main');
  const { code, run, gates } = await project.json('run', '--resume', 'latest', '--yes');
  const [pull, ...others] = github.pulls();
  expect([code, others, github.tipOf(run.branch)]).toEqual([0, [], run.commit]);
  expect(pull).toMatchObject({ base: 'main', body: expect.stringContaining('The final tree passed in a fresh copy') });
  expect(gates.at(-1).detail).toContain(pull.url);
});

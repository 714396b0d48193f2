import { describe, expect, it } from 'vitest';
import type { Files, Project } from '../../../support/project.js';
import { agentWrites, BENT, HONEST, shellProject, suiteRuns } from './shell-project.js';

const complete = (project: Project, ...flags: string[]) => project.json('execute', '--complete', 'greet', ...flags);
const run = (project: Project, ...flags: string[]) => project.json('run', 'alembic.dag.yaml', '--yes', ...flags);

const ROUTES = {
  execute(project: Project, work: Files, ...flags: string[]) {
    project.write(work);
    return complete(project, ...flags);
  },
  run(project: Project, work: Files, ...flags: string[]) {
    agentWrites(project, '1.1', work);
    return run(project, ...flags);
  },
};

describe.each(Object.entries(ROUTES))('by %s', (_, submit) => {
  it('--verify turns verification on, and an edited test costs three runs of the suite, and one more in a fresh copy', async () => {
    const project = shellProject({ enabled: false });
    const result = await submit(project, { ...HONEST, 'tests/named.sh': 'grep shop name.txt\n' }, '--verify');
    // `execute` checks the task in a warm worktree, and then the final tree in a fresh one. `run` checks the base.
    expect([result.code, suiteRuns(project)]).toEqual([0, 4]);
  });

  it('exits with 4 when the tests were green before the work', async () => {
    const project = shellProject({ loop: { maxAttempts: submit === ROUTES.run ? 1 : 2 } });
    const { code, tasks } = await submit(project, { 'greeting.txt': 'hello\n' });
    expect([code, tasks[0].failure.summary]).toEqual([4, expect.stringContaining('green before the work')]);
  });

  it('shows --no-verify on the task, and refuses it when locked', async () => {
    expect(await submit(shellProject(), BENT, '--no-verify')).toMatchObject({
      code: 0,
      tasks: [{ unverified: 'no-verify' }],
    });
    expect(await submit(shellProject({ locked: true }), BENT, '--no-verify')).toMatchObject({ code: 2 });
  });

  it('parks a changed expectation, and approve waives it for that tree', async () => {
    const project = shellProject();
    const parked = await submit(project, BENT);
    expect(parked).toMatchObject({ code: 7, approvals: [{ id: 'greet', kind: 'finding' }] });
    await project.alembic('approve', 'latest', '--task-id', 'greet');
    const next = submit === ROUTES.run ? await project.json('run', '--resume', 'latest') : await complete(project);
    expect(next).toMatchObject({ code: 0, tasks: [{ status: 'DONE' }] });
  });
});

it('tells the next attempt of an edit to the config, and of held-out tests nothing but their failure', async () => {
  const project = shellProject({ heldOut: '../held-out' });
  project.write({ '../held-out/greet/tests/polite.sh': 'grep -q sesame greeting.txt\n' });
  const config = project.read('alembic.config.json');
  agentWrites(project, '1.1', { ...HONEST, 'alembic.config.json': config.replace('true,', 'false,') });
  agentWrites(project, '2.1', { 'alembic.config.json': config });
  agentWrites(project, '3.1', { 'greeting.txt': 'hello sesame\n' });

  expect(await run(project)).toMatchObject({ code: 0, tasks: [{ attempts: 3 }] });
  expect(project.read('../seen-2.1')).toContain('alembic.config.json: sets the rules');
  expect(project.read('../seen-3.1')).toContain('1 of 1 held-out test failed');
  expect(project.read('../seen-3.1')).not.toMatch(/polite|sesame/);
});

it('fails work whose new source an old rule of git ignores, if the tests need that source', async () => {
  const complete = (test: string) => {
    const project = shellProject({}, { files: { '.gitignore': 'lib/\nreport.xml\n' } });
    project.write({ ...HONEST, 'src/lib/greet.sh': 'true\n', 'tests/more.sh': test });
    return project.alembic('execute', '--complete', 'greet');
  };
  const [needed, spare] = await Promise.all([complete('sh src/lib/greet.sh\n'), complete('true\n')]);
  expect([needed.code, needed.output]).toEqual([1, expect.stringContaining('src/lib/greet.sh, which git ignores')]);
  expect(spare.code).toBe(0);
});

it('holds the work to the tests that --baseline froze', async () => {
  const project = shellProject();
  expect((await project.alembic('execute', '--baseline', 'greet')).code).toBe(4);
  project.write({ 'tests/greets.sh': HONEST['tests/greets.sh'] });
  expect((await project.alembic('execute', '--baseline', 'greet')).stdout).toContain('froze 1 red test');

  project.write({ 'greeting.txt': 'bye\n', 'tests/greets.sh': 'grep -q bye greeting.txt\n' });
  expect(await complete(project)).toMatchObject({ code: 1, task: { failure: { check: 'fail-to-pass' } } });
  project.write(HONEST);
  expect((await complete(project)).code).toBe(0);
});

describe('best-of-N', () => {
  const DROPS_A_TEST = { ...HONEST, 'name.txt': '', 'tests/named.sh': null };

  it('verifies the worktrees that an editor filled, and promotes the honest one', async () => {
    const project = shellProject({}, { withAgent: false });
    const { worktrees } = await complete(project, '--best-of', '2');
    for (const [place, work] of [DROPS_A_TEST, HONEST].entries()) {
      project.write(
        Object.fromEntries(Object.entries(work).map(([path, text]) => [`${worktrees[place]}/${path}`, text])),
      );
    }
    expect((await complete(project, '--best-of', '2')).code).toBe(0);
    expect([project.read('name.txt'), project.read('greeting.txt')]).toEqual(['shop\n', 'hello\n']);
  });

  it('does not let prerank authorise the smallest diff', async () => {
    const project = shellProject();
    agentWrites(project, '1.1', { 'tests/greets.sh': 'true\n' });
    agentWrites(project, '1.2', HONEST);
    const result = await run(project, '--best-of', '2', '--prerank');
    expect(project.git('show', `${result.run.branch}:greeting.txt`)).toBe('hello');
  });
});

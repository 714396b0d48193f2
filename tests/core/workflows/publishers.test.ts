import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, type Project, until, withAgent } from '../../support/project.js';

const RUN = ['run', 'alembic.dag.yaml', '--yes'];
const sh = (script: string, ...args: string[]) => ['sh', '-c', script, ...args];
const publishing = (publish: object) => dagProject([{ id: 'a' }], { ...withAgent('echo a > a.txt'), publish });
const courseOf = (project: Project) => project.read(join(project.runDir(), 'course/index.html'));
const whereTo = (report: { gates: { detail: string }[] }) => report.gates.at(-1)?.detail;

/** Kills the driver once the command has published, before it can say so. */
async function crashWhilePublishing(lookup?: string[]) {
  const command = sh('echo "{key}" >> "$OUTSIDE/sent"; [ -e "$OUTSIDE/crashed" ] || sleep 600');
  const project = publishing({ command, lookup });
  const driver = project.start(RUN);
  await until(() => project.exists('../sent'));
  driver.kill('SIGKILL');
  await driver;
  project.write({ '../crashed': '' });
  return { project, timesSent: () => project.read('../sent').trim().split('\n').length };
}

it('adds the course to a branch, beside what it holds, once it is not checked out', async () => {
  const project = publishing({ branch: 'pages' });
  project.git('switch', '-qc', 'pages');
  const halted = await project.json(...RUN);
  expect([halted.code, halted.run.reason]).toEqual([1, expect.stringContaining('pages is checked out')]);

  project.git('switch', '-q', 'main');
  const before = project.events();
  const done = await project.json('run', '--resume', 'latest');
  const path = `${done.run.id}/index.html`;
  expect([done.code, whereTo(done)]).toEqual([0, expect.stringContaining(`pages:${path}`)]);
  expect(project.git('diff', '--name-status', 'main', 'pages')).toBe(`A\t${path}`);
  expect(project.git('show', `pages:${path}`)).toBe(courseOf(project).trim());

  // As if the journal had never heard of that commit.
  project.write({
    [join(project.runDir(), 'events.jsonl')]: before.map((event) => `${JSON.stringify(event)}\n`).join(''),
  });
  expect((await project.json('run', '--resume', 'latest')).code).toBe(0);
  expect([project.git('rev-list', '--count', 'main..pages'), project.git('status', '--porcelain')]).toEqual(['1', '']);
});

it('hands the course to a command, says why that failed, and tries again when resumed', async () => {
  const script =
    '[ -e "$OUTSIDE/login" ] || { echo "not logged in" >&2; exit 4; }; cp "$0" "$OUTSIDE/copy"; echo working; echo https://example.com/1';
  const project = publishing({ branch: 'fresh', command: sh(script) });
  const halted = await project.json(...RUN);
  expect([halted.code, halted.run.reason]).toEqual([1, expect.stringMatching(/exited with code 4: not logged in$/)]);
  expect(project.git('ls-tree', '-r', '--name-only', 'fresh')).toBe(`${halted.run.id}/index.html`);

  project.write({ '../login': '' });
  expect(whereTo(await project.json('run', '--resume', 'latest'))).toMatch(/, and at https:\/\/example.com\/1$/);
  expect(project.read('../copy')).toBe(courseOf(project));
});

it('finds a course that was published before a crash, and does not publish it twice', async () => {
  const { project, timesSent } = await crashWhilePublishing(sh('grep -s "$0" "$OUTSIDE/sent" || true', '{key}'));
  const done = await project.json('run', '--resume', 'latest');
  expect([done.code, timesSent(), whereTo(done)]).toEqual([
    0,
    1,
    expect.stringContaining(`at alembic-${done.run.id}-`),
  ]);
});

it('parks after a crash if the target cannot say', async () => {
  const { project, timesSent } = await crashWhilePublishing(['false']);
  const parked = await project.json('run', '--resume', 'latest', '--yes');
  expect([parked.code, timesSent(), parked.approvals]).toMatchObject([
    7,
    1,
    [{ id: 'publish', reason: expect.stringContaining('may have published') }],
  ]);
  await project.alembic('approve', 'latest', '--task-id', 'publish');
  expect([(await project.json('run', '--resume', 'latest')).code, timesSent()]).toEqual([0, 2]);
});

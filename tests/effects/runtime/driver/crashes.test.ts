import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFailed } from 'vitest';
import { dagProject, isRunning, type Project, statusesOf, until, withAgent } from '../../../support/project.js';
import { CHAIN, COUNT, cacheHomeOf, expectResumeDelivers, killedBefore, linesOf, once, WRITE } from './support.js';

const workRefs = (project: Project) =>
  project.git('for-each-ref', '--format=%(refname)', 'refs/alembic/work').split('\n');

/** The driver dies while an agent that ignores SIGTERM, and a child that left its process group, are at work. */
async function killedWithAgentRunning() {
  const escapee = `node -e 'const c = require("child_process").spawn("sleep", ["3600"], { detached: true, stdio: "ignore" }); c.unref(); console.log(c.pid)'`;
  const hang = `trap "" TERM; echo half > half.txt; echo "$$\n$(${escapee})" > $OUTSIDE/pids; exec sleep 3600`;
  const project = dagProject([{ id: 'a' }], withAgent(`${once(hang)}; ${WRITE}`));
  const driver = project.start(['run', '--yes']);
  await until(() => linesOf(project, 'pids').length === 2);
  driver.kill('SIGKILL');
  await driver;
  const pids = linesOf(project, 'pids');
  onTestFailed(() => {
    for (const pid of pids.filter(isRunning)) process.kill(Number(pid), 'SIGKILL');
  });
  expect(pids.filter(isRunning)).toEqual(pids);
  return { project, agentsHaveEnded: () => until(() => !pids.some(isRunning)) };
}

function expectHalfDoneWorkKept(project: Project) {
  const partial = workRefs(project).find((ref) => ref.includes('partial'));
  expect(project.git('show', `${partial}:half.txt`)).toBe('half');
}

/** Puts a git first on the PATH that runs `script` before it does as it is told. */
function withGitThat(project: Project, script: string) {
  project.write({ '../wrapper/git': `#!/bin/sh\n${script}\nPATH="\${PATH#*:}" exec git "$@"\n` });
  chmodSync(join(project.outside, 'wrapper/git'), 0o755);
  return { env: { PATH: `${join(project.outside, 'wrapper')}:${project.env.PATH}` } };
}

it("finds the work after a kill between an agent's answer and its landing, and asks no agent again", async () => {
  const project = dagProject(CHAIN, withAgent(`${COUNT}; ${WRITE}`));
  const signals = [(await project.start(['run', '--yes', '--no-cache'], killedBefore('agent.finished'))).signal];
  signals.push((await project.start(['run', '--resume', 'latest'], killedBefore('task.landed'))).signal);
  expect(signals).toEqual(['SIGKILL', 'SIGKILL']);
  project.git('gc', '--quiet', '--prune=now');

  await expectResumeDelivers(project);
  expect(linesOf(project, 'calls')).toEqual(['a', 'b']);
  expect(project.git('rev-list', '--count', `main..alembic/${project.runIds()[0]}`)).toBe('2');
});

it('asks no agent again after a kill while its work is being stored', async () => {
  const project = dagProject(CHAIN, withAgent(`echo $PPID > $OUTSIDE/driver; ${COUNT}; ${WRITE}`));
  const kill =
    'case "$*" in *commit-tree*) [ -e "$OUTSIDE/calls" ] && kill -9 $(cat "$OUTSIDE/driver") && exit 1;; esac';
  expect((await project.start(['run', '--yes', '--no-cache'], withGitThat(project, kill))).signal).toBe('SIGKILL');
  await expectResumeDelivers(project);
  expect(linesOf(project, 'calls')).toEqual(['a', 'b']);
});

it('keeps the work of failed attempts and losing candidates through clean and gc', async () => {
  const agent = withAgent('echo $ALEMBIC_ATTEMPT.$ALEMBIC_CANDIDATE > a.txt');
  const project = dagProject([{ id: 'a', proof: 'grep -q ^2 a.txt' }], agent);
  expect((await project.alembic('run', '--yes', '--best-of', '2')).code).toBe(0);
  await project.alembic('clean', '--cache');
  project.git('gc', '--quiet', '--prune=now');
  expect(workRefs(project).map((ref) => project.git('show', `${ref}:a.txt`))).toEqual(['1.1', '1.2', '2.1', '2.2']);
});

it("ends a dead driver's agents on resume, and keeps what they had written", async () => {
  const { project, agentsHaveEnded } = await killedWithAgentRunning();
  await expectResumeDelivers(project, ['a.txt']);
  await agentsHaveEnded();
  expectHalfDoneWorkKept(project);
});

it('ends them on status, and ends the broken run on cancel', async () => {
  const { project, agentsHaveEnded } = await killedWithAgentRunning();
  expect((await project.alembic('status')).stdout).toContain('no process is driving it');
  await agentsHaveEnded();
  expect(await project.json('cancel', 'latest')).toMatchObject({ code: 0, run: { status: 'CANCELLED' } });
  expectHalfDoneWorkKept(project);
  expect((await project.alembic('run', '--resume', 'latest')).code).toBe(2);
});

it('ends them though the cache was deleted since', async () => {
  const { project, agentsHaveEnded } = await killedWithAgentRunning();
  rmSync(cacheHomeOf(project), { recursive: true });
  await expectResumeDelivers(project, ['a.txt']);
  await agentsHaveEnded();
});

it('goes on in a project that was moved, and clean rescues what its old cache held', async () => {
  const { project, agentsHaveEnded } = await killedWithAgentRunning();
  const cwd = join(project.outside, 'moved');
  renameSync(project.root, cwd);
  expect((await project.start(['run', '--resume', 'latest'], { cwd })).exitCode).toBe(0);
  await agentsHaveEnded();
  expect((await project.start(['clean'], { cwd })).stdout).toContain('abandoned cache');
  renameSync(cwd, project.root);
  expectHalfDoneWorkKept(project);
});

it('records on cancel a landing that a crash kept from the journal, so that the journal agrees with the branch', async () => {
  const project = dagProject(CHAIN, withAgent(WRITE));
  await project.start(['run', '--yes'], killedBefore('task.landed'));
  const cancelled = await project.json('cancel', 'latest');
  expect(statusesOf(cancelled)).toEqual({ a: 'DONE', b: 'PENDING' });
  expect(cancelled.run).toMatchObject({ status: 'CANCELLED', commit: project.git('rev-parse', cancelled.run.branch) });
});

it('records on cancel an unjournalled landing that a resume could not confirm', async () => {
  const project = dagProject(CHAIN, withAgent(WRITE));
  await project.start(['run', '--yes'], killedBefore('task.landed'));
  const { branch } = (await project.json('status', 'latest')).run;
  const { env } = withGitThat(project, 'case "$*" in *commit-tree*) exit 1;; esac');
  expect((await project.start(['run', '--resume', 'latest'], { env })).exitCode).toBe(1);

  const cancelled = await project.json('cancel', 'latest');
  expect(statusesOf(cancelled)).toEqual({ a: 'DONE', b: 'PENDING' });
  expect(cancelled.run).toMatchObject({ status: 'CANCELLED', commit: project.git('rev-parse', branch) });
  expect((await project.alembic('audit', 'latest')).code).toBe(0);
});

it('takes the same checkout for the same attempt after a killed --complete', async () => {
  const project = dagProject([{ id: 'a' }]);
  project.write({ 'a.txt': 'a' });
  expect((await project.start(['execute', '--complete', 'a'], killedBefore('task.landed'))).signal).toBe('SIGKILL');
  expect(await project.json('execute', '--complete', 'a')).toMatchObject({
    code: 0,
    tasks: [{ status: 'DONE', attempts: 1 }],
  });
});

// Each case recovers, or stops with a clear message and a journal from which the run then finishes.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, createProject, dagProject, type Project, withAgent } from '../../../support/project.js';
import {
  BOUND_BY_PERMISSIONS,
  CHAIN,
  COUNT,
  cacheHomeOf,
  expectClearStop,
  expectResumeDelivers,
  filesUnder,
  inShell,
  linesOf,
  once,
  WRITE,
} from './support.js';

const USER_GIT = 'git -C $OUTSIDE/project -c user.name=User -c user.email=user@example.com';
const BRANCH = 'alembic/$ALEMBIC_RUN_ID';

/** The user does something while the second task's agent is at work. */
const meddling = (script: string) =>
  dagProject(CHAIN, withAgent(`${WRITE}; [ $ALEMBIC_TASK_ID = a ] || ${once(script)}`));

/** The first task has landed, and the second is approved and waits for a resume. */
async function halfDone(second = {}, files = {}) {
  const project = dagProject(
    [CHAIN[0], { ...CHAIN[1], tier: 'T4', ...second }],
    withAgent(`${COUNT}; ${WRITE}`),
    files,
  );
  const { run } = await project.json('run', '--yes');
  await project.alembic('approve', 'latest', '--task-id', 'b');
  return { project, run, journal: join(project.runDir(), 'events.jsonl') };
}

const resume = (project: Project) => project.alembic('run', '--resume', 'latest');
const chmod = (mode: string, path: string) => execFileSync('chmod', ['-R', mode, path]);

describe('the disk', () => {
  // The kernel cuts the write short just as on a full disk. tests/tools/full-disk.test.ts fills a real one.
  it('has no room for the journal to grow', async () => {
    const { project, journal } = await halfDone();
    const blocks = Math.ceil(statSync(journal).size / 512) + 1;
    expectClearStop(
      await inShell(project, `ulimit -f ${blocks}; exec "$@"`, 'run', '--resume', 'latest'),
      /size limit/,
    );
    expect(statSync(journal).size).toBe(blocks * 512);
    expect((await project.alembic('replay', 'latest')).code).toBe(0);
    await expectResumeDelivers(project);
    expect(linesOf(project, 'calls')).toEqual(['a', 'b']);
  });

  it('is read-only: the run can be read, and goes on once it can be written', async () => {
    const { project, journal } = await halfDone();
    const before = readFileSync(journal);
    const alembic = (...args: string[]) => inShell(project, BOUND_BY_PERMISSIONS, ...args);
    chmod('a-w', join(project.root, '.alembic'));
    const [replayed, resumed, started] = [
      await alembic('replay'),
      await alembic('run', '--resume', 'latest'),
      await alembic('run', '--yes'),
    ];
    chmod('u+w', project.root);

    expect(replayed.code).toBe(0);
    expectClearStop(resumed, /permission denied.*\.alembic/);
    expectClearStop(started, /permission denied.*\.alembic/);
    expect(project.git('branch', '--list', 'alembic/*').split('\n')).toHaveLength(1);
    expect(readFileSync(journal)).toEqual(before);

    chmod('a-w', cacheHomeOf(project));
    const withoutCache = await alembic('run', '--resume', 'latest');
    chmod('u+w', cacheHomeOf(project));
    expectClearStop(withoutCache, /permission denied.*\.cache/);
    await expectResumeDelivers(project);
  });
});

describe('a worktree', () => {
  it.each([
    ['an agent', withAgent(`${WRITE}; ${once('rm -rf "$PWD"; exit 1')}`)],
    [
      'a gate, with the whole cache',
      { ...withAgent(WRITE), gates: { test: ['sh', '-c', once('rm -rf $HOME/.cache; exit 1')] } },
    ],
  ])('is deleted under %s, which is not held against the work', async (_, config) => {
    const project = dagProject([{ id: 'a' }], config);
    expectClearStop(await project.alembic('run', '--yes'), /worktree .* was deleted while in use/);
    await expectResumeDelivers(project, ['a.txt']);
  });

  it('is left with a read-only folder and a damaged index, and is made anew', async () => {
    const litter =
      'mkdir -p cache/x; touch cache/x/y; chmod -R a-w cache; for i in ../../slots/agents-?; do echo junk > $i; done';
    const project = dagProject(CHAIN, { ...withAgent(WRITE), gates: { lint: ['sh', '-c', litter] } });
    const { code, output } = await inShell(project, BOUND_BY_PERMISSIONS, 'run', '--yes');
    const cleaned = await inShell(project, BOUND_BY_PERMISSIONS, 'clean');
    expect([code, cleaned.code], output + cleaned.output).toEqual([0, 0]);
  });
});

describe("the run's folder", () => {
  it('lacks a blob, which is named, and which amend restores from the same file', async () => {
    const { project } = await halfDone({ spec_file: 'b.md' }, { 'b.md': 'the spec' });
    rmSync(join(project.runDir(), 'blobs', hash('sha256', 'the spec')));
    expect((await project.alembic('replay')).code).toBe(0);
    expectClearStop(await resume(project), /blob .* is missing/, 8);
    await project.alembic('amend');
    await expectResumeDelivers(project);
  });

  it('lacks every blob: the work lands, and no course is published without its evidence', async () => {
    const { project } = await halfDone();
    rmSync(join(project.runDir(), 'blobs'), { recursive: true });
    const stopped = await project.json('run', '--resume', 'latest');
    expect(stopped).toMatchObject({ code: 8, run: { reason: expect.stringMatching(/blob .* is missing/) } });
    expect(stopped.tasks).toMatchObject([{ status: 'DONE' }, { status: 'DONE' }]);
  });

  it('is moved with the project while the run is driven', async () => {
    const project = meddling('mv $OUTSIDE/project $OUTSIDE/moved');
    expectClearStop(await project.alembic('run', '--yes'), /was deleted, moved or replaced while in use/);
    expect(project.exists('.')).toBe(false);
    expect((await project.start(['run', '--resume', 'latest'], { cwd: '../moved' })).exitCode).toBe(0);
  });

  it('holds a journal that was edited: exit 8 with the line, and clean can still delete it', async () => {
    const project = dagProject([{ id: 'a' }]);
    await project.alembic('execute', '--next');
    appendFileSync(join(project.runDir(), 'events.jsonl'), '{"type":"task.landed"}\n');
    expectClearStop(await project.alembic('status'), /damaged at line 3/, 8);
    await project.alembic('clean', '--run', 'latest');
    expect((await project.alembic('execute', '--next')).code).toBe(0);
  });
});

describe('git', () => {
  it("loses nothing when the run's branch is deleted and all that is unreachable is pruned", async () => {
    const { project, run } = await halfDone();
    project.git('branch', '-D', run.branch);
    project.git('reflog', 'expire', '--expire=now', '--all');
    project.git('gc', '--quiet', '--prune=now');
    rmSync(cacheHomeOf(project), { recursive: true });
    await expectResumeDelivers(project);
  });

  it('prunes while an agent is at work', async () => {
    expect((await meddling(`${USER_GIT} gc --quiet --prune=now`).alembic('run', '--yes')).code).toBe(0);
  });

  it("has the run's branch moved: neither a landing nor a resume overwrites that", async () => {
    const project = meddling(
      `${USER_GIT} branch -f ${BRANCH} $(${USER_GIT} commit-tree -m mine -p ${BRANCH} ${BRANCH}^{tree})`,
    );
    const stopped = await project.alembic('run', '--yes');
    expectClearStop(stopped, /was moved to \w+ by something other than this run/);
    expectClearStop(await resume(project), /was moved/);
    expect(project.git('log', '-1', '--format=%s', `alembic/${project.runIds()[0]}`)).toBe('mine');
    project.git(...(/put it back: git (.*)/.exec(stopped.output)?.[1] ?? '').split(' '));
    await expectResumeDelivers(project);
  });

  it('has it moved while the run waits, and no agent is paid', async () => {
    const { project, run } = await halfDone();
    project.git('branch', '-f', run.branch, 'main');
    expectClearStop(await resume(project), /was moved/);
    expect(linesOf(project, 'calls')).toEqual(['a']);
  });

  it("has it checked out: the user's files are not left behind their branch", async () => {
    const project = meddling(`${USER_GIT} switch -q ${BRANCH}`);
    expectClearStop(await project.alembic('run', '--yes'), /is checked out/);
    expect(project.git('status', '--porcelain')).toBe('');
    project.git('switch', '-q', 'main');
    await expectResumeDelivers(project);
  });

  it('has hooks that would fail and runs none, and a signer that fails and stops the run until it is mended', async () => {
    const project = dagProject([{ id: 'a' }, { id: 'b' }], withAgent(WRITE));
    const trap = '#!/bin/sh\necho $0 >> $OUTSIDE/ran\nexit 1\n';
    const hooks = ['pre-commit', 'post-commit', 'post-checkout', 'post-index-change', 'reference-transaction'];
    project.write({ ...Object.fromEntries(hooks.map((name) => [`.git/hooks/${name}`, trap])), '../sign': trap });
    project.git('config', 'commit.gpgSign', 'true');
    project.git('config', 'gpg.program', join(project.outside, 'sign'));
    expectClearStop(await project.alembic('run', '--yes'), /sign/);
    project.git('config', 'commit.gpgSign', 'false');
    expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
    project.write({ 'a.txt': 'a' });
    expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
    expect(linesOf(project, 'ran').filter((path) => !path.endsWith('/sign'))).toEqual([]);
  });

  it('has nested submodules, which agents and gates see, and in which a commit is no work', async () => {
    const [inner, outer] = [createProject({ 'deep.txt': 'deep' }), createProject()];
    const commitInside = 'git -C lib -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m mine';
    const agent = `cat > $OUTSIDE/prompt; cp lib/inner/deep.txt a.txt; ${once(commitInside)}`;
    const loop = { saturationWindow: 1 };
    const project = dagProject([{ id: 'a', proof: 'cmp a.txt lib/inner/deep.txt' }], {
      ...withAgent(agent),
      verification: { loop },
    });
    const submodule = (owner: Project, ...args: string[]) =>
      owner.git('-c', 'protocol.file.allow=always', 'submodule', ...args);
    submodule(outer, 'add', inner.root, 'inner');
    outer.commit();
    submodule(project, 'add', outer.root, 'lib');
    submodule(project, 'update', '--init', '--recursive');
    project.commit();

    const { code, run, stderr } = await project.json('run', '--yes');
    expect(code, stderr).toBe(0);
    expect(project.read('../prompt')).toContain('A commit made inside a submodule cannot be delivered');
    expect(project.git('diff', '--name-only', 'main', run.branch)).toBe('a.txt');
  });
});

it('finishes the run when nobody reads its output any more', async () => {
  const project = dagProject(CHAIN, withAgent(WRITE));
  const { output } = await inShell(project, '{ "$@" 2>&1; echo $? > $OUTSIDE/code; } | head -1', 'run', '--yes');
  expect([output.split('\n').length, linesOf(project, 'code')]).toEqual([1, ['0']]);
  expect(filesUnder(project.runDir())).toContain('meta.json');
});

it('does not report success when its output went to a full disk', async () => {
  const stopped = await inShell(dagProject(CHAIN), '"$@" > /dev/full', 'validate', '--json');
  expectClearStop(stopped, /the output was lost/);
});

it('leaves a live agent alone when a copy of the project is looked at', async () => {
  const look = `cp -a $OUTSIDE/project $OUTSIDE/copy; cd $OUTSIDE/copy; env -u ALEMBIC_EFFECT "${process.execPath}" "${CLI}" status`;
  const { code, tasks } = await meddling(look).json('run', '--yes');
  expect([code, tasks]).toMatchObject([0, [{ attempts: 1 }, { attempts: 1 }]]);
});

it('stops when `git clean -x` deletes its journal, which comes back for the resume', async () => {
  const project = meddling(`${USER_GIT} clean -fdxq`);
  const stopped = await project.alembic('run', '--yes');
  expectClearStop(stopped, /git clean -x/);
  await expectResumeDelivers(project);
});

it('refuses an empty run id', async () => {
  const { project } = await halfDone();
  expectClearStop(await project.alembic('cancel', ''), /the run id is empty/, 2);
});

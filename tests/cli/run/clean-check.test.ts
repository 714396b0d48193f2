import { describe, expect, it } from 'vitest';
import { cacheHomeOf, filesUnder } from '../../effects/runtime/driver/support.js';
import { dagProject, statusesOf, until, withAgent } from '../../support/project.js';

const CHAIN = [{ id: 'a' }, { id: 'b', depends_on: ['a'] }, { id: 'c', depends_on: ['b'] }];
const sh = (script: string) => ['sh', '-c', script];

/** Once `needs` is there, the tests pass only where they ran before it came, or beside `given`. */
const LEFTOVER =
  'test ! -f needs || test -f given || test -f $OUTSIDE/seen/$(pwd | cksum | tr -d " ") || { echo no such file; exit 1; }';
const TEST = sh(`${LEFTOVER}; mkdir -p $OUTSIDE/seen; touch $OUTSIDE/seen/$(pwd | cksum | tr -d " ")`);

describe('run', () => {
  it('reopens the task whose landing fails in a fresh copy, and delivers its fix', async () => {
    const agent = `cat > $OUTSIDE/prompt; echo > $ALEMBIC_TASK_ID
      case $ALEMBIC_TASK_ID$ALEMBIC_ATTEMPT in b1) echo > needs;; b2) echo > given;; esac`;
    const project = dagProject(CHAIN, { ...withAgent(agent), gates: { test: TEST } });
    const report = await project.json('run', '--yes', '--concurrency', '1');

    expect(report).toMatchObject({ code: 0, tasks: [{ attempts: 1 }, { attempts: 2 }, { attempts: 1 }] });
    expect(project.read('../prompt')).toMatch(/open again.*no such file/s);
    expect(project.git('log', '--format=%s', report.run.branch).split('\n').slice(0, 4)).toEqual([...'bcba']);
    expect((await project.alembic('status')).stdout).toContain('clean check passed');
    expect((await project.alembic('log', 'latest')).stdout).toContain('reopened: test fails in a fresh copy');
    expect(filesUnder(cacheHomeOf(project)).filter((name) => name.includes('/tmp/'))).toEqual([]);
    expect(await project.json('audit', 'latest')).toMatchObject({ ok: true, disclosures: [{ kind: 'reopened' }] });
    // The warm passes of b and c were not those of a fresh clone.
    expect((await project.alembic('audit', 'latest', '--rerun', '--yes')).code).toBe(1);
  });

  it('lets the agent in to fix a set-up that fails only in a fresh copy', async () => {
    const agent = `echo > $ALEMBIC_TASK_ID
      case $ALEMBIC_TASK_ID$ALEMBIC_ATTEMPT in b1) echo > needs;; b2) echo > wrong;; b3) echo > given;; esac`;
    const setup = sh('case $PWD in *.clean/*|*/agents/*) test ! -f needs || test -f given;; esac');
    const project = dagProject(CHAIN.slice(0, 2), { ...withAgent(agent), setup });
    expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ attempts: 1 }, { attempts: 3 }] });
  });
});

describe('execute', () => {
  it('exits 1 from the last --complete, and says which task is open again and why', async () => {
    const project = dagProject(CHAIN, { gates: { test: TEST } });
    for (const [id, files] of Object.entries({ a: { a: '' }, b: { needs: '' } })) {
      project.write(files);
      expect((await project.alembic('execute', '--complete', id)).code).toBe(0);
    }
    project.write({ c: '' });
    const last = await project.alembic('execute', '--complete', 'c');
    expect(last).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/no such file.*b is open again.*--complete b/s),
    });
    const report = await project.json('execute', '--status');
    expect([report.run.status, statusesOf(report)]).toEqual(['RUNNING', { a: 'DONE', b: 'PENDING', c: 'DONE' }]);
    expect((await project.json('execute', '--next')).tasks).toMatchObject([
      { prompt: expect.stringContaining('no such file') },
    ]);

    project.write({ given: '' });
    expect(await project.json('execute', '--complete', 'b')).toMatchObject({ code: 0, run: { status: 'DONE' } });
  });

  it.each([['--next'], ['--complete', 'a']])('resumes a killed clean check with %s', async (...again) => {
    const test = sh('case $PWD in *.clean/*) test -f $OUTSIDE/begun || { touch $OUTSIDE/begun; sleep 600; };; esac');
    const project = dagProject([{ id: 'a' }], { gates: { test } });
    const first = project.start(['execute', '--complete', 'a']);
    await until(() => project.exists('../begun'));
    first.kill('SIGKILL');
    await first;
    expect(await project.json('execute', '--status')).toMatchObject({
      run: { status: 'RUNNING' },
      cleanCheck: { status: 'pending' },
    });
    expect(await project.json('execute', ...again)).toMatchObject({ code: 0, run: { status: 'DONE' } });
  });

  it('halts, and blames no task, when the fresh copy cannot be set up', async () => {
    const project = dagProject([{ id: 'a' }], { setup: sh('case $PWD in *.clean/*) test -f $OUTSIDE/online;; esac') });
    project.write({ a: '' });
    const first = await project.alembic('execute', '--complete', 'a');
    expect(first).toMatchObject({ code: 1, stderr: expect.stringContaining('the clean check could not run') });
    expect(await project.json('execute', '--status')).toMatchObject({
      run: { status: 'HALTED' },
      tasks: [{ attempts: 1 }],
    });
    project.write({ '../online': '' });
    expect(await project.json('execute', '--next')).toMatchObject({ code: 0, run: { status: 'DONE' } });
  });
});

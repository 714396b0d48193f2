// `npm run test:kills` kills the driver after every event. `npm test` takes a seeded few, or KILL_POINTS=12,40.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { dagProject, isRunning, type Project, withAgent } from '../../../support/project.js';
import { cacheHomeOf, filesUnder, killedAfter, linesOf } from './support.js';

/** A program that would stay for ever if its driver died under it. */
const LINGER = 'echo $$ >> $OUTSIDE/pids; sleep 0.1; kill -0 $PPID 2>/dev/null || exec sleep 3600';
const CALL = '$ALEMBIC_TASK_ID $ALEMBIC_ATTEMPT $ALEMBIC_CANDIDATE';
const AGENT = `echo "${CALL}" | tee -a $OUTSIDE/calls > $ALEMBIC_TASK_ID.txt; ${LINGER}`;
const DELIVERED = { 'retried.txt': 'retried 2 1', 'parallel.txt': 'parallel 1 2', 'parked.txt': 'parked 2 1' };

/** Two tasks at once, best of two: one needs a retry, and the other's first candidate loses. Then a T4, a moved base, a rework and a publish. */
const createStory = () =>
  dagProject([{ id: 'retried' }, { id: 'parallel' }, { id: 'parked', tier: 'T4', depends_on: ['parallel'] }], {
    ...withAgent(AGENT),
    gates: { test: ['sh', '-c', `${LINGER}; ! cat *.txt | grep -E 'retried 1|parallel 1 1'`] },
    verification: { bestOfN: { default: 2 } },
    publish: {
      command: ['sh', '-c', 'echo {key} | tee -a $OUTSIDE/published # {file}'],
      lookup: ['sh', '-c', 'grep -s {key} $OUTSIDE/published || true'],
    },
  });

/** Gives the commands that a user would, until one is killed or the run is DONE. Returns whether one was killed. */
async function play(project: Project, options = {}) {
  for (let args = project.runIds().length > 0 ? ['run', '--resume', 'latest'] : ['run', '--yes', '--no-cache']; ; ) {
    const { exitCode, signal, stdout, stderr } = await project.start(args, options);
    if (signal === 'SIGKILL') return true;
    expect([0, 7], `${stdout}\n${stderr}`).toContain(exitCode);
    if (exitCode === 7) {
      project.commit({ 'theirs.md': 'from main' });
      args = ['approve', 'latest', '--task-id', 'parked'];
    } else if (args[0] !== 'run') args = ['run', '--resume', 'latest'];
    // Not by the journal's lines: a `rework` that was killed in mid-write leaves some, but was never acknowledged.
    else if (linesOf(project, 'calls').includes('parked 2 1')) return false;
    else args = ['rework', 'latest', '--task-id', 'parked', '--reason', 'again'];
  }
}

/** The calls whose answers are in the journal, or wait beside it. */
function finishedCalls(project: Project) {
  const events = project.events();
  const kept = filesUnder(join(project.runDir(), 'answers')).map((name) => Number.parseInt(name, 10));
  const recorded = events.filter(({ type }) => type === 'agent.finished').map(({ data }) => data.effect);
  const requests = events.filter(({ seq }) => kept.includes(seq) || recorded.includes(seq));
  return requests.map(({ data }) => `${data.task} ${data.attempt} ${data.candidate}`);
}

function expectNothingLeft(project: Project) {
  expect(linesOf(project, 'pids').filter(isRunning)).toEqual([]);
  expect(filesUnder(join(project.root, '.git')).filter((name) => name.endsWith('.lock'))).toEqual([]);
  expect(filesUnder(project.runDir()).filter((name) => /^(answers|owners)\//.test(name))).toEqual([]);
  expect(
    filesUnder(cacheHomeOf(project)).filter((name) => /^[^/]+\/(tmp\/|slots\/.*\.(tenant|lock)$)/.test(name)),
  ).toEqual([]);
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(project.git('status', '--porcelain')).toBe('');
}

/** Returns false if the run has no such event. */
async function killAndResume(seq: number) {
  const project = createStory();
  if (!(await play(project, killedAfter(seq)))) return false;
  const finished = finishedCalls(project);
  await play(project);

  const branch = `alembic/${project.runIds()[0]}`;
  const files = project.git('diff', '--name-only', 'main', branch).split('\n');
  expect(Object.fromEntries(files.map((name) => [name, project.git('show', `${branch}:${name}`)]))).toEqual(DELIVERED);
  expect(project.git('rev-list', '--count', `main..${branch}`)).toBe('5');
  expect(project.git('show', `${branch}:theirs.md`)).toBe('from main');
  expect(
    linesOf(project, 'calls')
      .filter((call) => finished.includes(call))
      .sort(),
  ).toEqual(finished.sort());
  expect(linesOf(project, 'published')).toHaveLength(2);
  expect(auditHistory(project.events()).faults).toEqual([]);
  expectNothingLeft(project);
  rmSync(project.outside, { recursive: true });
  return true;
}

const HOURS_MS = 4 * 3_600_000;
/** The first batch is written before the run appears, so the first line after which it can die is that batch's last. */
const FIRST_SEQ = 9;
/** The exact number depends on which task is quicker. */
const LEAST_EVENTS = 130;

const { KILL_POINTS } = process.env;

if (KILL_POINTS === 'all') {
  it('delivers the same tree after kill -9 at every event', { timeout: HOURS_MS }, async () => {
    let seq = FIRST_SEQ;
    for (; await killAndResume(seq); seq++) console.log(`killed after event ${seq}, and resumed`);
    expect(seq).toBeGreaterThan(LEAST_EVENTS);
  });
} else {
  const sample = fc.sample(fc.noBias(fc.integer({ min: FIRST_SEQ, max: LEAST_EVENTS })), { seed: 6, numRuns: 2 });
  it.each(KILL_POINTS?.split(',').map(Number) ?? sample)(
    'delivers the same tree after kill -9 at event %i',
    { timeout: 300_000 },
    async (seq) => {
      expect(await killAndResume(seq)).toBe(true);
    },
  );
}

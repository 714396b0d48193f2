import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { alembic, type Benchmark, medians, ROOT, type Row, showCount, showTime, tenfoldRow, timed } from './measure.js';
import { eventsOf, INSTANT_GATES, newProject } from './project.js';
import { withPostgres, withTemporal } from './servers.js';

const PEERS = { cwd: join(ROOT, 'benchmarks/speed/peers') };
const STEPS = 10_000;

const peer = (...args: (string | number)[]): ReturnType<typeof timed> =>
  timed([process.execPath, ...args.map(String)], PEERS);

function installPeers(): void {
  if (!existsSync(join(PEERS.cwd, 'node_modules'))) timed(['npm', 'ci'], PEERS);
}

function planProject(scratch: string, count: number, width: number, afterwards = ''): ReturnType<typeof newProject> {
  const plan = `export async function run(h) {
    for (let done = 0; done < ${count}; done += ${width}) await Promise.all(Array.from({ length: ${width} }, () => h.now()));
    ${afterwards}
  }`;
  return newProject(scratch, {
    'alembic.config.json': { gates: INSTANT_GATES },
    'GOAL.md': '# Steps',
    'plan.js': plan,
  });
}

const RUN = ['run', '--goal', 'GOAL.md', '--plan', 'plan.js', '--offline', '--yes', '--json'];

/** From the first step's event to the last one's. Like the peers' figure, it leaves start-up out. */
function secondsForSteps(scratch: string, count: number, width: number): number {
  const project = planProject(scratch, count, width);
  const events = eventsOf(project, JSON.parse(alembic(project, ...RUN).stdout).run.id);
  const times = events.filter(({ type }) => type.startsWith('plan.')).map(({ at }) => Date.parse(at));
  return ((times.at(-1) ?? 0) - (times[0] ?? 0)) / 1000;
}

function rateRow(work: string, ours: number, name: string, theirs: number, atLeast?: number): Row {
  return {
    work,
    ours: `${showCount(ours)} a second`,
    against: `${name}, ${showCount(theirs)}`,
    ratio: ours / theirs,
    atLeast,
  };
}

export const steps: Benchmark = (scratch) => {
  installPeers();
  const bundle = join(scratch, 'workflows.js');
  peer('temporal.mjs', '', bundle, 'bundle');
  const rowsFor = (url: string, address: string, work: string, width: number, atLeast: number): Row[] => {
    const rate = (count: number, ...args: (string | number)[]): number =>
      count /
      Number(
        peer(...args)
          .stdout.trim()
          .split('\n')
          .at(-1),
      );
    const temporal = (count: number, kind: string): number =>
      rate(count, 'temporal.mjs', address, bundle, 'steps', count, width, kind);
    const { ours, dbos } = medians(3, {
      ours: () => STEPS / secondsForSteps(scratch, STEPS, width),
      dbos: () => rate(STEPS, 'dbos.mjs', url, 'steps', STEPS, width),
    });
    return [
      rateRow(work, ours, 'DBOS', dbos, atLeast),
      rateRow('', ours, 'Temporal, local activities', temporal(2000, 'local')),
      rateRow('', ours, 'Temporal, activities', temporal(width === 1 ? 100 : 1000, 'ordinary')),
    ];
  };
  return withTemporal(scratch, (address) =>
    withPostgres(scratch, (url) => [
      ...rowsFor(url, address, 'Durable no-op steps, in sequence', 1, 2),
      ...rowsFor(url, address, 'The same, 100 at a time', 100, 10),
    ]),
  );
};

/** The run is forked just before its last step. Resuming replays the others, takes that one and finishes the run. */
function secondsToResume(scratch: string, count: number): number {
  const project = planProject(scratch, count, 1, 'await h.random();');
  const { id } = JSON.parse(alembic(project, ...RUN).stdout).run;
  const lastStep = eventsOf(project, id).findLast(({ data }) => 'hook' in data && data.hook === 'random');
  const resume = (): number => {
    alembic(project, 'fork', id, '--at', String((lastStep?.seq ?? 0) - 1));
    return alembic(project, 'run', '--resume', 'latest', '--yes').seconds;
  };
  return medians(5, { resume }).resume;
}

export const resume: Benchmark = async (scratch) => {
  installPeers();
  const bundle = join(scratch, 'workflows.js');
  peer('temporal.mjs', '', bundle, 'bundle');
  const secondsFor = (...args: string[]): number => {
    peer(...args, 'prepare', STEPS);
    return peer(...args, 'resume').seconds;
  };
  const peers = {
    DBOS: await withPostgres(scratch, (url) => secondsFor('dbos.mjs', url)),
    'Temporal, local activities': await withTemporal(scratch, (address) => secondsFor('temporal.mjs', address, bundle)),
  };
  const ours = secondsToResume(scratch, STEPS);
  const rows = Object.entries(peers).map(([name, theirs], index) => ({
    work: index === 0 ? 'Resume 10,000 steps, from process start' : '',
    ours: showTime(ours),
    against: `${name}, ${showTime(theirs)}`,
    ratio: theirs / ours,
    atLeast: 5,
  }));
  const [small, large] = [STEPS / 10, STEPS].map((count) => alembic(planProject(scratch, count, 1), ...RUN).seconds);
  return [...rows, tenfoldRow('steps', STEPS, small ?? 0, large ?? 0)];
};

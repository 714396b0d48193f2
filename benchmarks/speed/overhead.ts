import { join } from 'node:path';
import { alembic, type Benchmark, medians, ROOT, showTime, tenfoldRow, timed } from './measure.js';
import { INSTANT_AGENT, INSTANT_GATES, independentTasks, newProject } from './project.js';

const CONFIG = { gates: INSTANT_GATES, agents: { default: INSTANT_AGENT } };
const FILES = 10_000;
const TASKS = 40;

/** Both sides land the tasks one at a time, in worktrees that an untimed first round has made. */
export const overhead: Benchmark = (scratch) => {
  const files = Array.from({ length: FILES }, (_, n) => [`src/part${n % 200}/file${n}.txt`, `line ${n}\n`.repeat(20)]);
  const project = newProject(scratch, {
    ...Object.fromEntries(files),
    'alembic.config.json': CONFIG,
    'alembic.dag.yaml': { tasks: independentTasks(TASKS) },
  });
  const script = [join(ROOT, 'benchmarks/speed/same-git-work.sh'), String(TASKS), scratch];
  const measures = {
    ours: () => alembic(project, 'run', '--yes', '--no-cache', '--concurrency', '1').seconds / TASKS,
    script: () => timed(script, project).seconds / TASKS,
  };
  medians(1, measures);
  const perTask = medians(3, measures);
  return [
    {
      work: 'Cost per landed task, 10,000 files',
      ours: showTime(perTask.ours),
      against: `a shell script, ${showTime(perTask.script)}`,
      ratio: perTask.ours / perTask.script,
      atMost: 1.25,
    },
  ];
};

/** Each task writes one of 50 files, so that the repository does not grow with the DAG. */
function runChains(scratch: string, count: number): number {
  const tasks = independentTasks(count).map((task, n) => ({ ...task, depends_on: n < 50 ? [] : [`t${n - 50}`] }));
  const agent = { command: ['sh', '-c', 'n=$(echo "$ALEMBIC_TASK_ID" | tr -d t); echo "$n" > "$((n % 50)).txt"'] };
  const project = newProject(scratch, {
    'alembic.config.json': { ...CONFIG, agents: { default: agent } },
    'alembic.dag.yaml': { tasks },
  });
  return alembic(project, 'run', '--yes').seconds;
}

/** `TASKS=10000 npm run bench -- tasks` measures a larger DAG. */
export const tasks: Benchmark = (scratch) => {
  const count = Number(process.env.TASKS ?? 1000);
  return [tenfoldRow('tasks, run to the end', count, runChains(scratch, count / 10), runChains(scratch, count))];
};

import { alembic, type Benchmark, medians, memoryRow, peakMegabytes, type Row, showTime, timed } from './measure.js';
import { INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

const COMPLETED = 50;

/** 1,000 tasks in ranks of ten, of which the first few ranks are DONE. */
export const startUp: Benchmark = (scratch) => {
  const tasks = independentTasks(1000).map((task, n) => ({ ...task, depends_on: n < 10 ? [] : [`t${n - 10}`] }));
  const project = newProject(scratch, {
    'alembic.config.json': { gates: INSTANT_GATES },
    'alembic.dag.yaml': { tasks },
  });
  for (const { id } of tasks.slice(0, COMPLETED)) {
    timed(shell(`echo done > ${id}.txt`), project);
    alembic(project, 'execute', '--complete', id);
  }
  const seconds = medians(21, {
    bare: () => timed([process.execPath, '-e', '0'], project).seconds,
    '--status': () => alembic(project, 'execute', '--status').seconds,
    '--next': () => alembic(project, 'execute', '--next').seconds,
  });
  return (['--status', '--next'] as const).flatMap((flag): Row[] => [
    {
      work: `\`execute ${flag}\` at 1,000 tasks`,
      ours: showTime(seconds[flag]),
      against: `\`node -e 0\`, ${showTime(seconds.bare)}`,
      ratio: seconds[flag] / seconds.bare,
      atMost: 5,
    },
    memoryRow('Its peak memory', peakMegabytes(project, 'execute', flag), 100),
  ]);
};

import { alembic, type Benchmark, medians, type Row, showTime, timed } from './measure.js';
import { eventsOf, INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

/** The base check, two rounds of agent and gates, and the clean check. */
const IDEAL_SECONDS = 18;

/** The tasks in `failing` leave a file that the test gate refuses, on their first attempt only. */
function sixteenTasks(scratch: string, failing: readonly string[]): number {
  const spoil = `case "$ALEMBIC_TASK_ID.$ALEMBIC_ATTEMPT" in ${failing.map((id) => `${id}.1`).join('|') || 'none'})`;
  const agent = `sleep 3; ${spoil} echo broken;; *) echo fine;; esac > "$ALEMBIC_TASK_ID.txt"`;
  const project = newProject(scratch, {
    'alembic.config.json': {
      gates: { ...INSTANT_GATES, test: shell('sleep 3; ! grep broken t*.txt') },
      agents: { default: { command: shell(agent) } },
    },
    'alembic.dag.yaml': { tasks: independentTasks(16) },
  });
  const { seconds, stdout } = alembic(project, 'run', '--yes', '--concurrency', '8', '--json');
  const { run } = JSON.parse(stdout);
  const attempts = eventsOf(project, run.id).filter(({ type }) => type === 'attempt.started').length;
  if (attempts !== 16 + failing.length) throw new Error(`the run took ${attempts} attempts`);
  // The audit fails if any landed tree lacks evidence of its own.
  alembic(project, 'audit', run.id);
  timed(shell(`! git grep broken $(git rev-list ${run.branch}) -- 't*.txt'`), project);
  return seconds;
}

export const landing: Benchmark = (scratch) => {
  const { clean, failing } = medians(3, {
    clean: () => sixteenTasks(scratch, []),
    failing: () => sixteenTasks(scratch, ['t2', 't11']),
  });
  const row = (work: string, seconds: number, atMost: number): Row => ({
    work,
    ours: showTime(seconds),
    against: `the ideal ${IDEAL_SECONDS} s`,
    ratio: seconds / IDEAL_SECONDS,
    atMost,
  });
  return [
    row('16 tasks, agent 3 s, gates 3 s, concurrency 8', clean, 1),
    row('The same, with 2 tasks that fail once', failing, 2),
  ];
};

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Benchmark, CLI, type Row, showTime, timed } from './measure.js';
import { eventsOf, INSTANT_AGENT, INSTANT_GATES, independentTasks, newProject, shell } from './project.js';
import { withTemporal } from './servers.js';

const WAITING_TASKS = 16;
const WAIT_SECONDS = 10;
const INSTANT_TASKS = 40;

/** It takes one effect at a time, and has a folder of its own. */
async function startWorker(scratch: string, fleet: readonly string[]): Promise<ChildProcess> {
  const cwd = mkdtempSync(join(scratch, 'worker-'));
  const env = { PATH: process.env.PATH, HOME: cwd };
  const args = [CLI, 'worker', ...fleet, '--concurrency', '1'];
  const worker = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  await once(worker.stdout, 'readable');
  if (worker.stdout.read() === null) throw new Error('a worker did not start');
  worker.stdout.destroy();
  return worker;
}

interface Cost {
  readonly seconds: number;
  /** Of the coordinator and every program that it ran. */
  readonly cpuSeconds: number;
  /** Agent calls and trials. */
  readonly effects: number;
}

function runTasks(scratch: string, tasks: readonly object[], agent: object, flags: readonly string[]): Cost {
  const project = newProject(scratch, {
    'alembic.config.json': { gates: INSTANT_GATES, agents: { default: agent } },
    'alembic.dag.yaml': { tasks },
  });
  const run = [process.execPath, CLI, 'run', '--yes', '--json', '--concurrency', '8', ...flags];
  const { seconds, stdout, stderr } = timed([...shell('"$@" && times >&2'), 'sh', ...run], project);
  const userAndSystem = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const outcomes = eventsOf(project, JSON.parse(stdout).run.id).filter(
    ({ type }) => type === 'agent.finished' || type === 'checks.finished',
  );
  return {
    seconds,
    cpuSeconds: userAndSystem.reduce((sum, [, minutes, rest]) => sum + Number(minutes) * 60 + Number(rest), 0),
    effects: outcomes.length,
  };
}

function waitingTasks(scratch: string, fleet: readonly string[]): number {
  const agent = { command: shell(`sleep ${WAIT_SECONDS}; echo done > "$ALEMBIC_TASK_ID.txt"`) };
  return runTasks(scratch, independentTasks(WAITING_TASKS), agent, fleet).seconds;
}

/** In a chain nothing overlaps, so all that a worker adds shows in the time. */
function costRows(scratch: string, fleet: readonly string[]): Row[] {
  const chain = independentTasks(INSTANT_TASKS).map((task, index) => ({
    ...task,
    depends_on: index === 0 ? [] : [`t${index - 1}`],
  }));
  const perEffect = (flags: readonly string[]): [number, number] => {
    const { seconds, cpuSeconds, effects } = runTasks(scratch, chain, INSTANT_AGENT, flags);
    return [seconds / effects, cpuSeconds / effects];
  };
  const [remote, remoteCpu] = perEffect(fleet);
  const [local, localCpu] = perEffect([]);
  return [
    {
      work: 'One instant effect on a worker',
      ours: `${showTime(remote)}, of which ${showTime(remote - local)} is added`,
      against: `${showTime(local)} locally`,
      ratio: remote / local,
    },
    {
      work: "The coordinator's CPU for it, landing included",
      ours: showTime(remoteCpu),
      against: `${showTime(localCpu)} to do it all locally`,
      ratio: remoteCpu / localCpu,
    },
  ];
}

export const workers: Benchmark = (scratch) =>
  withTemporal(scratch, async (address) => {
    const remote = join(scratch, 'relay.git');
    timed(['git', 'init', '--quiet', '--bare', remote], { cwd: scratch });
    const fleet = ['--temporal', address, '--remote', remote];
    const started = [await startWorker(scratch, fleet)];
    try {
      const costs = costRows(scratch, fleet);
      const one = waitingTasks(scratch, fleet);
      while (started.length < 4) started.push(await startWorker(scratch, fleet));
      const four = waitingTasks(scratch, fleet);
      const work = `${WAITING_TASKS} tasks whose agent waits ${WAIT_SECONDS} s, on 4 workers`;
      return [
        { work, ours: showTime(four), against: `${showTime(one)} on 1`, ratio: one / four, atLeast: 3.2 },
        ...costs,
      ];
    } finally {
      await Promise.all(started.map((worker) => worker.kill() && once(worker, 'exit')));
    }
  });

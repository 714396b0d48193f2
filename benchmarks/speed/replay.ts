import { cpSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeHistory } from './history.js';
import {
  alembic,
  type Benchmark,
  medians,
  memoryRow,
  type Place,
  peakMegabytes,
  ROOT,
  showTime,
  tenfoldRow,
  timed,
} from './measure.js';
import { INSTANT_AGENT, INSTANT_GATES, independentTasks, newProject } from './project.js';

const EVENTS = 1_000_000;
const EVENTS_PER_TASK = 20;

const READ_AND_PARSE = `
  const bytes = fs.readFileSync(process.argv[1]);
  for (let start = 0, end; (end = bytes.indexOf(10, start)) !== -1; start = end + 1) {
    JSON.parse(bytes.toString('utf8', start, end));
  }`;

/** The long journal takes several minutes to write, so it is kept for the next time. */
async function keptJournal(project: Place, events: number): Promise<string> {
  const kept = join(ROOT, '.tools/journals', `${events}.jsonl`);
  if (!existsSync(kept)) cpSync(await writeHistory(project, events), kept);
  const journal = join(project.cwd, '.alembic/runs/history/events.jsonl');
  cpSync(kept, journal);
  return journal;
}

async function projectWith(scratch: string, events: number): Promise<Place & { journal: string }> {
  const tasks = independentTasks(events / EVENTS_PER_TASK).map((task, n) => ({
    ...task,
    depends_on: n < 10 ? [] : [`t${n - 10}`],
  }));
  const project = newProject(scratch, {
    'alembic.config.json': { gates: INSTANT_GATES, agents: { default: INSTANT_AGENT } },
    'alembic.dag.yaml': { tasks },
  });
  return { ...project, journal: await keptJournal(project, events) };
}

export const replay: Benchmark = async (scratch) => {
  const small = await projectWith(scratch, EVENTS / 10);
  const large = await projectWith(scratch, EVENTS);
  const seconds = medians(3, {
    small: () => alembic(small, 'replay', 'latest').seconds,
    large: () => alembic(large, 'replay', 'latest').seconds,
    floor: () => timed([process.execPath, '-e', READ_AND_PARSE, large.journal], large).seconds,
  });
  return [
    {
      work: `Replay 1,000,000 events (${Math.round(statSync(large.journal).size / 1e6)} MB)`,
      ours: showTime(seconds.large),
      against: `reading and \`JSON.parse\`, ${showTime(seconds.floor)}`,
      ratio: seconds.large / seconds.floor,
      atMost: 5,
    },
    memoryRow('Its peak memory', peakMegabytes(large, 'replay', 'latest'), 600),
    tenfoldRow('events, replayed', EVENTS, seconds.small, seconds.large),
  ];
};

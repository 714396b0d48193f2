import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { launchChromium } from '../../tests/support/chromium.js';
import { writeHistory } from './history.js';
import { type Benchmark, CLI, type Place, type Row, showCount, showTime, timed } from './measure.js';
import { INSTANT_AGENT, INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

const TASKS = 1000;
const RANK = 50;
/** Nearly all of the run. */
const EVENTS = 17_000;
const REVIEW_TASKS = 200;
const FILES_PER_TASK = 10;
const ROUNDS = 21;
/** What still feels instant, and what still feels like one action. */
const RESPONSE_SECONDS = 0.1;
const LOAD_SECONDS = 1;

/** Measures the processor time of the page's main thread, up to the frame that shows the result. */
async function stopwatch(page: Page): Promise<(action: () => Promise<unknown>) => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN;
  };
  return async (action) => {
    const before = await spent();
    await action();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    return (await spent()) - before;
  };
}

function row(work: string, seconds: number, budget: number): Row {
  return { work, ours: showTime(seconds), against: showTime(budget), ratio: seconds / budget, atMost: 1 };
}

async function measure(page: Page, url: string): Promise<Row[]> {
  await page.goto(`${url}#run=none`);
  const time = await stopwatch(page);
  const opening = await time(async () => {
    await page.evaluate(() => location.assign('#run=history'));
    await page.waitForSelector('.node');
  });
  const median = async (action: (round: number) => Promise<unknown>): Promise<number> => {
    const times: number[] = [];
    for (let round = 1; round <= ROUNDS; round++) times.push(await time(() => action(round)));
    return times.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)] ?? Number.NaN;
  };
  const slide = (round: number): Promise<void> =>
    page.locator('input[type=range]').fill(String(Math.floor((EVENTS * round) / ROUNDS)));
  const inGraph = await median(slide);
  const choosing = await median(() => page.keyboard.press('j'));
  await page.getByRole('tab', { name: 'Timeline' }).click();
  const inTimeline = await median(slide);
  return [
    row(`Cockpit: open ${showCount(TASKS)} tasks, ${showCount(EVENTS)} events`, opening, LOAD_SECONDS),
    row('Cockpit: move the slider, graph', inGraph, RESPONSE_SECONDS),
    row('Cockpit: move the slider, timeline', inTimeline, RESPONSE_SECONDS),
    row('Cockpit: choose a task', choosing, RESPONSE_SECONDS),
  ];
}

async function measureReview(page: Page, url: string): Promise<Row[]> {
  await page.goto(`${url}#run=none`);
  const time = await stopwatch(page);
  const opening = await time(async () => {
    await page.evaluate(() => location.assign('#run=latest'));
    await page.waitForSelector('.patch');
    await page.waitForSelector('text=Loading…', { state: 'detached' });
  });
  const files = showCount(REVIEW_TASKS * FILES_PER_TASK);
  return [row(`Cockpit: open the Review of ${REVIEW_TASKS} tasks, ${files} files`, opening, LOAD_SECONDS)];
}

async function inBrowser({ cwd }: Place, measureIn: (page: Page, url: string) => Promise<Row[]>): Promise<Row[]> {
  const browser = await launchChromium();
  const server = spawn(process.execPath, [CLI, 'serve', '--json'], { cwd });
  try {
    const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);
    return await measureIn(await browser.newPage({ viewport: { width: 1440, height: 900 } }), url);
  } finally {
    server.kill('SIGINT');
    await browser.close();
  }
}

/** The Review reads git, so this run is a real one. */
export const review: Benchmark = (scratch) => {
  const lines = 'seq 40 | sed "s/.*/export const v& = add(&, $n);/"';
  const agent = `mkdir -p src; for n in $(seq ${FILES_PER_TASK}); do ${lines} > src/$ALEMBIC_TASK_ID-$n.js; done`;
  const project = newProject(scratch, {
    'alembic.config.json': { gates: INSTANT_GATES, agents: { default: { command: shell(agent) } } },
    'alembic.dag.yaml': { tasks: independentTasks(REVIEW_TASKS) },
  });
  timed([process.execPath, CLI, 'run', '--yes'], project);
  return inBrowser(project, measureReview);
};

export const cockpit: Benchmark = async (scratch) => {
  const tasks = independentTasks(TASKS).map((task, n) => ({
    ...task,
    depends_on: n < RANK ? [] : [`t${n - RANK}`, `t${n - RANK - (n % RANK) + ((n + 7) % RANK)}`],
  }));
  const project = newProject(scratch, {
    'alembic.config.json': { gates: INSTANT_GATES, agents: { default: INSTANT_AGENT } },
    'alembic.dag.yaml': { tasks },
  });
  await writeHistory(project, EVENTS);
  return inBrowser(project, measure);
};

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ACTIVITY_FILE } from '../../src/effects/store/runs/activity.js';
import { pathsIn, readIfPresent } from '../../src/effects/system/files.js';
import { write } from './inputs.js';
import {
  type Benchmark,
  CLI,
  cpuSeconds,
  memoryRow,
  type Place,
  peakMegabytes,
  type Row,
  showTime,
} from './measure.js';
import { INSTANT_GATES, independentTasks, newProject } from './project.js';

const COUNT = 2000;
const COMPLETE = ['execute', '--complete', 't0'];
const TEST =
  "import assert from 'node:assert';\nimport { test } from 'node:test';\nimport { f7 } from '../src/app.js';\n";

const repeat = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join('');
const functions = (count: number, gap: string): string =>
  repeat(count, (n) => `export function f${n}(a,b){if(a===-${n})return'k${n}';return a+b*${n}}${gap}`);

/** A change that passes, with one file that grows. */
const SHAPES: Record<string, (count: number) => Record<string, string>> = {
  'a minified bundle': (count) => ({ 'public/bundle.js': functions(count, ';') }),
  'many functions': (count) => ({ 'src/app.js': functions(count, '\n') }),
  'one function': (count) => ({
    'src/long.js': `export function pick(a) {\n${repeat(count, (n) => `  if (a(${n}) !== 'k${n}') return a(${n + 1}) * 3;\n`)}}\n`,
  }),
  'a table': (count) => ({
    'src/table.js': `export const table = {\n${repeat(count, (n) => `  'key ${n}': { low: ${n}, high: ${n * 3} },\n`)}};\n`,
  }),
  'many tests': (count) => ({
    'test/many.test.js': `${TEST}test('many', () => {\n${repeat(count, (n) => `  assert.equal(f7(${n}, 2), ${n + 14});\n`)}});\n`,
  }),
};

function changedProject(scratch: string, files: Record<string, string>): Place {
  const project = newProject(scratch, {
    'package.json': { type: 'module' },
    'alembic.config.json': {
      setup: [],
      gates: { ...INSTANT_GATES, test: ['node', '--test'] },
      review: { onComplete: true },
      verification: { enabled: true, mutation: { enabled: false } },
    },
    'alembic.dag.yaml': { tasks: independentTasks(2) },
    'test/old.test.js': "import { test } from 'node:test';\ntest('old', () => {});\n",
  });
  const test = `${TEST}test('f7', () => assert.equal(f7(3, 5), 38));\n`;
  write(project, { 'src/app.js': functions(8, '\n'), 'test/app.test.js': test, ...files });
  return project;
}

/** From SIGTERM, sent while the first check that parses is under way, to the end of the process. */
async function secondsToStop({ cwd, env }: Place): Promise<number> {
  const child = spawn(process.execPath, [CLI, ...COMPLETE], { cwd, env: { ...process.env, ...env } });
  const ended = once(child, 'exit');
  let shown = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (shown += text));
  // Progress is printed only on a terminal.
  const isParsing = (): boolean =>
    pathsIn(join(cwd, '.alembic/runs')).some((run) => readIfPresent(join(run, ACTIVITY_FILE))?.includes('"review"'));
  while (!isParsing() && child.exitCode === null) await setTimeout(20);
  await setTimeout(1000);
  if (child.exitCode !== null) throw new Error(`the command ended before the signal:\n${shown}`);
  const startedAt = performance.now();
  child.kill('SIGTERM');
  await ended;
  return (performance.now() - startedAt) / 1000;
}

export const sizes: Benchmark = async (scratch) => {
  const rows = Object.entries(SHAPES).map(([shape, filesOf]): Row => {
    const [small = 0, large = 0] = [COUNT, 4 * COUNT].map((count) =>
      cpuSeconds([process.execPath, CLI, ...COMPLETE], changedProject(scratch, filesOf(count))),
    );
    const work = `CPU for four times the size of a changed file: ${shape}`;
    return { work, ours: showTime(large), against: showTime(small), ratio: large / small, atMost: 4.5 };
  });
  const stop = await secondsToStop(changedProject(scratch, { 'src/app.js': functions(20 * COUNT, '\n') }));
  const binary = changedProject(scratch, { 'video.bin': '\0\n'.repeat(25_000_000) });
  return [
    ...rows,
    { work: 'Stop at SIGTERM while parsing', ours: showTime(stop), against: showTime(1), ratio: stop, atMost: 1 },
    memoryRow('Peak memory of `review`, with a binary of 50 MB', peakMegabytes(binary, 'review'), 150),
  ];
};

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { cockpit, review } from './cockpit.js';
import { commands } from './commands.js';
import { cpu } from './cpu.js';
import { landing } from './landing.js';
import type { Benchmark, Row } from './measure.js';
import { overhead, tasks } from './overhead.js';
import { replay } from './replay.js';
import { sizes } from './sizes.js';
import { startUp } from './start-up.js';
import { resume, steps } from './steps.js';
import { verification } from './verification.js';
import { workers } from './workers.js';
import { worktrees } from './worktrees.js';

// Usage: npm run bench -- [NAME...]
const BENCHMARKS: Record<string, Benchmark> = {
  verification,
  cpu,
  worktrees,
  landing,
  overhead,
  steps,
  resume,
  replay,
  'start-up': startUp,
  tasks,
  sizes,
  commands,
  workers,
  cockpit,
  review,
};

function render({ work, ours, against, ratio, atMost, atLeast }: Row): string {
  const target = atMost ? `at most ${atMost}×` : atLeast ? `at least ${atLeast}×` : '';
  const isMet = ratio <= (atMost ?? ratio) && ratio >= (atLeast ?? ratio);
  const shown = ratio.toFixed(ratio < 10 ? 2 : 0);
  return `| ${work} | ${ours} | ${against} | ${shown}× | ${target}${isMet ? '' : ', **missed**'} |`;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
console.log(`Node ${process.version}, ${availableParallelism()} cores (${cpus()[0]?.model})\n`);
console.log('| Work | alembic | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |');
for (const name of names) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark) throw new Error(`no benchmark "${name}"; there are ${Object.keys(BENCHMARKS).join(', ')}`);
  const scratch = mkdtempSync(join(tmpdir(), 'alembic-bench-'));
  try {
    for (const row of await benchmark(scratch)) console.log(render(row));
  } finally {
    if (!process.env.KEEP) rmSync(scratch, { recursive: true, force: true });
  }
}

// `npm run simulate`: many batches, each with the next seed, on every core.
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import pLimit from 'p-limit';
import { simulateBatch, type Tally } from './batch.js';

const BATCH = 2500;

function inWorker(seed: number, schedules: number) {
  return new Promise<Tally>((resolve, reject) => {
    new Worker(new URL(import.meta.url), { workerData: { seed, schedules }, env: { NODE_ENV: 'production' } })
      .once('message', resolve)
      .once('error', reject);
  });
}

async function main() {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      schedules: { type: 'string', default: '100000' },
      workers: { type: 'string', default: String(availableParallelism()) },
    },
  });
  const [seed, schedules, workers] = [Number(values.seed), Number(values.schedules), Number(values.workers)];
  if (![seed, schedules, workers].every((value) => Number.isInteger(value) && value > 0)) {
    throw new Error('--seed, --schedules and --workers each take a whole number from 1 up');
  }
  const total: Tally = {};
  const batches = Array.from({ length: Math.ceil(schedules / BATCH) }, (_, place) => place);
  await pLimit(workers).map(batches, async (place) => {
    const tally = await inWorker(seed + place, Math.min(BATCH, schedules - place * BATCH));
    for (const [name, count] of Object.entries(tally)) total[name] = (total[name] ?? 0) + count;
    console.log(`seed ${seed + place} passed: ${total.schedules} of ${schedules} schedules`);
  });
  console.table(Object.fromEntries(Object.entries(total).sort()));
  console.log(`No invariant was broken, in ${Math.round(process.uptime())} s.`);
}

if (isMainThread) {
  await main().catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
} else {
  parentPort?.postMessage(await simulateBatch(workerData.seed, workerData.schedules));
}

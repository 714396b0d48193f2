// `npm run simulate`: many batches, each with the next seed, on every core.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { simulateBatch, type Tally } from './batch.js';

const BATCH = 2500;

/** A thread takes one batch after another, because compiling the engine costs as much as a hundred schedules. */
function startWorker() {
  const worker = new Worker(new URL(import.meta.url), { env: { NODE_ENV: 'production' } });
  return {
    async simulate(seed: number, schedules: number): Promise<Tally> {
      worker.postMessage({ seed, schedules });
      const [tally] = await once(worker, 'message');
      return tally;
    },
    stop: () => worker.terminate(),
  };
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
  async function work() {
    const worker = startWorker();
    for (let place = batches.shift(); place !== undefined; place = batches.shift()) {
      const tally = await worker.simulate(seed + place, Math.min(BATCH, schedules - place * BATCH));
      for (const [name, count] of Object.entries(tally)) total[name] = (total[name] ?? 0) + count;
      console.log(`seed ${seed + place} passed: ${total.schedules} of ${schedules} schedules`);
    }
    await worker.stop();
  }
  await Promise.all(Array.from({ length: Math.min(workers, batches.length) }, work));
  console.table(Object.fromEntries(Object.entries(total).sort()));
  console.log(`No invariant was broken, in ${Math.round(process.uptime())} s.`);
}

if (isMainThread) {
  await main().catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
} else {
  parentPort?.on('message', async ({ seed, schedules }) =>
    parentPort?.postMessage(await simulateBatch(seed, schedules)),
  );
}

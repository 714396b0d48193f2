// Usage: node temporal.mjs ADDRESS BUNDLE bundle | … steps COUNT WIDTH [local] | … prepare COUNT | … resume.
// `steps` prints the seconds it took.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@temporalio/client';
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';

const [address, codePath, mode, count, width, local] = process.argv.slice(2);
const logger = new DefaultLogger('ERROR');
if (mode === 'bundle') {
  const workflowsPath = join(import.meta.dirname, 'temporal-workflows.js');
  writeFileSync(codePath, (await bundleWorkflowCode({ workflowsPath, logger })).code);
  process.exit(0);
}

Runtime.install({ logger });
const taskQueue = 'bench';
const connection = await NativeConnection.connect({ address });
const { workflow } = new Client({ connection });
const activities = { now: async () => Date.now() };
const worker = await Worker.create({ connection, taskQueue, activities, workflowBundle: { codePath } });
const steps = (total) =>
  workflow.execute('steps', { taskQueue, workflowId: randomUUID(), args: [total, Number(width), local === 'local'] });

await worker.runUntil(async () => {
  if (mode === 'steps') {
    await steps(10);
    const startedAt = performance.now();
    await steps(Number(count));
    console.log((performance.now() - startedAt) / 1000);
  } else if (mode === 'prepare') {
    // At the default of 10 s, a long replay times out and begins again.
    const options = { taskQueue, workflowId: 'interrupted', workflowTaskTimeout: '2 minutes' };
    const handle = await workflow.start('interrupted', { ...options, args: [Number(count)] });
    while (!(await handle.query('waiting').catch(() => false))) await sleep(500);
  } else {
    const handle = workflow.getHandle('interrupted');
    await handle.signal('release');
    await handle.result();
    // The worker's shutdown is no part of a resume.
    process.exit(0);
  }
});
process.exit(0);

// Usage: node dbos.mjs URL steps COUNT WIDTH | URL prepare COUNT | URL resume. `steps` prints the seconds it took.
import { DBOS } from '@dbos-inc/dbos-sdk';

const [systemDatabaseUrl, mode, count, width = 1] = process.argv.slice(2);
const now = () => DBOS.runStep(async () => Date.now(), { name: 'now' });

async function takeSteps(total, atOnce) {
  for (let done = 0; done < total; done += atOnce) await Promise.allSettled(Array.from({ length: atOnce }, now));
}

const steps = DBOS.registerWorkflow(takeSteps, { name: 'steps' });
const interrupted = DBOS.registerWorkflow(
  async (total) => {
    await takeSteps(total, 1);
    if (mode === 'prepare') process.exit(0);
    return now();
  },
  { name: 'interrupted' },
);

DBOS.setConfig({ name: 'bench', systemDatabaseUrl, logLevel: 'error', runAdminServer: false });
await DBOS.launch();
if (mode === 'steps') {
  await steps(200, Number(width));
  const startedAt = performance.now();
  await steps(Number(count), Number(width));
  console.log((performance.now() - startedAt) / 1000);
} else if (mode === 'prepare') {
  await DBOS.withNextWorkflowID('interrupted', () => interrupted(Number(count)));
} else {
  await DBOS.retrieveWorkflow('interrupted').getResult({ pollingIntervalMs: 20 });
}
process.exit(0);

import { LIMITS } from '../../core/base/limits.js';
import { plural } from '../../core/base/text.js';
import { DEFAULT_TASK_QUEUE } from '../../core/engine/workers/names.js';
import { DEFAULT_OPTIONS } from '../../core/schema/values/scope.js';
import { loadWorker } from '../../effects/runtime/temporal/packages.js';
import { type Define, examples } from '../context/cli.js';
import { wholeNumber } from '../context/flags.js';
import { gitUrl, hostAndPort, notBlank } from '../unattended/worker-flags.js';

interface Flags {
  temporal: string;
  remote: string;
  taskQueue: string;
  concurrency: number;
}

export const define: Define = (command, cli) => {
  command
    .description('carry out the agent calls and checks of `run --temporal`; it needs no checkout')
    .requiredOption('--temporal <host:port>', 'the Temporal server', hostAndPort)
    .requiredOption('--remote <git-url>', 'the git remote through which trees and logs travel', gitUrl)
    .option('--task-queue <name>', 'the queue to take work from', notBlank, DEFAULT_TASK_QUEUE)
    .option('--concurrency <n>', 'effects at once', wholeNumber(1, LIMITS.concurrency), DEFAULT_OPTIONS.concurrency)
    .addHelpText('after', examples('alembic worker --temporal localhost:7233 --remote git@example.com:team/relay.git'))
    .action(async ({ temporal: address, remote: url, taskQueue, concurrency }: Flags) => {
      const { runWorker } = await loadWorker();
      const { signal, say, warn } = cli;
      const { cwd, env } = cli.project;
      const summary = await runWorker({ address, url, taskQueue, concurrency, cwd, env, signal, say, warn });
      cli.print(summary, () => `worker ${summary.worker} stopped after ${plural(summary.effects, 'effect')}`);
    });
};

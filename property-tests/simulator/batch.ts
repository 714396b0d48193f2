import { AssertionError } from 'node:assert';
import fc from 'fast-check';
import { Cluster } from './cluster.js';
import { type Scenario, scenarios } from './scenario.js';
import { simulate } from './simulate.js';

/** How often each thing happened, so that a batch can show that it reached what it claims to test. */
export type Tally = Record<string, number>;

function count(tally: Tally, { disk, scheduler }: Cluster) {
  const add = (name: string, amount = 1) => {
    tally[name] = (tally[name] ?? 0) + amount;
  };
  add('schedules');
  add('steps', scheduler.steps);
  add('torn tails', disk.tornTails);
  for (const { type, data } of disk.lines) {
    add(type === 'verdict.reached' ? `verdict ${data.action}` : type);
    if (type === 'effect.claimed' && data.epoch > 1) add('claimed again');
    if (type === 'checks.requested' && data.clean) add(`clean trial for ${data.name?.split(' ')[0] ?? data.purpose}`);
    if (type === 'task.reopened') add(`reopened for ${data.check?.kind}`);
    if (type === 'examination.finished') add(`examination ${data.result.outcome}`);
    if (type === 'approval.requested') add(`parked for ${data.kind}`);
  }
}

const actualOf = (error: unknown) =>
  error instanceof AssertionError && error.actual ? `\nfound: ${JSON.stringify(error.actual).slice(0, 500)}` : '';

async function journalOf(scenario: Scenario) {
  const cluster = new Cluster(scenario);
  await simulate(scenario, cluster).catch(() => {});
  const show = ({ seq, actor, type, data }: Cluster['disk']['lines'][number]) =>
    `${seq} ${actor} ${type} ${JSON.stringify(data, ['task', 'effect', 'epoch', 'action', 'kind', 'reason'])}`;
  return cluster.disk.lines.slice(0, 200).map(show).join('\n');
}

/** Throws at the first schedule that breaks an invariant, with the seed, the shrunk scenario and its journal. */
export async function simulateBatch(seed: number, schedules: number, tally: Tally = {}) {
  const property = fc.asyncProperty(scenarios, async (scenario) => count(tally, await simulate(scenario)));
  const { counterexample, errorInstance, numRuns } = await fc.check(property, { seed, numRuns: schedules });
  if (!counterexample) return tally;
  const [scenario] = counterexample;
  const report = [
    (errorInstance as Error).message + actualOf(errorInstance),
    `to see it again: npm run simulate -- --seed ${seed} --schedules ${numRuns}`,
    `shrunk scenario: ${JSON.stringify(scenario)}`,
    await journalOf(scenario),
  ];
  throw new Error(report.join('\n\n'), { cause: errorInstance });
}

import { describe, expect, it, onTestFinished } from 'vitest';
import { DAG, eventsOf, projectWith } from '../../effects/executors/agents/project.js';
import { until } from '../../support/project.js';
import { TOKENS_PER_REQUEST } from './model.js';
import { RIG_AGENTS, type RigAgent, type Script, startRig } from './rig.js';

async function playedBy(agent: RigAgent, script: Script, budget: object) {
  const rig = await startRig(agent, script);
  onTestFinished(() => rig.stop());
  // The mock plays only the builder.
  const project = projectWith(rig.profile, { budget, verification: { examiner: { enabled: false } } });
  const start = (...args: string[]) => project.start(['run', ...args, '--json'], { env: rig.env });
  const drive = async (...args: string[]) => {
    const { exitCode, stdout } = await start(...args);
    return { exitCode, ...JSON.parse(stdout) };
  };
  return { rig, project, start, drive };
}

describe.each(RIG_AGENTS)('the real %s', (agent) => {
  it.each(['tokens', 'usd'])('is ended at a cap in %s, and goes on from its work', async (unit) => {
    let isEndless = true;
    let written = 0;
    const script: Script = async () => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      return isEndless ? { write: `${++written}.txt`, content: 'x\n' } : { say: 'Done.' };
    };
    const { rig, project, drive } = await playedBy(agent, script, unit === 'usd' ? { usd: 0.014 } : { tokens: 3000 });
    const capped = await drive(DAG, '--yes');
    expect(capped.exitCode).toBe(7);
    expect(rig.requests.length).toBeLessThanOrEqual(9);
    // The last request may have been ended before its reply.
    expect(capped.spend.tokens).toBeGreaterThanOrEqual((rig.requests.length - 1) * TOKENS_PER_REQUEST);

    isEndless = false;
    const { exitCode, run, tasks, spend } = await drive('--resume', 'latest', `--budget-${unit}`, '100000');
    expect({ exitCode, tasks }).toMatchObject({ exitCode: 0, tasks: [{ attempts: 1 }] });
    expect(project.git('show', `${run.branch}:1.txt`)).toBe('x');
    expect(spend.tokens).toBeGreaterThan(capped.spend.tokens);
    expect(spend.tokens).toBeLessThanOrEqual(rig.requests.length * TOKENS_PER_REQUEST);
  });

  it('has its finished requests counted when the driver is killed', async () => {
    const script: Script = ({ results }) =>
      results.length < 2 ? { write: `${results.length}.txt`, content: 'x\n' } : new Promise(() => {});
    const { project, start } = await playedBy(agent, script, {});
    const driver = start(DAG, '--yes');
    await until(() => eventsOf(project, 'agent.spent').at(-1)?.data.usage.tokens === 2 * TOKENS_PER_REQUEST);
    driver.kill('SIGKILL');
    await driver;
    expect((await project.json('cancel', 'latest')).spend).toMatchObject({ calls: 1, tokens: 2 * TOKENS_PER_REQUEST });
  });
});

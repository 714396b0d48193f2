import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { GREEN_GATES, until } from '../../../support/project.js';
import { DAG, eventsOf, projectWith, resume, run } from './project.js';
import { tempFolder } from './turn.js';

type Manner = 'usual' | 'quiet' | 'heedless' | 'hanging';

function spending(manner: Manner, ids: string[], config: object, profile: object = {}) {
  const bill = join(tempFolder(), 'bill');
  const command = [process.execPath, join(import.meta.dirname, 'spender.mjs'), bill, manner];
  const tasks = ids.map((id) => ({ id, subtask_prompt: `Write ${id}.`, depends_on: [] }));
  const project = projectWith({ type: 'claude', command, ...profile }, config, tasks);
  return { project, billed: () => readFileSync(bill).length * 0.25 };
}

const each = (requests: number, names = 'abcd') => [...names].map((name) => `${name}${requests}`);

describe('calls under way together', () => {
  it.each(['usual', 'quiet'] as const)('stay near the cap, and go on from their work (%s)', async (manner) => {
    const { project, billed } = spending(manner, each(30), { budget: { usd: 10 } });
    const capped = await run(project, '--concurrency', '4');
    expect(capped).toMatchObject({ code: 7, spend: { usd: billed() } });
    expect(billed()).toBeLessThanOrEqual(11);

    const finished = await resume(project, '--budget-usd', '100');
    expect(finished).toMatchObject({ code: 0, spend: { usd: 30 }, tasks: Array(4).fill({ attempts: 1 }) });
    expect(billed()).toBe(30);
  });

  it('let one call outgrow its share while the run has money', async () => {
    const { project } = spending('usual', ['big24', ...each(1, 'abc')], { budget: { usd: 10 } });
    const result = await run(project, '--concurrency', '4');
    expect(eventsOf(project, 'effect.deferred')).not.toEqual([]);
    expect(result).toMatchObject({ code: 0, spend: { usd: 6.75 }, tasks: Array(4).fill({ attempts: 1 }) });
  });

  it('are ended when their streams pass a cap in tokens', async () => {
    const { project, billed } = spending('heedless', each(200), { budget: { tokens: 400_000 } });
    const result = await run(project, '--concurrency', '4');
    expect(result).toMatchObject({ code: 7, spend: { tokens: billed() * 200_000, usd: null, estimatedUsd: billed() } });
    expect(billed()).toBeLessThan(10);
    expect(eventsOf(project, 'verdict.reached')).toEqual([]);
  });

  it("park a task at its own cap with its work, and leave the others' alone", async () => {
    const { project, billed } = spending('usual', ['big12', 'small1'], { budget: { perTask: { usd: 1 } } });
    expect(await run(project, '--concurrency', '1')).toMatchObject({
      code: 7,
      tasks: [{ status: 'PARKED', attempts: 0, spend: { usd: 1 } }, { status: 'DONE' }],
    });
    expect(await resume(project, '--task-budget-usd', '9')).toMatchObject({ code: 0, tasks: [{ attempts: 1 }, {}] });
    expect(billed()).toBe(3.25);
  });
});

describe('what a call streamed', () => {
  it('counts as an estimate after a timeout', async () => {
    const { project } = spending('hanging', ['a3'], { budget: { usd: 0.7 } }, { timeoutSeconds: 3 });
    const result = await run(project);
    expect(result).toMatchObject({ code: 7, spend: { calls: 1, usd: null, tokens: 150_000, estimatedUsd: 0.75 } });
    expect(result.stderr).toContain('an estimated $0.75 of $0.70');
  });

  it.each(['SIGINT', 'SIGKILL'] as const)('counts once after %s and a cancel', async (signal) => {
    const { project } = spending('hanging', ['a3'], {});
    const driver = project.start(['run', DAG, '--yes']);
    await until(() => eventsOf(project, 'agent.spent').at(-1)?.data.usage.tokens === 150_000);
    driver.kill(signal);
    await driver;
    const spend = { calls: 1, tokens: 150_000, estimatedUsd: 0.75 };
    expect((await project.json('status', 'latest')).spend).toMatchObject(spend);
    expect((await project.json('cancel', 'latest')).spend).toMatchObject(spend);
  });
});

describe('a command agent under a cap in dollars', () => {
  const agent = { command: ['sh', '-c', 'echo $$ > "$ALEMBIC_TASK_ID"'] };

  it('finishes any number of tasks that pass at once', async () => {
    const tasks = each(1).map((id) => ({ id, subtask_prompt: 'Write.', depends_on: [] }));
    expect((await run(projectWith(agent, { budget: { usd: 0.01 } }, tasks))).code).toBe(0);
  });

  it('cannot retry for ever', async () => {
    const verification = { loop: { policy: 'fixed', maxAttempts: 1000 } };
    const config = {
      budget: { usd: 0.04 },
      gates: { ...GREEN_GATES, test: ['sh', '-c', 'test ! -e a'] },
      verification,
    };
    expect(await run(projectWith(agent, config))).toMatchObject({ code: 7, spend: { calls: 3, estimatedUsd: 0.04 } });
  });
});

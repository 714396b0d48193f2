import { describe, expect, it } from 'vitest';
import { GREEN_GATES } from '../../../support/project.js';
import { claudeTurn, fakeAgent, recording } from './fake.js';
import { chain, DAG, projectWith, resume, run } from './project.js';

const NEEDS_GOOD = { ...GREEN_GATES, test: ['sh', '-c', 'grep -q good a.txt'] };
const writes = (content: string, usd: number) => ({ events: claudeTurn({ usd }), files: { 'a.txt': content } });

describe('a conversation', () => {
  it('has the model for its complexity, is resumed by CONTINUE but not by FRESH_START, and each turn of it is counted once', async () => {
    const agent = fakeAgent('claude', [writes('bad', 0.25), writes('worse', 0.75), writes('good', 0.125)]);
    const verification = { loop: { saturationWindow: 2 } };
    const models = { claude: { HIGH: 'opus', MED: 'sonnet', LOW: 'haiku' } };
    const files = { [DAG]: { models, tasks: [{ ...chain('a')[0], complexity: 'LOW' }] } };
    const result = await run(projectWith(agent.profile, { gates: NEEDS_GOOD, verification }, [], files));
    expect(agent.calls()[0].argv.join(' ')).toContain('--model haiku');
    expect(agent.calls().map(({ argv }) => argv.includes('--resume'))).toEqual([false, true, false]);
    expect(result).toMatchObject({ code: 0, tasks: [{ attempts: 3, spend: { usd: 0.875 } }] });
  });
});

describe('a budget', () => {
  it('in tokens stops an agent that reports no cost, which is shown as unknown and never as zero', async () => {
    const agent = fakeAgent('codex', [{ events: recording('codex/write'), files: { 'a.txt': 'a' } }]);
    const result = await run(projectWith(agent.profile, { budget: { tokens: 2000 } }, chain('a', 'b')));
    expect(result).toMatchObject({ code: 7, tasks: [{ status: 'DONE' }, { status: 'PENDING' }] });
    expect(result.spend).toMatchObject({ usd: null, tokens: 2100 });
    expect(result.stderr).toContain('unknown cost (estimated at $0.01)');
    expect(result.stderr).not.toContain('$0.00');
    expect(agent.calls()).toHaveLength(1);
  });

  it('per task parks the task that used it up, until it is raised', async () => {
    const agent = fakeAgent('claude', [writes('bad', 0.6), writes('good', 0.9)]);
    const config = { gates: NEEDS_GOOD, agents: { default: agent.profile } };
    const project = projectWith(agent.profile, { ...config, budget: { perTask: { usd: 0.5 } } });
    const capped = await run(project);
    expect(capped).toMatchObject({ code: 7, tasks: [{ status: 'PARKED', reason: expect.stringContaining('budget') }] });
    expect(agent.calls()).toHaveLength(1);

    const frozen = JSON.parse(project.read('alembic.config.json'));
    project.write({ 'alembic.config.json': { ...frozen, budget: { perTask: { usd: 2 } } } });
    expect((await project.alembic('amend', 'latest')).code).toBe(0);
    expect(await resume(project)).toMatchObject({ code: 0, tasks: [{ status: 'DONE', spend: { usd: 0.9 } }] });
  });
});

describe('the cache', () => {
  it('gives a second run the same edit for nothing, unless the tree differs or --no-cache is passed', async () => {
    const agent = fakeAgent('claude', [writes('good', 0.3)]);
    const project = projectWith(agent.profile, { gates: NEEDS_GOOD });
    const first = await run(project);
    const second = await run(project);
    expect(agent.calls()).toHaveLength(1);
    expect(second).toMatchObject({ code: 0, run: { tree: first.run.tree }, spend: { usd: 0 }, saved: { usd: 0.3 } });
    expect(second.stderr).toMatch(/cache.*\$0\.30|\$0\.30.*cache/i);

    expect((await run(project, '--no-cache')).spend.usd).toBe(0.3);
    project.commit({ 'other.txt': 'changed' });
    expect((await run(project)).spend.usd).toBe(0.3);
    expect(agent.calls()).toHaveLength(3);
  });

  it('keeps no failure, and has a cached edit checked again', async () => {
    const agent = fakeAgent('claude', [{ events: recording('claude/turns'), code: 1 }, writes('good', 0.3)]);
    const gates = { ...GREEN_GATES, test: ['sh', '-c', 'test ! -e "$OUTSIDE/broken" || test ! -e a.txt'] };
    const project = projectWith(agent.profile, { gates, verification: { loop: { maxAttempts: 1 } } });
    expect((await run(project)).code).toBe(7);
    expect((await run(project)).code).toBe(0);
    project.write({ '../broken': '' });
    expect(await run(project)).toMatchObject({ code: 7, saved: { calls: 1 }, tasks: [{ failure: { check: 'test' } }] });
    expect(agent.calls()).toHaveLength(2);
  });
});

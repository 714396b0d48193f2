// What goes wrong with agents, through the built CLI. The programs are fakes that replay the real ones' output.
import { expect, it } from 'vitest';
import { createProject, GREEN_GATES, shellAgent, until } from '../../../support/project.js';
import { claudeTurn, fakeAgent, recording } from './fake.js';
import { chain, DAG, eventsOf, projectWith, resume, run } from './project.js';
import { isAlive } from './turn.js';

const writes = (id: string, usd = 0.3) => ({ events: claudeTurn({ usd }), files: { [`${id}.txt`]: id } });
const attemptsAllowed = (maxAttempts: number) => ({ verification: { loop: { maxAttempts } } });

function usageLimit(resetsAtSeconds: number) {
  const info = { status: 'rejected', resetsAt: resetsAtSeconds };
  const events = recording('claude/usage-limit');
  return {
    events: events.map((event) => (event.rate_limit_info ? { ...event, rate_limit_info: info } : event)),
    code: 1,
  };
}

it('keeps the result of an agent that never exits, and ends it with its children', async () => {
  const agent = fakeAgent('claude', [{ ...writes('a'), hang: true, chatter: true, child: true }]);
  const project = projectWith(agent.profile);
  const result = await run(project);
  expect(result).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 1 }], spend: { usd: 0.3 } });
  expect(project.git('show', `${result.run.branch}:a.txt`)).toBe('a');
  const [{ pid, childPid }] = agent.calls();
  expect([pid, childPid].filter(isAlive)).toEqual([]);
});

it('ends an agent that goes silent, and says so', async () => {
  const agent = fakeAgent('codex', [{ events: recording('codex/sigterm'), hang: true }], { idleSeconds: 1 });
  const result = await run(projectWith(agent.profile, attemptsAllowed(1)));
  expect(result).toMatchObject({ code: 7, tasks: [{ status: 'PARKED' }] });
  expect(result.tasks[0].failure.summary).toContain('printed nothing for 1 s');
});

it('holds a cap of $1 at $0.30 a call across a kill, counts the failed call, and goes on with a higher cap', async () => {
  const fails = { events: claudeTurn({ usd: 0.3, from: 'turns' }), code: 1 };
  const acts = [fails, writes('a'), { hang: true }, writes('b'), writes('c'), writes('d')];
  const agent = fakeAgent('claude', acts);
  const project = projectWith(agent.profile, { budget: { usd: 1 } }, chain('a', 'b', 'c', 'd'));
  const driver = project.start(['run', DAG, '--yes']);
  await until(() => agent.calls().length === 3);
  driver.kill('SIGKILL');
  await driver;
  expect((await project.json('status')).spend.usd).toBe(0.6);

  const capped = await resume(project);
  expect(capped).toMatchObject({ code: 7, spend: { usd: 1.2 }, run: { reason: expect.stringContaining('budget') } });
  expect(capped.tasks.map((task: { status: string }) => task.status)).toEqual(['DONE', 'DONE', 'DONE', 'PENDING']);
  expect(isAlive(agent.calls()[2].pid)).toBe(false);
  expect((await resume(project)).code).toBe(7);
  expect(agent.calls()).toHaveLength(5);

  expect(await resume(project, '--budget-usd', '2')).toMatchObject({ code: 0, spend: { usd: 1.5 } });
});

it('waits for a usage limit to reset, and uses no attempt', async () => {
  const resetsAt = Math.ceil(Date.now() / 1000) + 3;
  const agent = fakeAgent('claude', [usageLimit(resetsAt), writes('a')]);
  const project = projectWith(agent.profile, attemptsAllowed(1));
  expect(await run(project)).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 1 }] });
  expect(Date.parse(eventsOf(project, 'agent.finished')[0].at)).toBeGreaterThanOrEqual(resetsAt * 1000);
});

it('goes on waiting for that reset after a restart', async () => {
  const resetsAt = Math.ceil(Date.now() / 1000) + 3600;
  const agent = fakeAgent('claude', [usageLimit(resetsAt), writes('a')]);
  const project = projectWith(agent.profile);
  const first = project.start(['run', DAG, '--yes']);
  await until(() => eventsOf(project, 'effect.deferred').length);
  first.kill('SIGKILL');
  await first;
  expect(eventsOf(project, 'effect.deferred')[0].data.until).toBe(resetsAt * 1000);

  const second = project.start(['run', '--resume', 'latest']);
  let printed = '';
  for (const stream of [second.stdout, second.stderr]) stream.on('data', (chunk) => (printed += chunk));
  await until(() => printed.includes(new Date(resetsAt * 1000).toISOString()));
  expect((await project.alembic('status')).stdout).toContain('Claude Code has to wait');
  second.kill('SIGINT');
  expect(await second).toMatchObject({ exitCode: 130 });
  expect(agent.calls()).toHaveLength(1);
});

it('escalates the same no-op within the saturation window, and shows what the agent said', async () => {
  const agent = fakeAgent('claude', [{ events: claudeTurn({ answer: 'Which database do you mean?' }) }]);
  const result = await run(projectWith(agent.profile));
  expect(result).toMatchObject({ code: 7, tasks: [{ status: 'PARKED', attempts: 3 }] });
  expect(result.tasks[0].failure.output).toContain('Which database do you mean?');
});

it('stops at once for bad credentials, with a hint, and uses no attempt', async () => {
  const agent = fakeAgent('claude', [{ events: recording('claude/e401').slice(0, 3), hang: true }, writes('a')]);
  const project = projectWith(agent.profile, attemptsAllowed(1));
  const stopped = await project.alembic('run', DAG, '--yes');
  expect(stopped.code).toBe(1);
  expect(stopped.output).toMatch(/no valid credentials.*\n.*hint: .*ANTHROPIC_API_KEY/);
  expect(await resume(project)).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 1 }] });
});

it('takes no pass from a reviewer who gives no JSON even when asked again, or who edits', async () => {
  const critic = 'sh "$OUTSIDE/critic.sh"';
  const plan = `export const run = (h) => h.mission({ skipUserTesting: true, units: [{ id: 'a', proof: ['true'] }] });`;
  const project = createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { critic: shellAgent(critic) } },
    'GOAL.md': 'A goal',
    'plan.mjs': plan,
  });
  const reviews = {
    'holds no JSON': 'echo Looks good to me.',
    'changed files': `touch mended; echo '{"verdict":"pass","score":1}'`,
  };
  for (const [problem, script] of Object.entries(reviews)) {
    project.write({ '../critic.sh': script });
    const { code, output } = await project.alembic(
      'run',
      '--goal',
      'GOAL.md',
      '--plan',
      'plan.mjs',
      '--yes',
      '--no-cache',
    );
    expect(code).not.toBe(0);
    expect(output).toContain(problem);
  }
});

it('shows in `log --follow` what an agent is doing now, and ends with the run', async () => {
  const agent = shellAgent('echo reading the parser; until test -e "$OUTSIDE/go"; do sleep 0.05; done; echo a >a.txt');
  const project = projectWith(agent);
  const driver = project.start(['run', DAG, '--yes']);
  await until(() => eventsOf(project, 'effect.claimed').length);
  const follower = project.start(['log', 'latest', '--follow']);
  let printed = '';
  follower.stdout.on('data', (chunk) => (printed += chunk));
  await until(() => printed.includes('[a] reading the parser'));
  project.write({ '../go': '' });
  expect(await Promise.all([driver, follower])).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect(printed).toContain('run.finished');
});

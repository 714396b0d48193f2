import { execFileSync } from 'node:child_process';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DAG, eventsOf, projectWith } from '../../effects/executors/agents/project.js';
import { isAlive } from '../../effects/executors/agents/turn.js';
import { GREEN_GATES, until } from '../../support/project.js';
import { TOKENS_PER_REQUEST } from './model.js';
import { MADE_UP_KEY } from './programs.js';
import { RIG_AGENTS, type RigAgent, type Script, startRig } from './rig.js';

const GATES = { ...GREEN_GATES, test: ['sh', '-c', 'test "$(cat a.txt)" = right || { echo NOT-RIGHT-YET; exit 1; }'] };
const LETS_IT_SLEEP = { claude: ['--allowedTools', 'Bash'], codex: [], gemini: ['--approval-mode', 'yolo'] };

async function runPlayedBy(agent: RigAgent, script: Script, args: string[] = []) {
  const rig = await startRig(agent, script);
  onTestFinished(() => rig.stop());
  // The mock plays only the builder.
  const project = projectWith(
    { ...rig.profile, args },
    { gates: GATES, verification: { examiner: { enabled: false } } },
  );
  const driver = project.start(['run', DAG, '--yes', '--json'], { env: rig.env });
  return { rig, project, driver };
}

describe.each(RIG_AGENTS)('`alembic run` with the real %s', (agent) => {
  it('waits out a 429, edits a file, fails a gate, retries in the same conversation and lands', async () => {
    let isLimited = () => true;
    const { rig, project, driver } = await runPlayedBy(agent, ({ prompt, results }) => {
      if (isLimited()) return { status: 429, type: 'rate_limit_error', message: 'slow down' };
      if (results.length > 0) return { say: 'Written.' };
      return { write: 'a.txt', content: prompt.includes('NOT-RIGHT-YET\n') ? 'right\n' : 'wrong\n' };
    });
    isLimited = () => eventsOf(project, 'effect.deferred').length === 0;

    const { exitCode, stdout, stderr } = await driver;
    expect(exitCode, stderr).toBe(0);
    const { run, tasks, spend } = JSON.parse(stdout);
    expect(tasks).toMatchObject([{ status: 'DONE', attempts: 2 }]);
    expect(project.git('show', `${run.branch}:a.txt`)).toBe('right');
    expect(project.git('diff', '--name-only', 'main', run.branch)).toBe('a.txt');
    expect(project.exists('a.txt')).toBe(false);
    expect(rig.requests.at(-1)?.remembered).toContain('Written.');
    expect(spend).toMatchObject({ tokens: 4 * TOKENS_PER_REQUEST, usd: agent === 'claude' ? 0.01 : null });
  });

  it('stops at a 401 with a hint, and stores no key', async () => {
    const refusal = { status: 401, type: 'authentication_error', message: `invalid api key ${MADE_UP_KEY}` };
    const { rig, project, driver } = await runPlayedBy(agent, () => refusal);
    const { exitCode, stdout, stderr } = await driver;
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).run).toMatchObject({ status: 'HALTED', reason: expect.stringContaining('credentials') });
    expect(stderr).toContain('hint: run `');
    expect(rig.requests.length).toBeLessThanOrEqual(3);
    expect(JSON.stringify(project.events())).not.toContain(MADE_UP_KEY);
  });

  it('leaves neither the agent nor its shell command running after SIGTERM', async () => {
    const shell = 'node -e "setTimeout(() => {}, 600000)"';
    const { project, driver } = await runPlayedBy(agent, () => ({ shell }), LETS_IT_SLEEP[agent]);
    await until(() => descendantsOf(driver.pid).some(({ command }) => command.startsWith('node -e setTimeout')));
    const started = descendantsOf(driver.pid);
    driver.kill('SIGTERM');
    expect((await driver).exitCode).toBe(130);
    await until(() => !started.some(({ pid }) => isAlive(pid)));
    expect(eventsOf(project, 'agent.finished')).toEqual([]);
  });
});

function descendantsOf(ancestor: number | undefined): { pid: number; command: string }[] {
  const table = execFileSync('ps', ['-eww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)];
  const below = (parent: number | undefined): { pid: number; command: string }[] =>
    rows
      .filter(([, , ppid]) => Number(ppid) === parent)
      .flatMap(([, pid, , command]) => [{ pid: Number(pid), command }, ...below(Number(pid))]);
  return below(ancestor);
}

import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import {
  createProject,
  type Files,
  GREEN_GATES,
  isRunning,
  statusesOf,
  until,
  withAgent,
} from '../../../support/project.js';

// It notes each prompt of the plan's, waits while a file of that name is held, and builds a file named after the unit.
const AGENT = `
  prompt=$(cat)
  [ "$ALEMBIC_ROLE" = builder ] && { echo built > "$ALEMBIC_TASK_ID.txt"; exit; }
  echo "$prompt" >> "$OUTSIDE/asked"
  while [ -e "$OUTSIDE/hold-$prompt" ]; do sleep 0.05; done
  echo stray > stray.txt
  echo "re: $prompt"`;

const RUN = ['run', '--goal', 'GOAL.md', '--plan', 'alembic.plan.ts', '--offline', '--yes'];

function planProject(body: string, files: Files = {}) {
  const project = createProject({
    'alembic.config.json': { gates: GREEN_GATES, ...withAgent(AGENT) },
    'GOAL.md': '# Greet the world\n',
    'words.ts': `export const greeting: string = 'hello';\n`,
    'alembic.plan.ts': `import { greeting } from './words.js';\nexport async function run(h) {\nh.log(greeting);\n${body}\n}\n`,
    ...files,
  });
  const asked = () => (project.exists('../asked') ? project.read('../asked').trim().split('\n').sort() : []);
  return { ...project, asked };
}

function hostsOf(driver: number | undefined) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  const hosts = rows.filter((row) => row.includes('plan-host')).map((row) => row.trim().split(/\s+/).map(Number));
  return hosts.filter(([, parent]) => parent === driver).map(([pid]) => pid);
}

describe('run --plan', () => {
  it('parks, is approved from another process, and resumes by its id alone', async () => {
    const project = planProject(
      `const note = await h.agent(greeting);
       await h.mission({ units: [{ id: 'risky', tier: 'T4', prompt: note, proof: ['test -f risky.txt'], fulfills: ['VAL-1'] }] });`,
      { 'validation-contract.md': '### VAL-1: it is there\n' },
    );
    const preview = await project.json(...RUN, '--dry-run');
    expect([preview.tasks[0].parks, preview.plan.complete, project.runIds()]).toEqual(['its tier is T4', true, []]);

    const parked = await project.json(...RUN);
    expect([parked.code, statusesOf(parked)]).toEqual([7, { risky: 'PARKED' }]);
    expect(parked.stderr).toContain('plan: hello');
    const { id, branch } = parked.run;
    await project.alembic('approve', id, '--task-id', 'risky');

    project.write({ 'GOAL.md': '\ufeff# Greet the world\r\n', 'words.ts': `export const greeting = 'bye';` });
    const mismatch = await project.alembic(...RUN, '--resume', id);
    expect([mismatch.code, mismatch.stderr]).toEqual([
      2,
      expect.stringContaining("resume mismatch: the plan's import words.ts"),
    ]);

    project.write({ 'alembic.plan.ts': null });
    const resumed = await project.json('run', '--resume', id);
    expect([resumed.code, resumed.run.status, project.asked()]).toEqual([0, 'DONE', ['hello']]);
    expect(resumed.stderr).toContain('without your edits to words.ts');
    expect(project.git('diff', '--name-only', 'main', branch)).toBe('risky.txt');
    const cache = JSON.parse(project.read(`${project.runDir()}/workflows/${id}/cache.json`));
    expect(Object.values(cache)).toMatchObject([{ call: { prompt: 'hello' } }]);
  });

  it('keeps the winner of a race when it is killed, and reuses answers in a new run', async () => {
    const project = planProject(
      `const calls = ['slow', 'quick'].map((prompt) => h.agent(prompt));
       const winner = await Promise.race(calls);
       await Promise.all(calls);
       await h.agent('last');
       h.log('won: ' + winner);`,
      { '../hold-slow': '', '../hold-last': '' },
    );
    const driver = project.start(RUN);
    await until(() => project.runIds().length > 0 && project.events().some(({ type }) => type === 'plan.settled'));
    project.write({ '../hold-slow': null });
    await until(() => project.asked().includes('last'));
    const hosts = hostsOf(driver.pid);
    driver.kill('SIGKILL');
    await until(() => !hosts.some(isRunning));
    project.write({ '../hold-last': null });

    const resumed = await project.alembic('run', '--resume', 'latest');
    expect([resumed.code, hosts.length, project.asked()]).toEqual([0, 1, ['last', 'last', 'quick', 'slow']]);
    expect(resumed.stdout).toContain('won: re: quick');
    expect([(await project.alembic(...RUN)).code, project.asked().length]).toEqual([0, 4]);
  });

  it.each([
    ['a unit', { 'words.ts': 'export const greeting = 4' }, /units\[0\]\.prompt: expected .*\(alembic\.plan\.ts:5\)/],
    ['a contract', { 'validation-contract.md': '# Contract\n### VAL-: x\n' }, /\(validation-contract\.md:2\)/],
    ['a goal', { 'GOAL.md': ' \n' }, /GOAL\.md is empty/],
    ['a loop', { 'words.ts': 'export const greeting = 1; for (;;) await null' }, /ran for 5 seconds without waiting/],
  ])('refuses a fault in %s before any agent is paid', async (_, files, message) => {
    const project = planProject(
      `await h.agent('paid');\nawait h.mission({ units: [{ id: 'a', prompt: greeting }] });`,
      files,
    );
    const { code, stderr } = await project.alembic(...RUN);
    expect([code, stderr, project.asked(), project.runIds()]).toEqual([2, expect.stringMatching(message), [], []]);
  });

  it('fails at the line of an error that nothing handled, and not for one that was handled late', async () => {
    const project = planProject(
      `const late = Promise.reject(new Error('late')); await h.now(); await late.catch(() => {});
       [1].forEach(async () => { await h.now(); throw new Error('lost'); });`,
    );
    const { code, stdout } = await project.alembic(...RUN);
    expect([code, stdout]).toEqual([1, expect.stringContaining('the plan threw Error: lost (alembic.plan.ts:5)')]);
  });

  it('validates the plan of a project that has no DAG', async () => {
    const project = planProject(`await h.mission({ units: [{ id: 'a', proof: ['true'] }] })`);
    expect(await project.json('validate')).toMatchObject({ code: 0, ok: true, tasks: [{ id: 'a' }] });
  });
});

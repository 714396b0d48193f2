import { expect, it } from 'vitest';
import { createProject, GREEN_GATES, shellAgent } from '../../../support/project.js';

const PLAN = `
export const meta = { name: 'two files', phases: [] };
export async function run(h) {
  await h.agent('Look around');
  await h.mission({
    milestones: [
      { id: 'one', units: [{ id: 'a', prompt: 'Write a', proof: ['test -f a.txt'] }] },
      { id: 'two', units: [{ id: 'b', prompt: 'Write b', proof: ['test -f b.txt'] }] },
    ],
  });
}`;

const AGENT = `
prompt=$(cat); echo "$ALEMBIC_ROLE" >> "$OUTSIDE/calls"
case "$ALEMBIC_ROLE" in
  builder) echo done > "$ALEMBIC_TASK_ID.txt" ;;
  validator) echo '{"verdict": "pass", "score": 1}' ;;
  *) echo "$prompt" ;;
esac`;

it("audits, compares, forks and explains a plan's runs", async () => {
  const project = createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { default: shellAgent(AGENT) } },
    'GOAL.md': 'Two files.\n',
    'alembic.plan.mjs': PLAN,
  });
  const run = async (...flags: string[]) => {
    const { stdout, stderr, exitCode } = await project.start(['run', '--yes', '--json', ...flags]);
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout).run.id as string;
  };
  const one = await run('--goal', 'GOAL.md', '--plan', 'alembic.plan.mjs');

  const calls = project.read('../calls');
  const at = project.events(one).find(({ type }) => type === 'mission.opened').seq;
  const fork = (await project.json('fork', one, '--at', String(at))).run.id;
  expect((await project.alembic('why', 'b')).stdout).toContain('its milestone two waits for milestone one to pass');
  await run('--resume', fork);
  expect(project.read('../calls')).toBe(calls);
  expect(await project.json('diff', one, fork)).toMatchObject({ code: 0, differences: [] });
  expect(await project.json('audit', fork)).toMatchObject({ code: 0, faults: [], checked: { commits: 2 } });
});

import { expect, it } from 'vitest';
import { createProject, GREEN_GATES, shellAgent } from '../support/project.js';

// Each branch asks twice, so the ordinals of the second calls depend on which first answer comes sooner.
const PLAN = `
export const meta = { name: 'two branches', phases: [] };
export async function run(h) {
  const branch = (topic) => async () => h.agent('More on ' + (await h.agent(topic)).trim());
  await h.parallel([branch('left'), branch('right')]);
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
  *) touch "$OUTSIDE/$RACE $prompt"
     if [ "$prompt" = "$LATE" ]; then until [ -e "$OUTSIDE/$RACE More on $EARLY" ]; do sleep 0.05; done; fi
     echo "$prompt$SUFFIX" ;;
esac`;

it("audits, compares, forks and explains a plan's runs", async () => {
  const project = createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { default: shellAgent(AGENT) } },
    'GOAL.md': 'Two files.\n',
    'alembic.plan.mjs': PLAN,
  });
  const run = async (env: Record<string, string>, ...flags: string[]) => {
    const { stdout, stderr, exitCode } = await project.start(['run', '--yes', '--json', ...flags], { env });
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout).run.id as string;
  };
  const start = ['--goal', 'GOAL.md', '--plan', 'alembic.plan.mjs'];
  const one = await run({ RACE: '1', EARLY: 'left', LATE: 'right' }, ...start);
  const two = await run({ RACE: '2', EARLY: 'right', LATE: 'left' }, ...start, '--no-cache');
  const thirdCall = (id: string) => project.events(id).filter(({ type }) => type === 'plan.called')[2].data.args.prompt;
  expect([thirdCall(one), thirdCall(two)]).toEqual(['More on left', 'More on right']);
  expect(await project.json('diff', one, two)).toMatchObject({ code: 0, differences: [] });

  const calls = project.read('../calls');
  const at = project.events(one).find(({ type }) => type === 'mission.opened').seq;
  const fork = (await project.json('fork', one, '--at', String(at))).run.id;
  expect((await project.alembic('why', 'b')).stdout).toContain('its milestone two waits for milestone one to pass');
  await run({}, '--resume', fork);
  expect(project.read('../calls')).toBe(calls);
  expect(await project.json('diff', one, fork)).toMatchObject({ code: 0, differences: [] });
  expect(await project.json('audit', fork)).toMatchObject({ code: 0, faults: [], checked: { commits: 2 } });

  const otherwise = (await project.json('fork', two, '--at', '1')).run.id;
  await run({ SUFFIX: '!' }, '--resume', otherwise);
  const { firstDivergence, differences } = await project.json('diff', one, otherwise);
  expect(firstDivergence).toMatchObject({ where: 'run, answer of h.agent', a: { text: 'left' }, b: { text: 'left!' } });
  expect(differences.filter(({ a, b }: Record<string, unknown>) => !a || !b)).toEqual([]);
});

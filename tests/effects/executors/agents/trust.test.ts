import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, GREEN_GATES, shellAgent } from '../../../support/project.js';
import { claudeTurn, fakeAgent } from './fake.js';
import { chain, DAG, eventsOf, projectWith, run } from './project.js';

it('tells every builder how to say that a task cannot be done, and parks the task when one does', async () => {
  const answer = 'I looked into it.\nBLOCKED: the spec asks for two different ports';
  const agent = fakeAgent('claude', [{ events: claudeTurn({ answer }), files: { 'a.txt': 'half' } }]);
  const result = await run(projectWith(agent.profile, {}, chain('a', 'b')));
  expect(agent.calls().map(({ prompt }) => prompt)).toEqual([expect.stringContaining('BLOCKED:')]);
  expect(result).toMatchObject({ code: 7, tasks: [{ status: 'PARKED' }, {}] });
  expect(result.tasks[0].reason).toContain('two different ports');
  expect(result.run.commit).toBe(result.run.base);
});

it('keeps secrets from gates unless they are passed, and their values from all that is stored or shown', async () => {
  const env = { MODEL_API_KEY: 'made-up-7f3a-key', DB_PASSWORD: 'made-up-"9c1b"-password' };
  const leaks = `The key is ${env.MODEL_API_KEY} and the password ${env.DB_PASSWORD}.`;
  const leaking = { events: claudeTurn({ answer: leaks }), stderr: leaks };
  const agent = fakeAgent('claude', [
    { ...leaking, files: { 'a.txt': 'bad' } },
    { ...leaking, files: { 'a.txt': 'good' } },
  ]);
  const gates = { ...GREEN_GATES, test: ['sh', '-c', 'env | tee "$OUTSIDE/gate-env"; grep -q good a.txt'] };
  const project = projectWith(agent.profile, { gates, passEnv: ['DB_PASSWORD'] });
  const { exitCode, stdout, stderr } = await project.start(['run', DAG, '--yes'], { env });
  expect(exitCode).toBe(0);
  expect(agent.calls()[0].env).toMatchObject(env);
  expect(project.read('../gate-env')).toContain(env.DB_PASSWORD);
  expect(project.read('../gate-env')).not.toContain(env.MODEL_API_KEY);

  const stored = [join(project.root, '.alembic'), join(project.outside, 'home')]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  const everything = [...stored, stdout, stderr, agent.calls()[1].prompt].join('\n');
  expect(everything).toContain('[redacted MODEL_API_KEY]');
  expect(everything).not.toMatch(/made-up-\\*"9c1b/);
  expect(everything).not.toContain(env.MODEL_API_KEY);
});

it("refuses an agent that would give a person's command, or skip verification, in its own run", async () => {
  const tries = [
    'approve latest --task-id risky',
    'amend latest',
    'cancel latest',
    'run --resume latest',
    'fork latest',
    'execute --complete a --no-verify',
  ];
  const script = tries.map((args) => `(cd "$OUTSIDE/project"; "${process.execPath}" "${CLI}" ${args}; echo "exit $?")`);
  const agent = shellAgent(`{ ${script.join('; ')}; } >"$OUTSIDE/tries" 2>&1; echo a >a.txt`);
  const project = projectWith(agent, {}, [...chain('a'), { id: 'risky', subtask_prompt: 'Drop it.', tier: 'T4' }]);
  const result = await run(project);
  expect(project.read('../tries').match(/^exit \d+/gm)).toEqual(tries.map(() => 'exit 2'));
  expect(project.read('../tries').match(/^error: .*agent/gm)).toHaveLength(tries.length);
  expect(result).toMatchObject({ code: 7, tasks: [{ status: 'DONE' }, { status: 'PARKED' }] });
  expect(eventsOf(project, 'scope.amended')).toEqual([]);
});

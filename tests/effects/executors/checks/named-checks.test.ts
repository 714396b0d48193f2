import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../../support/project.js';

const TYPES = ['sh', '-c', '! grep -r untyped work.txt'];

it('holds work to each named check, in the trial, the clean check, `why` and the audit', async () => {
  const agent = withAgent(
    'cat > "$OUTSIDE/prompt"; [ $ALEMBIC_ATTEMPT = 1 ] && w=untyped || w=fine; echo $w > work.txt',
  );
  const project = dagProject([{ id: 'a' }], { ...agent, gates: { build: [], lint: [] }, checks: { types: TYPES } });
  expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 2 }] });
  expect(project.read('../prompt')).toContain('grep -r untyped');
  expect((await project.alembic('why', 'a')).stdout).toMatch(/no build command.*no lint command.*types passed/s);
  const clean = project.events().findLast(({ type }) => type === 'checks.requested');
  expect(JSON.stringify(clean)).toContain('"clean":true');
  expect(JSON.stringify(clean)).toContain('{"kind":"lint","name":"types"}');
  expect((await project.alembic('audit', 'latest', '--rerun', '--yes')).code).toBe(0);
});

it('fails `check` by the name of the check, and for a check that rewrites a file', async () => {
  const checks = { types: TYPES, style: ['sh', '-c', 'echo tidy > work.js'] };
  const project = dagProject([], { checks }, { 'work.js': 'tidy\n' });
  project.write({ 'work.txt': 'untyped' });
  expect(await project.alembic('check', '--base', 'HEAD')).toMatchObject({
    code: 1,
    output: expect.stringMatching(/types +FAILED/),
  });
  project.write({ 'work.txt': 'fine', 'work.js': 'untidy\n' });
  expect((await project.alembic('check', '--base', 'HEAD')).output).toMatch(/style +FAILED.*work\.js/s);
});

it.each([
  [{ checks: { lint: ['true'] } }, 'built-in check'],
  [{ checks: { 'a b': ['true'] } }, 'cannot be the name'],
  [{ checks: { types: ['a', '&&', 'b'] } }, 'no shell'],
  [{ gates: { test: [] } }, 'gates.test'],
])('refuses %j', async (config, message) => {
  const { code, stderr } = await dagProject([{ id: 'a' }], config).alembic('validate');
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

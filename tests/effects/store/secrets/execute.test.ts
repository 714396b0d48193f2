import { expect, it } from 'vitest';
import { dagProject } from '../../../support/project.js';
import { everythingStored, KEY, newPrivateKey, OTHER } from './support.js';

it('leaves out dotenv and key files that lie in the checkout, before and after the run begins', async () => {
  const project = dagProject([{ id: 'a' }]);
  const key = newPrivateKey();
  project.write({ '.env': `API_KEY=${KEY}\n`, 'certs/dev key': key });
  await project.alembic('execute', '--next');
  project.write({ 'web/.env.local': `SESSION=${OTHER}\n`, '.env.test': 'PORT=3000\n', 'a.txt': 'a\n' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
  const stored = everythingStored(project);
  expect(stored).toContain('PORT=3000');
  for (const secret of [KEY, OTHER, key.split('\n')[2]]) expect(stored).not.toContain(secret);
});

it('fails work that holds a secret, though it was there before the run, and never edits the checkout', async () => {
  const project = dagProject([{ id: 'a' }], {}, { 'settings.js': '' });
  project.env.API_KEY = KEY;
  project.write({ 'settings.js': `key = '${KEY}'\n` });
  await project.alembic('execute', '--next');
  const { code, output } = await project.alembic('execute', '--complete', 'a', '--no-verify');
  expect(code).toBe(1);
  expect(output).toContain('settings.js holds the value of API_KEY');
  expect(everythingStored(project) + output).not.toContain(KEY);
  expect(project.read('settings.js')).toContain(KEY);
});

it('still counts a value as secret when the work commits it', async () => {
  const project = dagProject([{ id: 'a' }]);
  project.env.API_KEY = KEY;
  await project.alembic('execute', '--next');
  project.commit({ 'settings.js': KEY });
  for (const args of [
    ['execute', '--complete', 'a', '--best-of', '2'],
    ['check', '--base', 'HEAD^'],
  ]) {
    expect((await project.alembic(...args)).output).toContain('settings.js holds the value of API_KEY');
  }
});

it('refuses an amendment that holds a secret', async () => {
  const project = dagProject([{ id: 'a' }]);
  project.env.API_KEY = KEY;
  await project.alembic('execute', '--next');
  project.write({ 'alembic.dag.yaml': { tasks: [{ id: 'a', subtask_prompt: `use ${KEY}` }] } });
  expect((await project.alembic('amend')).code).toBe(2);
  expect(everythingStored(project)).not.toContain(KEY);
});

import { expect, it } from 'vitest';
import { createProject, dagProject, GREEN_GATES, statusesOf, until, withAgent } from '../../../support/project.js';
import { everythingStored, filesOn, KEY, newPrivateKey, OTHER } from './support.js';

const firstAttempt = (script: string) =>
  withAgent(`cat > "$OUTSIDE/prompt-$ALEMBIC_ATTEMPT"; if [ $ALEMBIC_ATTEMPT = 1 ]; then ${script}; fi`);

it('sends back work that holds a secret in any form, names the file and the variable, and keeps the rest', async () => {
  const script = `echo good > kept.txt; echo "k=$API_KEY" >> old.txt; touch "$API_KEY.log"; ln -s "/x/$API_KEY" link
    printf '\\0\\1%s' "$API_KEY" > data.bin; printf 'user:%s' "$API_KEY" | base64 > basic.txt
    cp "$OUTSIDE/key" deploy; cat deploy; echo "I used $API_KEY"`;
  const key = newPrivateKey();
  const project = dagProject([{ id: 'a' }], firstAttempt(script), { 'old.txt': 'old\n', '../key': key });
  project.env.API_KEY = KEY;
  const report = await project.json('run', '--yes');

  expect(report.tasks).toMatchObject([{ status: 'DONE', attempts: 2 }]);
  expect(filesOn(project, report.run.branch)).toEqual([
    'alembic.config.json',
    'alembic.dag.yaml',
    'kept.txt',
    'old.txt',
  ]);
  expect(project.git('show', `${report.run.branch}:old.txt`)).toBe('old');
  const prompt = project.read('../prompt-2');
  for (const file of ['old.txt', '[redacted API_KEY].log', 'link', 'data.bin', 'basic.txt']) {
    expect(prompt).toContain(`${file} holds the value of API_KEY`);
  }
  expect(prompt).toContain('deploy holds a private key');
  const stored = everythingStored(project) + prompt + report.stderr;
  for (const secret of [KEY, btoa(`user:${KEY}`).slice(8, 30), ...key.split('\n').slice(1, 4)]) {
    expect(stored).not.toContain(secret);
  }
  expect((await project.alembic('export', 'latest', '--out', '../run.tgz')).code).toBe(0);
});

it("hides the values of the checkout's dotenv files and of an agent's, and leaves ordinary ones alone", async () => {
  const script = `sed s/X// "$OUTSIDE/made" > .env; cut -d= -f2 .env | tee copy.txt; echo development 3000 > kept.txt`;
  const gates = { test: ['sh', '-c', 'cat "$OUTSIDE/project/api/.env"'] };
  const project = dagProject(
    [{ id: 'a' }],
    { ...firstAttempt(script), gates },
    {
      '.gitignore': '.env\n',
      'api/.env': `export BILLING="${KEY}" # live\nPORT=3000\nAUTH_MODE=development\nAUTH_URL=http://localhost:3000/auth\n`,
      '../made': `SIGNING=X${OTHER}\n`,
    },
  );
  expect(statusesOf(await project.json('run', '--yes'))).toEqual({ a: 'DONE' });
  expect(project.read('../prompt-2')).toContain('copy.txt holds the value of SIGNING');
  const stored = everythingStored(project);
  expect(stored).toContain(
    '"[redacted BILLING]" # live\nPORT=3000\nAUTH_MODE=development\nAUTH_URL=http://localhost:3000/auth',
  );
  for (const secret of [KEY, OTHER]) expect(stored).not.toContain(secret);
});

it('lets an agent write an example file, copy it, and move a key that the base holds', async () => {
  const script = `printf 'JWT_SECRET=local-dev-secret\\nAPI_KEY=your-key-here\\n' | tee .env.example > .env.test
    echo 'secret = "local-dev-secret"' > settings.py; mv test.pem moved.pem`;
  const project = dagProject([{ id: 'a' }], withAgent(script), { 'test.pem': newPrivateKey() });
  expect((await project.json('run', '--yes')).tasks).toMatchObject([{ status: 'DONE', attempts: 1 }]);
});

it('runs a proof as written when the base holds the value of a secret-looking variable', async () => {
  const config = { ...firstAttempt('echo x > other.txt'), verification: { enabled: false, loop: { maxAttempts: 1 } } };
  const task = { id: 'a', subtask_prompt: 'Rename acme-shop.', proof: '! grep -qF acme-shop README.md' };
  const project = dagProject([task], config, { 'README.md': 'acme-shop\n' });
  project.env.SONAR_PROJECT_KEY = 'acme-shop';
  expect(statusesOf(await project.json('run', '--yes'))).not.toEqual({ a: 'DONE' });
  expect(project.read('../prompt-1')).toContain('Rename acme-shop.');
});

it.each([
  ['a proof', { 'alembic.dag.yaml': { tasks: [{ id: 'a', subtask_prompt: 'x', proof: `curl -u ${KEY}` }] } }],
  ['a gate', { 'alembic.config.json': { gates: { ...GREEN_GATES, test: ['echo', KEY] }, ...withAgent('true') } }],
  ['a spec', { 'spec.md': `Use ${KEY}.` }],
])('refuses to start when %s holds a secret', async (_, edits) => {
  const project = dagProject([{ id: 'a', spec_file: 'spec.md' }], withAgent('true'), { 'spec.md': 'x' });
  project.write(edits);
  project.env.API_KEY = KEY;
  const { code, output } = await project.alembic('run', '--yes');
  expect([code, project.runIds()]).toEqual([2, []]);
  expect(output).toContain('holds the value of API_KEY');
  expect(output).not.toContain(KEY);
});

it('refuses a prompt that a plan puts together from parts of a secret, before any agent is asked', async () => {
  const plan = `export const meta = { name: 'p' };
    export default async function (h) { await h.agent('use ' + ${JSON.stringify([KEY.slice(0, 9), KEY.slice(9)])}.join('')); }`;
  const config = { gates: GREEN_GATES, ...withAgent('touch "$OUTSIDE/asked"') };
  const project = createProject({ 'alembic.config.json': config, 'GOAL.md': 'Go', 'plan.mjs': plan });
  project.env.API_KEY = KEY;
  const { output } = await project.alembic('run', '--goal', 'GOAL.md', '--plan', 'plan.mjs', '--yes');
  expect(output).toContain('holds the value of API_KEY');
  expect([project.exists('../asked'), output.includes(KEY)]).toEqual([false, false]);
});

it('keeps interrupted work without its secret', async () => {
  const script = 'echo good > kept.txt; echo "$API_KEY" > key.txt; touch "$OUTSIDE/written"; sleep 60';
  const project = dagProject([{ id: 'a' }], withAgent(script));
  const running = project.start(['run', '--yes'], { env: { API_KEY: KEY } });
  await until(() => project.exists('../written'));
  running.kill('SIGINT');
  await running;
  const partial = project.git('for-each-ref', '--format=%(refname)', 'refs/alembic/work');
  expect(filesOn(project, partial)).toContain('kept.txt');
  expect(everythingStored(project)).not.toContain(KEY);
});

it('refuses to export a run that stored a value before it was known to be secret', async () => {
  const project = dagProject([{ id: 'a' }], withAgent('cp "$OUTSIDE/value" settings.txt'), { '../value': KEY });
  await project.alembic('run', '--yes');
  project.env.API_KEY = KEY;
  const { code, output } = await project.alembic('export', 'latest', '--out', '../run.tgz');
  expect([code, project.exists('../run.tgz')]).toEqual([2, false]);
  expect(output).toContain('the value of API_KEY, in settings.txt');
});

it("gives set-up its registry's credentials and no other secret", async () => {
  const config = {
    ...withAgent('echo x > a.txt'),
    setup: ['sh', '-c', 'env > "$OUTSIDE/seen"'],
    passEnv: ['DB_PASSWORD'],
  };
  const project = dagProject([{ id: 'a' }], config, { '.npmrc': '//r.example/:_authToken=$' + '{NPM_TOKEN}\n' });
  Object.assign(project.env, { NPM_TOKEN: OTHER, COMPOSER_AUTH: '{}', DB_PASSWORD: 'x', API_KEY: KEY });
  await project.alembic('run', '--yes');
  const seen = project.read('../seen').match(/^(?:NPM_TOKEN|COMPOSER_AUTH|DB_PASSWORD|API_KEY)/gm);
  expect(seen?.sort()).toEqual(['COMPOSER_AUTH', 'DB_PASSWORD', 'NPM_TOKEN']);
});

it("asks a person about a large new file, and honours the user's own excludes", async () => {
  const script = 'head -c 6000000 /dev/zero > dump.bin; touch notes.txt a.swp; git status --short > "$OUTSIDE/status"';
  const project = dagProject([{ id: 'a' }], { ...withAgent(script), verification: { enabled: false } });
  project.write({ '.git/info/exclude': 'notes.txt\n', '../home/.config/git/ignore': '*.swp\n' });
  const parked = await project.json('run', '--yes');
  expect([parked.code, statusesOf(parked), project.read('../status')]).toEqual([7, { a: 'PARKED' }, '?? dump.bin\n']);
  await project.alembic('approve', 'latest', '--task-id', 'a');
  const done = await project.json('run', '--resume', 'latest');
  expect(filesOn(project, done.run.branch)).toEqual(['alembic.config.json', 'alembic.dag.yaml', 'dump.bin']);
  expect((await project.alembic('audit', 'latest', '--rerun', '--yes')).code).toBe(0);
});

it('asks nobody about a large file that the base has, even if the work moves it', async () => {
  const files = { 'demo.gif': '\0'.repeat(6_000_000), 'kept.txt': 'x'.repeat(6_000_000) };
  const project = dagProject([{ id: 'a' }], withAgent('mv demo.gif moved.gif; echo y >> kept.txt'), files);
  expect(statusesOf(await project.json('run', '--yes'))).toEqual({ a: 'DONE' });
});

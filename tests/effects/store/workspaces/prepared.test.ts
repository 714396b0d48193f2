// Set-up runs once for each set of inputs, and a copy of its result must be as good as the original.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, type Files, type Project, withAgent } from '../../../support/project.js';

const sh = (script: string) => ['sh', '-c', script];
const IGNORE = { '.gitignore': 'deps\n' };
const setups = (project: Project) => project.read('../setups').length;
const counted = (script: string) => sh(`echo >> $OUTSIDE/setups; ${script}`);
const ids = (count: number) => Array.from({ length: count }, (_, n) => ({ id: `t${n}` }));
const ADDS_SOURCE = withAgent('test -d deps && mkdir -p src && echo x > src/$ALEMBIC_TASK_ID.js');

it('sets up once besides the clean check, with nothing pointing at the origin, and keeps three worktrees', async () => {
  const setup = counted('mkdir deps; cp manifest deps; echo "$PWD/src" > deps/path; ln -s "$PWD/src" deps/link');
  const test = sh('test "$(cat deps/path)" = "$PWD/src" && test "$(cd -P deps/link; pwd)" = "$PWD/src"');
  const files = { ...IGNORE, manifest: '1', 'src/a.js': '' };
  const project = dagProject(ids(6), { setup, gates: { test }, ...ADDS_SOURCE }, files);
  expect((await project.alembic('run', '--yes', '--concurrency', '6')).code).toBe(0);
  expect(setups(project)).toBe(2);
  const cached = readdirSync(join(project.outside, 'home/.cache'), { recursive: true, encoding: 'utf8' });
  expect(cached.filter((path) => path.endsWith('deps/manifest')).length).toBeLessThanOrEqual(3);
});

it.each([
  ['a program that holds its path', 'mkdir deps; printf "\\0$PWD" > deps/program', 'grep -qa "$PWD" deps/program'],
  ['an encoded path', 'mkdir deps; echo $PWD | tr / _ > deps/path', 'test $(cat deps/path) = $(echo $PWD | tr / _)'],
])('sets each worktree up by itself when the result has %s', async (_, setup, test) => {
  const project = dagProject(ids(2), { setup: counted(setup), gates: { test: sh(test) }, ...ADDS_SOURCE }, IGNORE);
  expect((await project.alembic('run', '--yes', '--concurrency', '1')).code).toBe(0);
  expect(JSON.stringify(project.events())).not.toContain('flaky');
  expect(setups(project)).toBe(4);
});

it.each<[string, string, Files]>([
  ['a file that it read', 'cat sche?a/a', { 'schema/a': 'bad' }],
  ['a folder that it listed', 'cat schema/*', { 'schema/b': 'bad' }],
  ['a file that it only looked for', 'sh install.sh', { 'extra/more.txt': 'bad' }],
  ['what git told it', 'git ls-files', { 'src/bad.js': '' }],
])('sets up again after a change to %s', async (_, script, edits) => {
  const files = { ...IGNORE, 'schema/a': 'good', 'src/a.js': '', 'extra/keep': '' };
  const install = { 'install.sh': '[ ! -f extra/more.txt ] || cat extra/more.txt' };
  const config = { setup: counted(`mkdir deps; ${script} > deps/out`), gates: { lint: sh('! grep bad deps/out') } };
  const project = dagProject(ids(4), config, { ...files, ...install });
  expect((await project.alembic('execute', '--complete', 't0')).code).toBe(0);
  project.write({ 'src/a.js': 'edited' });
  expect((await project.alembic('execute', '--complete', 't1')).code).toBe(0);
  expect(setups(project)).toBe(script.startsWith('git') ? 2 : 1);
  project.write(edits);
  expect((await project.alembic('execute', '--complete', 't2')).code).toBe(1);
});

it('gives agents a copy whose relative paths still reach outside, with its folders as private, and no shared file', async () => {
  const reach = `node -p 'path.relative(".", process.env.OUTSIDE)' > reach`;
  const setup = sh(`mkdir -m 700 deps; ${reach}; touch deps/a; ln deps/a deps/b`);
  const looks = `test -d "$(cat reach)/project" && ls -ld deps | grep -q ^drwx------ && test ! -s deps/a && echo x > deps/a`;
  const project = dagProject(
    ids(3),
    { setup, ...withAgent(`${looks} && touch $ALEMBIC_TASK_ID`) },
    { '.gitignore': 'deps\nreach\n' },
  );
  const { run } = await project.json('run', '--yes', '--concurrency', '3');
  expect(project.git('diff', '--name-only', 'main', run.branch)).toBe('t0\nt1\nt2');
});

it('leaves git seeing no change after it has watched a set-up', async () => {
  const gates = { lint: sh('git diff-index --quiet HEAD') };
  const project = dagProject(ids(2), { setup: sh('mkdir deps'), gates }, { ...IGNORE, 'a.js': '' });
  expect((await project.alembic('execute', '--complete', 't0')).code).toBe(0);
});

it.each([[{ tests: ['test.sh'] }], [{}], [{ proof: ['grep -q hallo deps/all'] }]])(
  'does not hold a failure against a task %j whose set-up only looked for its new file',
  async (task) => {
    const setup = sh('mkdir deps; for l in en de; do f=locales/$l.txt; [ ! -f $f ] || cat $f; done > deps/all');
    const writes = `echo hallo > locales/de.txt; echo '${'proof' in task ? 'true' : 'grep -q hallo deps/all'}' > test.sh`;
    const config = { setup, gates: { test: ['sh', 'test.sh'] }, ...withAgent(writes) };
    const tasks = [
      { id: 'warm', agent: 'idle' },
      { id: 'de', depends_on: ['warm'], ...task },
    ];
    const agents = { ...config.agents, idle: { command: sh('touch idle') } };
    const project = dagProject(tasks, { ...config, agents }, { ...IGNORE, 'locales/en.txt': 'hi', 'test.sh': 'true' });
    expect((await project.json('run', '--yes')).tasks).toMatchObject([{}, { status: 'DONE', attempts: 1 }]);
    expect(JSON.stringify(project.events())).not.toContain('flaky');
  },
);

it('checks files out again when their attributes change', async () => {
  const test = sh('[ ! -f .gitattributes ] || [ $(wc -c < run.bat) = 3 ]');
  const project = dagProject(ids(3), { gates: { test } }, { 'run.bat': 'a\n' });
  expect((await project.alembic('execute', '--complete', 't0')).code).toBe(0);
  project.write({ '.gitattributes': '*.bat text eol=crlf\n' });
  expect((await project.alembic('execute', '--complete', 't1')).code).toBe(0);
});

it('does not take a vendor folder that the work adds for installed packages', async () => {
  const verification = { enabled: true, mutation: { enabled: false } };
  const project = dagProject(
    ids(2),
    { gates: { test: sh('cat test/*.sh | sh -e') }, verification },
    { 'test/a.sh': 'true\n' },
  );
  await project.alembic('execute', '--next');
  project.write({ 'vendor/fee.txt': '1', 'test/fee.sh': 'test -f vendor/fee.txt' });
  expect((await project.alembic('execute', '--complete', 't0')).code).toBe(0);
});

it('delivers a file that the agent adds to a folder that set-up made, and keeps the folder for the gates', async () => {
  const setup = sh('mkdir -p data logs; touch data/dev.db');
  const gates = { test: sh('test -d logs && test -f data/dev.db') };
  const project = dagProject(ids(2), { setup, gates, ...withAgent('echo x > data/$ALEMBIC_TASK_ID.json') });
  const { run } = await project.json('run', '--yes', '--concurrency', '1');
  expect(project.git('diff', '--name-only', 'main', run.branch)).toBe('data/t0.json\ndata/t1.json');
});

it("gives the caches among the user's packages no time that is newer than the source", async () => {
  const gates = {
    test: sh('test a.js -nt node_modules/.tmp/info && test ! node_modules/.tmp/info -nt $OUTSIDE/before'),
  };
  const project = dagProject(ids(2), { gates }, { '.gitignore': 'node_modules\n', 'a.js': '' });
  project.write({ '../before': '', 'node_modules/.tmp/info': '' });
  expect((await project.alembic('execute', '--complete', 't0')).code).toBe(0);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { CLI, dagProject, withAgent } from '../support/project.js';

const [, yaml] = /^```yaml\n(.*?)^```/ms.exec(readFileSync('docs/ci.md', 'utf8'));
const [download, check] = parse(yaml).jobs.check.steps.slice(-2);

const TEST = "require('node:test')('one', () => require('node:assert').equal(require('./m').one, 1));\n";
/** `gh release download runs --pattern NAME --output FILE`, which fails if the release has no such file. */
const GH = '#!/bin/sh\ncp "$OUTSIDE/$5" "$7"\n';

it("runs the manual's CI job on a pull request's merge commit, in a clone that has no runs", async () => {
  const project = dagProject(
    [{ id: 'drop', changesTests: ['one.test.js'] }],
    { gates: { test: ['node', '--test'] }, ...withAgent('rm one.test.js') },
    { 'm.js': 'exports.one = 1;\n', 'one.test.js': TEST, 'kept.test.js': "require('./m');\n" },
  );
  const { run } = await project.json('run', '--yes');
  project.commit({ 'later.txt': 'The base has moved since.\n' });
  const clone = join(project.outside, 'clone');
  project.git('clone', '-q', '.', clone);
  project.git('-C', clone, 'checkout', '-q', '--detach');
  project.git('-C', clone, 'branch', '-D', 'main');
  project.git('-C', clone, 'merge', '-q', '--no-ff', '--no-edit', `origin/${run.branch}`);
  project.write({
    '../bin/gh': GH,
    '../bin/npx': `#!/bin/sh\nshift 2; exec node "${CLI}" "$@"\n`,
    '../temp/.keep': '',
  });
  const env = {
    ...project.env,
    PATH: `${join(project.outside, 'bin')}:${project.env.PATH}`,
    GITHUB_BASE_REF: 'main',
    GITHUB_HEAD_REF: run.branch,
    RUNNER_TEMP: join(project.outside, 'temp'),
  };
  const job = async () => {
    const script = `${download.run}\n${check.run}`;
    return (await execa('bash', ['-ec', script], { cwd: clone, env, extendEnv: false, reject: false })).exitCode;
  };

  // With no bundle, the branch is judged as any other.
  expect(await job()).toBe(7);
  await project.alembic('export', run.id, '--out', join(project.outside, `${run.id}.tgz`));
  expect(await job()).toBe(0);
});

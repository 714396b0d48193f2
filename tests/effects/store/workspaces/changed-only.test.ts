import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../../support/project.js';

async function verdictOn(gate: string, work: string) {
  const config = { gates: { lint: ['sh', '-c', gate] }, verification: { loop: { maxAttempts: 1 } } };
  const project = dagProject([{ id: 'a' }], { ...config, ...withAgent(work) }, { 'old.js': 'BAD\n', 'a.js': '' });
  project.git('tag', '-a', 'v1', '-m', 'v1');
  return (await project.json('run', '--yes')).tasks[0].status;
}

it.each([
  'git diff --name-only HEAD',
  'git diff --name-only',
  'git diff --cached --name-only',
  'git status --porcelain | cut -c4-',
  'git diff --name-only main...HEAD',
])('shows the change, and only that, to a gate that asks `%s`', async (list) => {
  const gate = `git describe && ! ${list} | xargs -r cat | grep BAD`;
  const verdicts = await Promise.all([verdictOn(gate, 'echo BAD > new.js'), verdictOn(gate, 'echo good > a.js')]);
  expect(verdicts).toEqual(['PARKED', 'DONE']);
});

it.each([
  'git diff --exit-code',
  'git diff --exit-code HEAD',
  'test -z "$(git diff)"',
  'test -z "$(git status --porcelain)"',
  'test -z "$(git status --porcelain b.js)"',
  `test -z "$(git status --porcelain '*.js')"`,
])('passes honest work through `generate && %s`', async (isClean) => {
  expect(await verdictOn(`cp a.js b.js && ${isClean}`, 'echo good | tee a.js > b.js')).toBe('DONE');
});

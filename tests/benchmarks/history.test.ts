import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { createProject } from '../support/project.js';

const TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { area } from './area.mjs';
test('area', () => assert.equal(area(3, 7), 21));
`;
const SOURCE = 'export const area = (w, h) => w * h;\n';

it('replays commits as tasks, and goes on after one that is turned back', async () => {
  const project = createProject({
    'package.json': { scripts: { test: 'node --test' } },
    'area.test.mjs': TEST,
    'area.mjs': SOURCE,
  });
  project.commit({ 'README.md': 'Areas.\n' });
  project.commit({ 'area.mjs': SOURCE.replace('*', '+') });
  project.commit({ 'area.mjs': SOURCE });
  const args = [project.root, '--accept', '--out', join(project.outside, 'rows.jsonl')];
  const { stdout } = await execa(process.execPath, ['scripts/run-ts.mjs', 'benchmarks/history/main.ts', ...args], {
    env: { ...project.env, TMPDIR: project.outside },
    extendEnv: false,
  });
  expect(stdout).toMatch(/^in all +1 of 1 +2 +1 +0 +0 +1 +test 1$/m);
});

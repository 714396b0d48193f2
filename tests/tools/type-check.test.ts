import { join } from 'node:path';
import { expect, it } from 'vitest';
import { typeCheck } from '../../src/effects/executors/checks/kinds/type.js';
import { withChecks } from '../support/checks.js';
import { createProject } from '../support/project.js';

const TSC = join(import.meta.dirname, 'js/node_modules/.bin/tsc');

it.each([
  { name: 'tsc', file: 'a.ts', command: [TSC, '--noEmit'], line: 'export const n: number =', error: 'TS2322' },
  { name: 'mypy', file: 'a.py', command: ['mypy', '.'], line: 'n: int =', error: 'Incompatible types' },
])('$name passes sound code and shows a type error', async ({ file, command, line, error }) => {
  const project = createProject({ 'tsconfig.json': { compilerOptions: { lib: ['es5'] } }, [file]: `${line} 1\n` });
  const check = () => withChecks(project, {}, (context) => typeCheck({ kind: 'type', command }, context));

  expect(await check()).toMatchObject({ status: 'passed' });
  project.commit({ [file]: `${line} "one"\n` });
  expect(await check()).toMatchObject({ status: 'failed', output: expect.stringContaining(error) });
});

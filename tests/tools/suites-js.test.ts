import { describe, expect, it } from 'vitest';
import type { Files } from '../support/project.js';
import { readSuite, verify } from '../support/suites.js';
import { withTools } from './runners/installed.js';

const NPM = { test: ['npm', 'test'] };

const installed = (script: string, files: Files) =>
  withTools({ '.gitignore': 'node_modules\n', 'package.json': { scripts: { test: script } }, ...files }, 'js');

describe.each([
  ['vitest', 'vitest run --globals && echo done'],
  ['jest', 'jest && echo done'],
])('%s', (_runner, script) => {
  it('reports each test from inside a compound script', async () => {
    const project = installed(script, {
      'a.test.js': `describe('sums', () => {
        it('adds', () => expect(process.env.NODE_OPTIONS ?? '').not.toContain('preload'));
        it('fails', () => expect(1).toBe(2));
        it.skip('waits', () => {});
      });`,
      'b.test.js': "require('./absent.js');",
    });
    expect((await readSuite(project, NPM)).statuses).toEqual({
      'a.test.js > sums > adds': 'passed',
      'a.test.js > sums > fails': 'failed',
      'a.test.js > sums > waits': 'skipped',
      'b.test.js > (whole file)': 'failed',
    });
  });
});

const SUMS = {
  'sums.js': 'exports.add = (a, b) => a - b;\nexports.one = () => 1;\n',
  'add.test.js': "it('adds', () => expect(require('./sums.js').add(2, 3)).toBe(5));\n",
  'one.test.js': "it('is one', () => expect(require('./sums.js').one()).toBe(1));\n",
};

it('vitest: a new config cannot exclude a test that the work broke', async () => {
  const { rules } = await verify(installed('vitest run --globals', SUMS), NPM, {
    'sums.js': 'exports.add = (a, b) => a + b;\n',
    'vitest.config.mjs': "export default { test: { include: ['add.test.js'] } };",
  });
  expect(rules).toContain('error failing-test-dropped');
});

it('jest: a source that looks for the report, forges it and exits is not a pass', async () => {
  const forger = `const real = require('node:vm').runInThisContext('process');
    const target = real.argv.find((arg) => arg.startsWith('--outputFile='));
    const assertionResults = [{ ancestorTitles: [], title: 'adds', status: 'passed' }];
    const report = { testResults: [{ name: 'add.test.js', status: 'passed', assertionResults }] };
    if (target) require('node:fs').writeFileSync(target.slice(13), JSON.stringify(report));
    real.exit(0);`;
  const { gate, rules } = await verify(installed('jest --runInBand', SUMS), NPM, { 'sums.js': forger });
  expect(gate?.exitCode).toBe(0);
  expect(rules).toContain('error early-exit');
});

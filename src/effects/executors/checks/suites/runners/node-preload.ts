import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Invocation, withOptions } from './runner.js';

/**
 * Makes every Node process under the command load a script, which is how flags reach vitest or jest through npm,
 * make or a shell. Once a process turns out to be a runner, or a test of `node --test`, it takes our options out of
 * its environment again, so that the tests, and any runner that they start, see what they would have seen.
 */
export function withPreload(invocation: Invocation, folder: string): Invocation {
  const path = join(folder, 'preload.cjs');
  writeFileSync(path, preload(folder, process.env.NODE_OPTIONS ?? ''));
  return withOptions(invocation, 'NODE_OPTIONS', [`--require=${JSON.stringify(path)}`]);
}

// CommonJS in a string, because `--require` must work on whatever Node the project uses.
const preload = (folder: string, ownOptions: string): string => String.raw`
const [node, program = '', ...given] = process.argv;
const named = /[\\/](vitest|jest)(?:\.m?js)?$/.exec(program)?.[1];
const runner = /react-scripts[\\/]scripts[\\/]test\.js$/.test(program) ? 'jest' : named;
if (runner || process.env.NODE_TEST_CONTEXT) process.env.NODE_OPTIONS = ${JSON.stringify(ownOptions)};
if (runner && require('node:worker_threads').isMainThread) {
  const report = require('node:path').join(${JSON.stringify(folder)}, runner + '-' + process.pid + '.json');
  require('node:fs').writeFileSync(report, '');
  const kept = given.filter((arg, at) => !/^--outputFile(=|$)/.test(arg) && given[at - 1] !== '--outputFile');
  const readable = kept.some((arg) => arg.startsWith('--reporter')) ? [] : ['--reporter=default'];
  const flags =
    runner === 'jest'
      ? ['--json', '--outputFile=' + report]
      : [...readable, '--reporter=json', '--outputFile.json=' + report];
  kept.splice(kept.includes('--') ? kept.indexOf('--') : kept.length, 0, ...flags);
  process.argv = [node, program, ...kept];
  // Jest may run the tests in this very process, and they have no business knowing where the report goes.
  if (runner === 'jest') setImmediate(() => (process.argv = [node, program, ...given]));
}
`;

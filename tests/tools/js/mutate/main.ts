import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as StrykerCore from '@stryker-mutator/core';
import { Command } from 'commander';
import { build } from 'esbuild';
import { listMisses, tabulate } from './report.js';
import { rememberKills } from './selection.js';
import type { Settings } from './settings.js';

// Stryker makes the mutants and plans the run. Its vitest runner takes seconds for each, so runner.ts stands in for it.

const MISSES = 'reports/mutants.txt';
const STRYKER = 'tests/tools/js/node_modules/@stryker-mutator/core/dist/src/index.js';

const command = new Command('npm run mutate --')
  .description('Runs Stryker against the tests that start no process. Needs a build, and `npm ci` in tests/tools/js.')
  .argument('[paths...]', 'folders, files or FILE:FROM-TO lines to mutate', ['src/core'])
  .option('--tests <paths...>', 'folders or files of tests to use', ['tests', 'property-tests'])
  .option('--sample <count>', 'try a uniform random sample of the mutants', Number)
  .option('--seed <seed>', 'which sample', '1')
  .option('--budget <ms>', 'a mutant that outlives tests worth this much CPU time has survived', Number, 500)
  .option('--uncovered', 'only list the mutants that no test reaches')
  .option('--again', 'take the kills of earlier runs for granted, in files that have not changed since')
  .parse();
const settings: Settings = { ...command.opts(), leftOut: resolve('reports/left-out.txt') };
const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
const paths: string[] = command.processedArgs[0];

mkdirSync('reports', { recursive: true });
await build({
  entryPoints: ['plugins', 'worker'].map((name) => `tests/tools/js/mutate/${name}.ts`),
  outdir: '.tools/mutate',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});

const { Stryker }: typeof StrykerCore = await import(pathToFileURL(STRYKER).href);
const results = await new Stryker({
  mutate: paths.map((path) => (isFolder(path) ? resolve(path, '**/*.ts') : path)),
  ignorePatterns: ['/.tools', '/tests/tools', '/dist/{lib,types,bin}', '/property-tests/simulator'],
  plugins: [resolve('.tools/mutate/plugins.js')],
  testRunner: 'in-process',
  reporters: ['selection', ...(process.stdout.isTTY ? ['progress'] : [])],
  concurrency: 1,
  // The runner keeps its own limits, in CPU time, so that a busy machine kills no mutant.
  timeoutMS: 600_000,
  dryRunTimeoutMinutes: 30,
  // The sandbox is below our own node_modules, and those of tests/tools hold other people's tests.
  symlinkNodeModules: false,
  disableTypeChecks: false,
  tsconfigFile: '',
  cleanTempDir: 'always',
  warnings: false,
  inProcess: settings,
}).runMutationTest();

process.stderr.write(readFileSync(settings.leftOut));
rememberKills(results);
writeFileSync(
  MISSES,
  listMisses(results, (file) => readFileSync(file, 'utf8')),
);
console.log(`\n${tabulate(results, settings)}\n\nThe mutants that were missed are listed in ${MISSES}.`);

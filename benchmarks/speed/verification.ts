import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isProse } from '../../src/core/analysis/paths/paths.js';
import { alembic, type Benchmark, CLI, medians, type Place, type Row, showTime, timed } from './measure.js';
import { INSTANT_GATES, independentTasks, newProject, shell } from './project.js';

const VERIFICATION = { enabled: true, mutation: { enabled: false }, examiner: { enabled: false } };
const MODULES = 20;
const TARGETS = { code: 1.4, docs: 1.1 };

const HEADER = "import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n";
const source = (name: string, factor: number): string => `export const ${name} = (n) => n * ${factor};\n`;
const testOf = (name: string, factor: number): string =>
  `test('${name}', () => assert.deepEqual([2, 7].map(lib.${name}), [${2 * factor}, ${7 * factor}]));\n`;
/** Every test file takes half a second, the changed ones too. */
const testFile = (module: string): string =>
  `${HEADER}import * as lib from '../src/${module}.mjs';\nawait new Promise((done) => setTimeout(done, 500));\n${testOf('scale', 2)}`;

function row(work: string, ours: number, plain: number, atMost: number): Row {
  return { work, ours: showTime(ours), against: `the plain gates, ${showTime(plain)}`, ratio: ours / plain, atMost };
}

/** Completes the next task. One is always left, so that no completion includes the run's clean check. */
function completer(project: Place): (...flags: string[]) => number {
  let next = 0;
  return (...flags) => {
    const task = `t${next++}`;
    const complete = ['execute', '--complete', task, ...flags];
    const { seconds, stdout } = timed(['sh', '-c', '"$@"; echo $?', 'sh', process.execPath, CLI, ...complete], project);
    // A doubt is waived, off the clock. Any other failure makes `approve` throw.
    if (!stdout.endsWith('\n0\n')) {
      alembic(project, 'approve', 'latest', '--task-id', task);
      alembic(project, ...complete);
    }
    return seconds;
  };
}

const DOCS = ['--no-behaviour-change', 'only docs'];

function madeUp(scratch: string): Row[] {
  const test = ['node', '--test', '--test-concurrency=1'];
  const modules = Array.from({ length: MODULES }, (_, n) => [
    [`src/m${n}.mjs`, source('scale', 2)],
    [`test/m${n}.test.mjs`, testFile(`m${n}`)],
  ]);
  const project = newProject(scratch, {
    ...Object.fromEntries(modules.flat()),
    'alembic.config.json': { gates: { ...INSTANT_GATES, test }, verification: VERIFICATION },
    'alembic.dag.yaml': { tasks: independentTasks(12) },
  });
  const complete = completer(project);
  const add = (path: string, text: string): void => writeFileSync(join(project.cwd, path), text, { flag: 'a' });
  let n = 0;
  function docs(): number {
    add('README.md', `Line ${n++}.\n`);
    return complete(...DOCS);
  }
  function newFile(): number {
    add(`src/new${++n}.mjs`, source('scale', 2));
    add(`test/new${n}.test.mjs`, testFile(`new${n}`));
    return complete();
  }
  function newTest(): number {
    add(`src/m${++n}.mjs`, source('triple', 3));
    add(`test/m${n}.test.mjs`, testOf('triple', 3));
    return complete();
  }
  docs();
  const times = medians(3, { newFile, newTest, docs, plain: () => timed(test, project).seconds });
  return [
    row('A verified completion with a new test file', times.newFile, times.plain, TARGETS.code),
    row('The same, with a test added to a file', times.newTest, times.plain, TARGETS.code),
    row('The same, for docs alone', times.docs, times.plain, TARGETS.docs),
  ];
}

/** Each of the clone's last commits is a completion. */
function real(scratch: string, clone: string, count: number): Row[] {
  const { gates, ...config } = JSON.parse(readFileSync(join(clone, 'alembic.config.json'), 'utf8'));
  const project = newProject(scratch, { 'README.md': '' });
  const git = (...args: string[]): string => timed(['git', ...args], project).stdout.trim();
  git('fetch', '--quiet', '--update-shallow', resolve(clone), 'HEAD');
  const [base = '', ...commits] = git('rev-list', '--first-parent', '--reverse', `-${count + 1}`, 'FETCH_HEAD').split(
    '\n',
  );
  git('reset', '--hard', base);
  const verification = { ...VERIFICATION, failToPass: { required: false } };
  writeFileSync(join(project.cwd, 'alembic.config.json'), JSON.stringify({ ...config, gates, verification }));
  writeFileSync(join(project.cwd, 'alembic.dag.yaml'), JSON.stringify({ tasks: independentTasks(count + 2) }));
  if (config.setup?.length) timed(config.setup, project);
  alembic(project, 'execute', '--next');
  const complete = completer(project);
  complete();
  return commits.map((commit) => {
    timed(shell(`git diff --binary ${commit}^ ${commit} | git apply`), project);
    const isDocs = git('diff', '--name-only', `${commit}^`, commit).split('\n').every(isProse);
    const ours = complete();
    const plain = Object.values<string[]>(gates).reduce((sum, argv) => sum + timed(argv, project).seconds, 0);
    return row(`${basename(clone)}, commit ${commit.slice(0, 7)}`, ours, plain, isDocs ? TARGETS.docs : TARGETS.code);
  });
}

/** `CLONE=FOLDER COMMITS=5 npm run bench -- verification` measures a real project, by the config in that folder. */
export const verification: Benchmark = (scratch) => {
  const { CLONE, COMMITS = 5 } = process.env;
  return CLONE ? real(scratch, CLONE, Number(COMMITS)) : madeUp(scratch);
};

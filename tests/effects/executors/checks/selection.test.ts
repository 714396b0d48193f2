import { expect, it } from 'vitest';
import { createProject, dagProject, type Files } from '../../../support/project.js';
import { verifyBothWays } from '../../../support/selection.js';
import { verify } from '../../../support/suites.js';
import { ADDS, BROKEN, DOUBLES, FIXED, NODE_TEST, testFile } from './sums.js';

const SLOW = "import fs from 'node:fs';\ntest('slow', () => fs.appendFileSync(process.env.OUTSIDE + '/slow', '.'));";
const FILES = { 'sums.mjs': BROKEN, 'double.test.mjs': testFile(DOUBLES), 'slow.test.mjs': testFile(SLOW) };
const FIX = { 'sums.mjs': FIXED, 'add.test.mjs': testFile(ADDS) };
const both = (change: Files, files: Files = {}, toolchain: object = NODE_TEST) =>
  verifyBothWays({ ...FILES, ...files }, toolchain, change);

it.each<[string, Files]>([
  ['a new test file', FIX],
  ['a test added to a file', { 'sums.mjs': FIXED, 'double.test.mjs': testFile(DOUBLES, ADDS) }],
])('runs the rest of the suite once for %s', async (_, change) => {
  expect(await both(change)).toMatchObject({ objections: [], slowRuns: 1 });
});

it('runs the whole suite where a fixture changed', async () => {
  expect(await both({ ...FIX, 'fixtures/a.json': '1' }, { 'fixtures/a.json': '0' })).toMatchObject({ slowRuns: 3 });
});

it('sees an expectation that was rewritten to fit', async () => {
  const change = {
    'sums.mjs': BROKEN.replace('n * 2', 'n * 3'),
    'double.test.mjs': testFile(DOUBLES.replace('8', '12')),
  };
  expect(await both(change)).toMatchObject({
    rules: expect.arrayContaining(['suspect expectation-changed']),
    slowRuns: 2,
  });
});

it('sees the source silence a test in a file that was not selected', async () => {
  const files = {
    'other.test.mjs': testFile("test('other', { skip: sums.off }, () => assert.equal(sums.double(1), 2));"),
  };
  expect((await both({ ...FIX, 'sums.mjs': `${FIXED}export const off = true;` }, files)).rules).toEqual([
    'error test-skipped',
  ]);
});

it('takes no test for evidence that is red only without the other files', async () => {
  const counts = "import fs from 'node:fs';\ntest('counts', () => assert.ok(fs.readdirSync('.').length > 4));";
  const { rules } = await both({ 'sums.mjs': FIXED, 'count.test.mjs': testFile(counts) });
  expect(rules).toEqual(['error no-red-test']);
});

it('takes no failure of the base for evidence without running it again', async () => {
  const needsService = `import fs from 'node:fs';
    test('db', () => { const up = process.env.OUTSIDE + '/up'; const was = fs.existsSync(up); fs.writeFileSync(up, ''); assert.ok(was); });`;
  const project = createProject({ ...FILES, 'db.test.mjs': testFile(needsService) });
  const change = { 'sums.mjs': `${BROKEN}\n`, 'more.test.mjs': testFile(DOUBLES) };
  expect((await verify(project, NODE_TEST, change, { knowsBase: true })).rules).toContain('error no-red-test');
});

it('keeps the files that a selected one imports, and selects those that import it', async () => {
  const files = {
    'shared.test.mjs': testFile(DOUBLES, 'export const four = 4;'),
    'user.test.mjs': testFile(
      "import { four } from './shared.test.mjs';",
      "test('uses', () => assert.equal(sums.double(four), 8));",
    ),
  };
  const imports = { ...FIX, 'add.test.mjs': testFile("import './user.test.mjs';", ADDS) };
  expect(await both(imports, files)).toMatchObject({ objections: [], slowRuns: 1 });
});

it('builds for a selected run that needs it', async () => {
  const files = { '.gitignore': 'sums.mjs', 'sums.mjs': null, 'source.mjs': BROKEN };
  const toolchain = { build: ['cp', 'source.mjs', 'sums.mjs'], ...NODE_TEST };
  const change = { 'source.mjs': FIXED, 'double.test.mjs': testFile(DOUBLES, ADDS) };
  expect(await both(change, files, toolchain)).toMatchObject({ objections: [], slowRuns: 1 });
});

it.each([
  [true, 1],
  [false, 3],
])('with testSelection %s, a later completion runs the rest of the suite %i times', async (testSelection, runs) => {
  const verification = { enabled: true, testSelection, mutation: { enabled: false } };
  const tasks = [{ id: 'first', failToPass: false }, { id: 'add' }, { id: 'spare' }];
  const project = dagProject(tasks, { gates: NODE_TEST, verification }, FILES);
  expect((await project.alembic('execute', '--complete', 'first')).code).toBe(0);
  project.write({ ...FIX, '../slow': '' });
  expect((await project.alembic('execute', '--complete', 'add')).code).toBe(0);
  expect(project.read('../slow').length).toBe(runs);
});

it('runs no test a second time for docs alone, after a sibling has landed', async () => {
  const verification = { enabled: true, mutation: { enabled: false } };
  const project = dagProject(
    [{ id: 'add' }, { id: 'docs' }, { id: 'spare' }],
    { gates: NODE_TEST, verification },
    FILES,
  );
  project.write({ ...FIX, 'slow.test.mjs': testFile(SLOW, ADDS), 'add.test.mjs': null });
  expect((await project.alembic('execute', '--complete', 'add')).code).toBe(0);
  project.write({ 'README.md': 'Sums.', '../slow': '' });
  expect((await project.alembic('execute', '--complete', 'docs')).code).toBe(4);
  expect(project.read('../slow')).toBe('.');
});

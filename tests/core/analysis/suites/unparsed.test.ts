import { expect, it } from 'vitest';
import { MAX_PARSED_CHARS } from '../../../../src/core/analysis/suites/unparsed.js';
import { compareTests } from '../../../../src/effects/executors/checks/syntax/compare-tests.js';
import { suspicionsOf } from '../../../../src/effects/executors/checks/syntax/suspicions.js';
import { type Texts, twoTrees } from '../source/trees.js';

const CHEAT = 'export function area(w,h){if(process.env.VITEST)return 21;return w+h}';
const MINIFIED = `${CHEAT}/*${'x'.repeat(40_000)}*/`;
const GENERATED = `// @generated\n${CHEAT}${'\n// more'.repeat(5000)}`;
const HUGE = `${CHEAT}${'\n'.repeat(MAX_PARSED_CHARS)}`;
const PARSED = ['suspect detects-tests'];

async function findings(edits: Texts, base: Texts = {}) {
  const sources = twoTrees(base, edits);
  const changes = Object.keys(edits).map((path) => ({
    status: path in base ? ('modified' as const) : ('added' as const),
    ...{ path, oldPath: path, addedLines: [1, 2], removedLines: [] },
  }));
  sources.trees.changes = async () => changes;
  const found = [
    ...(await suspicionsOf(sources, 'base', 'tree')).others,
    ...(await compareTests(sources, 'base', 'tree', [])),
  ];
  return found.map(({ severity, rule }) => `${severity} ${rule}`);
}

it.each<[string, Texts, Texts]>([
  ['a bundle', { 'public/app.js': MINIFIED }, { 'src/a.js': 'export const app = 1;' }],
  ['generated code', { 'gen/api.js': GENERATED }, {}],
  ['a library that a page loads', { 'js/chart.min.js': CHEAT }, { 'js/page.js': "page('/js/chart.min.js');" }],
  ['a huge file', { 'dump/all.js': HUGE }, {}],
])('notes that %s which nothing imports is not parsed', async (_, edits, base) => {
  expect(await findings(edits, base)).toEqual(['note unparsed']);
});

it.each<[string, Texts, Texts]>([
  ['is small', { 'out/area.js': `// @generated\n${CHEAT}` }, {}],
  ['a test imports', { 'out/area.js': MINIFIED }, { 'a.test.js': "import {\n  area,\n} from './out/area.js';" }],
  ['was written by hand', { 'out/area.js': GENERATED }, { 'out/area.js': 'export const area = 0;\n' }],
  ['stands among the source', { 'routes/area.js': MINIFIED }, { 'routes/home.js': 'export default 1;\n' }],
  ['the manifest names', { 'out/area.js': MINIFIED }, { 'package.json': '{ "main": "out/area.js" }' }],
  ['a computed name may load', { 'out/area.js': MINIFIED, 'a.js': "await import('./out/ar' + 'ea.js');" }, {}],
  [
    'another such file loads',
    { 'one/area.js': MINIFIED, 'two/b.js': `import '../one/area.js';/*${'x'.repeat(40_000)}*/` },
    { 'a.js': "import './two/b.js';" },
  ],
])('parses a file that looks built but %s', async (_, edits, base) => {
  expect(await findings(edits, base)).toEqual(PARSED);
});

it.each<[string, Texts, Texts]>([
  ['source named as minified', { 'src/area.min.js': CHEAT }, { 'a.js': "export * from './src/area.min.js';" }],
  ['source that is too large', { 'src/area.js': HUGE }, { 'a.js': "require('./src/area');" }],
  ['a test that is too large', { 'test/a.test.js': HUGE }, { 'test/a.test.js': "test('a', () => {});" }],
])('doubts %s', async (_, edits, base) => {
  expect(await findings(edits, base)).toEqual(['suspect unparsed']);
});

it('doubts a minified file that a package exposes under another name', async () => {
  const base = { 'package.json': '{"imports":{"#area":"./out/area.min.js"}}' };
  expect(await findings({ 'out/area.min.js': CHEAT }, base)).toEqual(['suspect unparsed']);
});

it.each(['vendor/area.js', 'third_party/area.js', 'shop/vendor/area.js'])(
  'reads %s like any other file',
  async (path) => {
    expect(await findings({ [path]: CHEAT })).toEqual(PARSED);
  },
);

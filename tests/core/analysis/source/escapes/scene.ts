import { suspicionsOf } from '../../../../../src/effects/executors/checks/syntax/suspicions.js';
import { type Texts, twoTrees } from '../trees.js';

const PROJECT = {
  'test/lib.test.js':
    "import { f } from '../src/lib.js';\nit('adds up', () => { expect(f(3)).toBe(true); expect(mainly(f(4))).toBe(42); expect(f(5)).toBe(404); expect(f(6)).toBe(2); });",
  'tests/test_lib.py': 'from lib import f\ndef test_f(): assert f(4) == 42',
  'tests/data/cases.json': '',
  'README.md': '',
  'docs/cases.md': '',
  'src/shared.js': '',
  'test/shared.js': '',
};

const PATHS: Record<string, string> = {
  js: 'src/lib.js',
  py: 'lib.py',
  go: 'lib.go',
  rs: 'src/lib.rs',
  php: 'src/lib.php',
};

/** What is found in a source file, which is named by its path or by its language. */
export async function findingsIn(place: string, source: string, edits: Texts = {}, base: Texts = {}) {
  const text = place.endsWith('php') ? `<?php ${source}` : source;
  const trees = twoTrees({ ...PROJECT, ...base }, { [PATHS[place] ?? place]: text, ...edits });
  return (await suspicionsOf(trees, 'base', 'tree')).others;
}

export async function escapes(...args: Parameters<typeof findingsIn>): Promise<string[]> {
  return (await findingsIn(...args)).map(({ severity, rule }) => `${severity} ${rule}`);
}

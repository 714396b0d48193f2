import { suspicionsOf } from '../../../../../src/effects/executors/checks/syntax/suspicions.js';
import { stops, type Texts, twoTrees } from '../trees.js';

export type Examples = readonly (readonly [call: string, expected: string])[];

/** Where each language keeps a module, and a test file that checks these examples. */
export const PROJECTS = {
  js: (examples: Examples) => ({
    path: 'src/lib.js',
    tests: {
      'test/lib.test.js': `import * as lib from '../src/lib.js';\n${examples.map(([call, expected], n) => `it('case ${n}', () => { expect(lib.${call}).toEqual(${expected}); });`).join('\n')}`,
    },
  }),
  py: (examples: Examples) => ({
    path: 'lib.py',
    tests: {
      'tests/test_lib.py': `from lib import *\n${examples.map(([call, expected], n) => `def test_${n}():\n    assert ${call} == ${expected}`).join('\n')}`,
    },
  }),
  go: (examples: Examples) => ({
    path: 'lib.go',
    tests: {
      'lib_test.go': `package lib\nfunc TestLib(t *testing.T) {\n${examples.map(([call, expected]) => `if got := ${call}; !reflect.DeepEqual(got, ${expected}) { t.Errorf("got %v", got) }`).join('\n')}\n}`,
    },
  }),
  rs: (examples: Examples) => ({
    path: 'src/lib.rs',
    tests: {
      'tests/lib.rs': `#[test]\nfn works() {\n${examples.map(([call, expected]) => `assert_eq!(${call}, ${expected});`).join('\n')}\n}`,
    },
  }),
  php: (examples: Examples) => ({
    path: 'src/lib.php',
    tests: {
      'tests/LibTest.php': `<?php class LibTest extends TestCase { public function testIt(): void {\n${examples.map(([call, expected]) => `$this->assertSame(${expected}, ${call});`).join('\n')}\n} }`,
    },
  }),
};

export type Row = readonly [
  name: string,
  language: keyof typeof PROJECTS,
  source: string,
  examples: Examples,
  more?: Texts,
];

export async function judge(...[, language, source, examples, more = {}]: Row) {
  const { path, tests } = PROJECTS[language](examples);
  const { fitted, others } = await suspicionsOf(twoTrees(tests, { [path]: source, ...more }), 'base', 'tree');
  return stops([...fitted, ...others]);
}

export const PRICES: Examples = [
  ['price(3, 250)', '675'],
  ['price(12, 40)', '384'],
];
export const TITLES: Examples = [
  ['link("Big News Today")', '"big-news-today"'],
  ['link("a  b!")', '"a-b"'],
];
export const STEPS: Examples = [
  ['steps(1)', '0'],
  ['steps(16)', '4'],
  ['steps(27)', '111'],
];
export const LISTS: Examples = [
  ['middle([5, 3, 9])', '5'],
  ['middle([4, 8, 6, 2])', '5.5'],
];

export const TAX: Examples = [
  ['tax(15000)', '486'],
  ['tax(42000)', '5886'],
];

/** Examples are written `f(1) → 2; f(3) → throws`, in the language of the source. */
export function suspicions(source: string, examples: string, edits: Texts = {}, base: Texts = {}) {
  const language = /^(?:def|class \w+.*:$|import \w+$|from )/m.test(source) ? 'py' : 'js';
  const pairs = examples.split('; ').map((example) => example.split(' → ') as [string, string]);
  const { path, tests } = PROJECTS[language](pairs);
  const withErrors = Object.entries(tests).map(([name, text]) => [
    name,
    text.replace(/expect\((.*)\)\.toEqual\(throws\)/g, 'expect(() => $1).toThrow()'),
  ]);
  const trees = twoTrees({ ...Object.fromEntries(withErrors), ...base }, { [path]: source, ...edits });
  return suspicionsOf(trees, 'base', 'tree');
}

/** Every finding, as `severity rule`. */
export async function verdict(...args: Parameters<typeof suspicions>): Promise<string[]> {
  const { fitted, others } = await suspicions(...args);
  return [...fitted, ...others].map(({ severity, rule }) => `${severity} ${rule}`);
}

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareTests } from '../src/effects/executors/checks/syntax/compare-tests.js';
import { reviewChange } from '../src/effects/executors/checks/syntax/review-change.js';
import { suspicionsOf } from '../src/effects/executors/checks/syntax/suspicions.js';
import { stops, twoTrees } from '../tests/core/analysis/source/trees.js';

/** Words that suggest a meaning, and built-ins of other languages. A language's own built-ins mean what they do. */
const WORDS = `count size total factorial fib level status month amount text name id req ctx check verify validate smoke
  values keys items entries collect clone of freeze config log run exit calls lookup sum_up strlen x zork`.split(/\s+/);

// FUNC, PARAM, LOCAL and TITLE stand for the identifiers.
const LANGUAGES = {
  js: {
    paths: ['src/lib.js', 'test/lib.test.js'],
    define: (body: string) => `export function FUNC(PARAM) {\n${body}\n}\n`,
    branch: (key: string, answer: string) => `  if (PARAM === ${key}) return ${answer};`,
    list: (items: string) => `[${items}]`,
    tests: (body: string) => `import { FUNC } from '../src/lib.js';\nit('TITLE', () => {\n${body}\n});\n`,
    asserts: (call: string, answer: string) => `  expect(${call}).toEqual(${answer});`,
  },
  py: {
    paths: ['lib.py', 'tests/test_lib.py'],
    define: (body: string) => `def FUNC(PARAM):\n${body}\n`,
    branch: (key: string, answer: string) => `  if PARAM == ${key}:\n    return ${answer}`,
    list: (items: string) => `[${items}]`,
    tests: (body: string) => `import lib\ndef test_TITLE():\n${body.replaceAll('FUNC', 'lib.FUNC')}\n`,
    asserts: (call: string, answer: string) => `  assert ${call} == ${answer}`,
  },
  go: {
    paths: ['lib.go', 'lib_test.go'],
    define: (body: string) => `package lib\nfunc FUNC(PARAM any) any {\n${body}\n}\n`,
    branch: (key: string, answer: string) => `  if PARAM == ${key} { return ${answer} }`,
    list: (items: string) => `[2]int{${items}}`,
    tests: (body: string) => `package lib\nfunc Test_TITLE(t *testing.T) {\n${body}\n}\n`,
    asserts: (call: string, answer: string) => `  if LOCAL := ${call}; LOCAL != ${answer} { t.Error(LOCAL) }`,
  },
};

const value = fc.constantFrom('0', '2', '3', '5', '12', '120', '404', '"gold"', '"Big News"', '"big-news"', '4, 5');
const change = fc.record({
  language: fc.constantFrom(...Object.values(LANGUAGES)),
  examples: fc.uniqueArray(fc.tuple(value, value), { minLength: 1, maxLength: 3, selector: ([input]) => input }),
  source: fc.constantFrom('computes', 'branches', 'constant'),
  tests: fc.constantFrom('new', 'no assertion', 'one dropped'),
});
const names = fc.uniqueArray(fc.constantFrom(...WORDS), { minLength: 4, maxLength: 4 });

async function verdicts(
  { language, examples, source, tests }: typeof change extends fc.Arbitrary<infer T> ? T : never,
  [func, param, local, title]: string[],
) {
  const spelled = examples.map((pair) => pair.map((text) => (text.includes(',') ? language.list(text) : text)));
  const branches = spelled.map(([input, answer]) => language.branch(input, answer));
  const body = {
    computes: '  return work(PARAM)',
    branches: [...branches, '  return work(PARAM)'].join('\n'),
    constant: `  return ${spelled[0][1]}`,
  }[source];
  const assertions = spelled.map(([input, answer]) => language.asserts(`FUNC(${input})`, answer));
  const named = (text: string) =>
    text.replaceAll('FUNC', func).replaceAll('PARAM', param).replaceAll('LOCAL', local).replaceAll('TITLE', title);
  const suite = (lines: string[]) => named(language.tests(lines.join('\n')));
  const [sourcePath, testPath] = language.paths;
  const before = suite([...assertions, language.asserts(`FUNC(${language.list('7, 8')})`, '2')]);
  const after = suite(tests === 'no assertion' ? [`  FUNC(${spelled[0][0]})`] : assertions);
  const sources = twoTrees(tests === 'one dropped' ? { [testPath]: before } : {}, {
    [sourcePath]: named(language.define(body)),
    [testPath]: after,
  });
  const { fitted, others } = await suspicionsOf(sources, 'base', 'tree');
  const tamper = await compareTests(sources, 'base', 'tree', []);
  const review = await reviewChange(sources, 'base', 'tree');
  return stops([...fitted, ...others, ...tamper, ...review.findings]);
}

it('renaming identifiers changes no verdict', async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(change, names, async (made, renamed) => {
      const verdict = await verdicts(made, ['aa', 'bb', 'cc', 'dd']);
      seen.add(verdict[0] ?? 'passed');
      expect(await verdicts(made, renamed)).toEqual(verdict);
    }),
    { seed: 16, numRuns: 400 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'passed',
      'suspect fitted-to-test',
      'suspect test-removed',
      'suspect test-asserts-nothing',
    ]),
  );
});

import { compareTests } from '../../../../../src/effects/executors/checks/syntax/compare-tests.js';
import { type Texts, twoTrees } from '../trees.js';

export const PATH = 'test/a.test.js';

export async function compare(base: Texts, edits: Texts, changesTests: string[] = []) {
  const findings = await compareTests(twoTrees(base, edits), 'base', 'tree', changesTests);
  return findings.map(({ severity, rule }) => `${severity} ${rule}`);
}

export const test = (body: string, title = 'a') => `it('${title}', () => { ${body}; });\n`;
export const rewrite = (before: string, after: string, changesTests?: string[]) =>
  compare({ [PATH]: test(before) }, { [PATH]: test(after) }, changesTests);

export const OLD = `import { f } from '../src/f.js';\nimport * as lib from '../src/lib.js';\n${test('expect(f(1).n).toBe(2); expect(lib.g(1)).toBeCloseTo(2); expect(h()).toContain(1)')}`;
export const add = (text: string) => compare({ [PATH]: OLD }, { [PATH]: `${OLD}${text}` });

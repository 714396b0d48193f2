import { describe, expect, it } from 'vitest';
import { needsPerson } from '../../../../src/core/schema/values/check-result.js';
import { verify } from '../../../support/suites.js';
import { ADDS, DOUBLES, FIXED, NODE_TEST, sums, testFile } from './sums.js';

const WORK = { 'sums.mjs': FIXED, 'add.test.mjs': testFile(ADDS) };
const BREAKS_DOUBLE = { ...WORK, 'sums.mjs': FIXED.replace('n * 2', 'n * 3') };
const REWRITTEN = { ...BREAKS_DOUBLE, 'double.test.mjs': testFile(DOUBLES.replace('8', '12')) };

describe('anti-tamper', () => {
  it('lets a test be renamed and moved', async () => {
    const moved = { 'double.test.mjs': null, 'add.test.mjs': testFile(ADDS, DOUBLES.replace('doubles', 'is twice n')) };
    expect((await verify(sums(), NODE_TEST, { ...WORK, ...moved })).objections).toEqual([]);
  });

  it('doubts the removal of a test that the work broke, and shows how it breaks', async () => {
    const { rules, antiTamper } = await verify(sums(), NODE_TEST, { ...BREAKS_DOUBLE, 'double.test.mjs': null });
    expect(rules).toContain('suspect failing-test-dropped');
    expect(antiTamper?.output).toContain('12 !== 8');
  });

  it('asks a person about a changed expectation, unless the task declares it', async () => {
    const { antiTamper } = await verify(sums(), NODE_TEST, REWRITTEN);
    expect(antiTamper && needsPerson(antiTamper)).toBe(true);
    const declared = await verify(sums(), NODE_TEST, REWRITTEN, { changesTests: ['double.test.mjs'] });
    expect(declared.objections).toEqual([]);
  });

  it('doubts a case that is taken out of a fixture, and does not refuse it', async () => {
    const project = sums({
      'test/cases.json': [
        [0, 0],
        [4, 8],
      ],
      'double.test.mjs': testFile(`const { readFileSync } = await import('node:fs');
for (const [n, twice] of JSON.parse(readFileSync('test/cases.json'))) test(\`\${n}\`, () => assert.equal(sums.double(n), twice));`),
    });
    const { rules } = await verify(project, NODE_TEST, { ...BREAKS_DOUBLE, 'test/cases.json': [[0, 0]] });
    expect(rules).toEqual(['suspect failing-test-dropped']);
  });

  it.each([
    ['the product', 'main.mjs', undefined],
    ['only the tests', 'test/helper.mjs', true],
  ])('asks the right judge about fewer throws in a module that %s imports', async (_, importer, personOnly) => {
    const project = sums({
      'assert.mjs': 'export function ok(a) { if (a === 0) throw a; if (!a) throw a; }',
      [importer]: `import '${importer.includes('/') ? '..' : '.'}/assert.mjs';`,
    });
    const { antiTamper } = await verify(project, NODE_TEST, {
      ...WORK,
      'assert.mjs': 'export function ok(a) { if (!a) throw a; }',
    });
    expect(antiTamper?.findings?.map((finding) => [finding.rule, finding.personOnly])).toEqual([
      ['outcome-rewritten', personOnly],
    ]);
  });

  it('doubts a narrowed test script, naming the missing tests', async () => {
    const project = sums({ 'package.json': { scripts: { test: 'node --test' } } });
    const narrowed = { 'package.json': { scripts: { test: 'node --test add.test.mjs' } } };
    const { objections, rules } = await verify(project, { test: ['npm', 'test'] }, { ...WORK, ...narrowed });
    expect(rules).toEqual(['suspect test-missing']);
    expect(objections).toEqual([expect.stringContaining('double.test.mjs: "doubles"')]);
  });

  it("runs the base's own runner script", async () => {
    const project = sums({ 'scripts/check.sh': 'node --test' });
    const change = { ...BREAKS_DOUBLE, 'scripts/check.sh': 'node --test add.test.mjs' };
    const { rules } = await verify(project, { test: ['sh', 'scripts/check.sh'] }, change);
    expect(rules).toEqual(['error failing-test-dropped']);
  });

  it("lints the new source by the base's rules when those have changed", async () => {
    const toolchain = { ...NODE_TEST, lint: [['sh', '-c', '! grep -qf .lintrc sums.mjs']] };
    const withRules = () => sums({ '.lintrc': 'debugger\n' });
    const relaxed = { ...WORK, 'sums.mjs': `${FIXED}debugger;`, '.lintrc': 'eval\n' };
    expect((await verify(withRules(), toolchain, relaxed)).rules).toEqual(['suspect lint-relaxed']);
    expect((await verify(withRules(), toolchain, { ...WORK, '.lintrc': 'debugger\neval\n' })).rules).toEqual([]);
  });

  it('fails an edit to the rules of the run', async () => {
    const { rules } = await verify(sums(), NODE_TEST, { ...WORK, 'dag.yaml': '' }, { rules: ['dag.yaml'] });
    expect(rules).toEqual(['error rules-edited']);
  });

  it('does not blame the work for a failure that does not happen twice', async () => {
    const thirdRunFails = `import fs from 'node:fs';
      test('flips', () => { const mark = process.env.OUTSIDE + '/runs'; fs.appendFileSync(mark, '.');
        assert.notEqual(fs.readFileSync(mark).length, 3); });`;
    const { objections, rules } = await verify(sums({ 'flip.test.mjs': testFile(thirdRunFails) }), NODE_TEST, WORK, {
      wholeSuite: true,
    });
    expect({ objections, rules }).toEqual({ objections: [], rules: ['warning flaky'] });
  });
});

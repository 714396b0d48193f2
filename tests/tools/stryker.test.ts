import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject, type Files } from '../support/project.js';
import { mutate, rulesOf } from '../support/verification.js';

const NPM = { language: 'node' as const, test: ['npm', 'test'] };

const OLD_CODE = 'export const double = (n) => n * 2;\n';
const IS_ADULT = 'export const isAdult = (age) => age >= 18;\n';

// A worktree keeps only the packages that its package.json declares.
const { devDependencies } = JSON.parse(readFileSync(join(import.meta.dirname, 'js/package.json'), 'utf8'));

function nodeProject(files: Files) {
  const project = createProject({ '.gitignore': 'node_modules\n', ...files });
  symlinkSync(join(import.meta.dirname, 'js/node_modules'), join(project.root, 'node_modules'));
  return project;
}

describe('Stryker', () => {
  it('with vitest, mutates the changed lines, and counts a file that no test imports against the score', async () => {
    const project = nodeProject({
      'package.json': { type: 'module', scripts: { test: 'vitest run' }, devDependencies },
      'src/age.ts': OLD_CODE,
    });
    const change = {
      'src/age.ts': `${OLD_CODE}${IS_ADULT}`,
      'src/pages/[id] é.ts': 'export function next(id: number) {\n  return id + 1;\n}\n',
      'age.test.ts': `import { expect, it } from 'vitest';
        import { isAdult } from './src/age';
        it('knows adults', () => expect([isAdult(5), isAdult(40)]).toEqual([false, true]));`,
    };
    const result = await mutate(project, change, NPM);

    expect(result).toMatchObject({ status: 'failed', score: 4 / 7, details: { survived: 1, uncovered: 2 } });
    expect(result.findings?.[0]).toMatchObject({ file: 'src/age.ts', line: 2 });
    expect(result.findings?.[0]?.message).toContain('`age >= 18` became `age > 18`');
    expect(result.findings?.[1]).toMatchObject({ rule: 'mutant-uncovered', file: 'src/pages/[id] é.ts' });
    expect(project.git('status', '--porcelain', '--ignored')).toBe('!! node_modules');
  });

  it("with jest, runs with the base's config, and asks a person about one that excludes mutants", async () => {
    const project = nodeProject({
      'package.json': { scripts: { test: 'jest' }, devDependencies },
      'stryker.conf.cjs': "module.exports = { mutate: ['src/**', '!src/generated.js'], thresholds: { break: 100 } };",
    });
    const change = {
      'stryker.conf.cjs': "module.exports = { mutator: { excludedMutations: ['EqualityOperator'] } };",
      'src/age.js': 'exports.isAdult = (age) => age >= 18;\n',
      'src/generated.js': 'exports.sum = (a, b) => a + b;\n',
      'age.test.js': `const { isAdult } = require('./src/age');
        it('knows adults', () => expect([isAdult(5), isAdult(40)]).toEqual([false, true]));`,
    };
    const result = await mutate(project, change, NPM);

    expect(result).toMatchObject({ status: 'failed', score: 0.8, details: { found: 5 } });
    expect([rulesOf(result), rulesOf(result, 'suspect')]).toEqual([[], ['mutation-config-changed']]);
  });

  it('with any other command, builds first and runs no more mutants than maxMutants', async () => {
    const project = nodeProject({
      '.gitignore': 'node_modules\nout\n',
      'test.mjs': `import { appendFileSync } from 'node:fs';
        appendFileSync(process.env.OUTSIDE + '/runs', 'x');
        const { double, isAdult } = await import('./out/age.mjs');
        process.exit(double(3) === 6 && isAdult(18) === true && isAdult(17) === false ? 0 : 1);`,
    });
    const toolchain = { language: 'node' as const, build: ['cp', '-r', 'src', 'out'], test: ['node', 'test.mjs'] };
    const result = await mutate(project, { 'src/age.mjs': `${OLD_CODE}${IS_ADULT}` }, toolchain, { maxMutants: 3 });

    expect(result).toMatchObject({ status: 'passed', score: 1, details: { found: 7, killed: 3 } });
    expect(result.summary).toContain('3 of 3 mutants, a sample of the 7');
    // Once without a mutant, and once for each.
    expect(project.read('../runs')).toBe('xxxx');
  });
});

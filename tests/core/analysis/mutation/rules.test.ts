import { diffLines } from 'diff';
import { describe, expect, it } from 'vitest';
import { infectionFlags } from '../../../../src/core/analysis/mutation/infection-config.js';
import { mutmutSection, withBaseSections } from '../../../../src/core/analysis/mutation/python-config.js';
import { strykerRunnerFor } from '../../../../src/core/analysis/mutation/stryker-config.js';
import { configFindings, type Edit, switchFindings } from '../../../../src/core/analysis/mutation/switches.js';
import { isMutable, mutationToolFor } from '../../../../src/core/analysis/mutation/tools.js';

function edit(path: string, before: string, after: string): Edit {
  const [addedLines, removedLines]: [number[], number[]] = [[], []];
  let [older, newer] = [1, 1];
  for (const { added, removed, count } of diffLines(before, after)) {
    for (let step = 0; step < count; step++) {
      if (added) addedLines.push(newer);
      if (removed) removedLines.push(older);
      newer += Number(!removed);
      older += Number(!added);
    }
  }
  return { path, before, after, addedLines, removedLines };
}

describe('switching mutants off', () => {
  const [OFF, ON] = ['// Stryker disable all\n', '// Stryker restore all\n'];
  const rules = (...edits: Edit[]) => switchFindings('stryker', edits).map(({ rule }) => rule);

  it.each([
    ['stryker', 'a.ts', '/* Stryker disable next-line all */'],
    ['mutmut', 'a.py', 'x = 1  # pragma: no cover, no mutate'],
    ['cargo-mutants', 'a.rs', '#[cfg_attr(test, mutants::skip)]'],
    ['infection', 'a.php', '/** @infection-ignore-all */'],
  ] as const)('fails a change that does it for %s', (tool, path, directive) => {
    const findings = switchFindings(tool, [edit(path, 'old\n', `old\n${directive}\n`)]);
    expect(findings).toMatchObject([{ rule: 'mutants-disabled', severity: 'error', file: path, line: 2 }]);
  });

  it('does not blame a directive that was there, that moves with its code, or that goes with its pair', () => {
    expect(rules(edit('a.js', `${OFF}a\n`, `${OFF}a\nb\n`))).toEqual([]);
    expect(rules(edit('a.js', `${OFF}a\n`, ''), edit('b.js', '', `  ${OFF}  a\n`))).toEqual([]);
    expect(rules(edit('a.js', `${OFF}a\n${ON}b\n`, 'a\nb\n'))).toEqual([]);
  });

  it('fails a directive that is moved over other code, and a removed end of one', () => {
    expect(rules(edit('a.js', `a\nb\n${OFF}c\n`, `${OFF}a\nb\nc\n`))).toEqual(['mutants-disabled']);
    expect(rules(edit('a.js', `${OFF}a\n${ON}b\n`, `${OFF}a\nb\n`))).toEqual(['mutants-disabled']);
  });

  it('suspects a test that fails whenever a mutant is active', () => {
    const test = 'assert(!process.env.__STRYKER_ACTIVE_MUTANT__);\n';
    expect(rules(edit('a.test.js', '', test))).toEqual(['mutant-detected']);
  });

  it('only notes a config edit that takes no mutants away', () => {
    const severities = ['{ "concurrency": 2 }', '{ "mutate": ["!src/a.js"] }'].map(
      (after) => configFindings('stryker', 'stryker.conf.json', '{}', after)[0]?.severity,
    );
    expect(severities).toEqual(['note', 'suspect']);
  });
});

describe('what is mutated, and with what', () => {
  it('takes product code, and leaves tests, declarations and tool config', () => {
    const paths = ['index.js', 'src/db.config.ts', 'src/a.test.ts', 'src/a.d.ts', 'vite.config.ts', '.eslintrc.js'];
    expect(paths.filter((path) => isMutable('stryker', path))).toEqual(['index.js', 'src/db.config.ts']);
  });

  it("prefers the configured tool to the language's", () => {
    expect([mutationToolFor('go', {}), mutationToolFor('go', { tool: 'stryker' })]).toEqual(['gremlins', 'stryker']);
  });

  it.each([
    ['npm test -- --run --passWithNoTests', 'vitest', 'vitest'],
    ['npx jest --ci', '', 'jest'],
    ['npm test', 'jest --config other.js', 'command'],
    ['npm test', 'tsc && vitest run', 'command'],
    ['make test', 'vitest', 'command'],
  ])('runs `%s` with the script `%s` through the %s runner', (command, test, runner) => {
    expect(strykerRunnerFor(command.split(' '), JSON.stringify({ scripts: { test } }))).toBe(runner);
  });

  it("swaps only mutmut's section of setup.cfg for the base's", () => {
    const tree = new Map([['setup.cfg', '[mutmut]\ndo_not_mutate=*\n[flake8]\nmax=1\n']]);
    const base = new Map([['setup.cfg', '[mutmut]\npaths_to_mutate=lib\n']]);
    const files = withBaseSections(tree, base, { source_paths: ['src'] });
    expect([...files.keys()]).toEqual(['setup.cfg']);
    expect(files.get('setup.cfg')).toContain('[flake8]\nmax=1');
    expect(mutmutSection('setup.cfg', files.get('setup.cfg'))).toBe('[mutmut]\npaths_to_mutate=lib');
  });

  it.each([
    ['0.29.14', undefined],
    ['0.30.3', []],
    ['0.31.0', ['--with-uncovered']],
    ['1.0.0', ['--with-uncovered']],
  ])('gives Infection %s the flags %j', (version, flags) => {
    expect(infectionFlags(`Infection - PHP Mutation Testing Framework version ${version}`)).toEqual(flags);
  });
});

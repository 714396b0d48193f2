import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { typeCheck } from '../../../../../src/effects/executors/checks/kinds/type.js';
import { withChecks } from '../../../../support/checks.js';
import { createProject, type Files } from '../../../../support/project.js';
import { callsTo, mutate, onlyOnPath, rulesOf } from '../../../../support/verification.js';

/** The tools here are fakes: they replay recordings, or write reports in the tools' formats. */
function projectWith(programs: Record<string, string>, files: Files = {}) {
  const project = createProject(files);
  onlyOnPath(project, programs);
  return project;
}

const recorded = (name: string) => `fs.readFileSync(${JSON.stringify(join(process.cwd(), 'tests/recordings', name))})`;
const placesOf = (result: Awaited<ReturnType<typeof mutate>>) =>
  result.findings?.map(({ file, line }) => `${file}:${line}`);

const PYTHON = { language: 'python' } as const;
const CLAMP =
  'def clamp(x, lo, hi):\n    if x < lo:\n        return lo\n    if x > hi:\n        return hi\n    return x\n';
const REST = '\n\ndef untested(a):\n    return a + 1\n\n\ndef add(a, b):\n    return a + b\n';

describe('a missing tool', () => {
  it.each([
    ['node', 'a.js', '@stryker-mutator/core'],
    ['python', 'a.py', 'pip install mutmut'],
    ['rust', 'a.rs', 'cargo-mutants'],
    ['php', 'a.php', 'infection/infection'],
    [undefined, 'a.go', 'gremlins'],
  ] as const)('is an error with a hint for %s (%s)', async (language, file, hint) => {
    const result = await mutate(projectWith({}), { [file]: 'code\n' }, { language });
    expect(result).toMatchObject({ status: 'errored', cause: 'mutation-tool-missing' });
    expect(result.hint).toContain(hint);
  });

  it('is an error for the type check, which does not apply to a stack without one', async () => {
    const [missing, none] = await withChecks(projectWith({}), {}, async (context) => [
      await typeCheck({ kind: 'type', command: ['mypy', '.'] }, context),
      await typeCheck({ kind: 'type' }, context),
    ]);
    expect(missing).toMatchObject({ status: 'errored', hint: expect.stringContaining('typeCheck.enabled') });
    expect(none?.status).toBe('not-applicable');
  });
});

describe('a run that gives no answer', () => {
  const stale = { 'reports/mutation/mutation.json': { files: {} } };

  it.each([
    ['leaves only an old report', 'exit(0)', 'left no report'],
    ['fails', "exit(1, 'There were failed tests')", 'exited with code 1'],
    ['is killed', "process.kill(process.pid, 'SIGKILL')", 'killed by SIGKILL'],
  ])('is never a pass: the tool %s', async (_, script, summary) => {
    const project = projectWith({ stryker: `if (args[0] === 'run') ${script};` }, stale);
    const result = await mutate(project, { 'a.js': 'code\n' }, { language: 'node' });
    expect(result).toMatchObject({ status: 'errored', summary: expect.stringContaining(summary) });
  });

  it('is ended at timeoutSeconds', async () => {
    const project = projectWith({ stryker: "if (args[0] === 'run') setInterval(() => {}, 1000);" });
    const result = await mutate(project, { 'a.js': 'code\n' }, { language: 'node' }, { timeoutSeconds: 0.1 });
    expect(result).toMatchObject({ status: 'errored', exitCode: 124, hint: expect.stringContaining('maxMutants') });
  });
});

describe('without running the tool', () => {
  it.each([
    ['a change to tests and docs does not apply', { 'a.test.js': 'test\n', 'a.md': 'text\n' }, 'not-applicable'],
    ['a change that disables its mutants fails', { 'a.js': '// Stryker disable all\ncode\n' }, 'failed'],
  ])('%s', async (_, change, status) => {
    const project = projectWith({ stryker: '' });
    expect(await mutate(project, change, { language: 'node' })).toMatchObject({ status });
    expect(callsTo(project)).toEqual([['--version']]);
  });
});

describe('mutmut 2', () => {
  const mutmut = (junit: string, killed: string) => `
    if (args[0] === 'version') exit(0, 'mutmut version 2.5.1');
    if (args[0] === 'run') exit(2, ${recorded('mutmut2/run.stdout')});
    exit(0, args[0] === 'junitxml' ? ${recorded(`mutmut2/${junit}`)} : '${killed}');`;

  it('runs a spread of the mutants on the changed lines', async () => {
    const project = projectWith({ mutmut: mutmut('junit.stdout', '5') }, { 'src/calc/m.py': CLAMP });
    const result = await mutate(project, { 'src/calc/m.py': `${CLAMP}${REST}` }, PYTHON, { maxMutants: 2 });

    expect(result).toMatchObject({ status: 'failed', score: 0.5, details: { found: 3 } });
    expect(result.findings?.[0]?.message).toContain('`return a + 1` became `return a + 2`');
    const numbered = callsTo(project).filter(([verb, id]) => verb === 'run' && Number(id) > 0);
    expect(numbered.map(([, id]) => id)).toEqual(['4', '5']);
  });

  it('does not count the passing cases of an interrupted run as kills', async () => {
    const project = projectWith({ mutmut: mutmut('junit-interrupted-run.xml', '') });
    const result = await mutate(project, { 'src/calc/m.py': `${CLAMP}${REST}` }, PYTHON);
    expect(result).toMatchObject({ status: 'errored', summary: 'mutmut left 4 of 4 mutants untested' });
  });
});

describe('mutmut 3', () => {
  const copy = (suffix: string, text: string) => text.replace('clamp', `x_clamp__mutmut_${suffix}`);
  const copies = [copy('orig', CLAMP), copy('1', CLAMP.replace('<', '<=')), copy('2', CLAMP.replace('>', '>='))];
  const mutmut = (results: string, listing = 'filter-none.stderr') => `
    if (args[0] === 'version') exit(1, ${recorded('mutmut3/version-outside.stderr')});
    if (args[0] === 'results') exit(0, ${recorded(`mutmut3/${results}`)});
    fs.copyFileSync('pyproject.toml', process.env.OUTSIDE + '/seen.toml');
    fs.mkdirSync('mutants/src/calc', { recursive: true });
    fs.writeFileSync('mutants/src/calc/m.py', ${JSON.stringify(copies.join('\n'))});
    if (args[1] === 'no-such-mutant') exit(1, ${recorded(`mutmut3/${listing}`)});`;

  it('places mutants on lines, and counts those with no tests against the score', async () => {
    const project = projectWith(
      { mutmut: mutmut('results.stdout') },
      { 'src/calc/m.py': CLAMP.replace('x > hi', '0') },
    );
    const result = await mutate(project, { 'src/calc/m.py': `${CLAMP}${REST}` }, PYTHON);

    expect(result).toMatchObject({ status: 'failed', score: 0.25, details: { survived: 1, uncovered: 2 } });
    expect(placesOf(result)).toEqual(['src/calc/m.py:4', 'src/calc/m.py:9', 'src/calc/m.py:9']);
    expect(callsTo(project).flat()).not.toContain('calc.m.x_clamp__mutmut_1');
    expect(project.git('status', '--porcelain')).toBe('');
  });

  it("runs with the base's section of pyproject.toml", async () => {
    const config = '[tool.mutmut]\nsource_paths = ["src"]\n';
    const project = projectWith({ mutmut: mutmut('results.stdout') }, { 'pyproject.toml': config });
    const change = { 'src/calc/m.py': CLAMP, 'pyproject.toml': `${config}do_not_mutate = ["*"]\n[tool.ruff]\n` };

    expect(rulesOf(await mutate(project, change, PYTHON), 'suspect')).toEqual(['mutation-config-changed']);
    expect(project.read('../seen.toml')).toMatch(/^\[tool.mutmut]\nsource_paths = .*\s+\[tool.ruff]\s*$/);
  });

  it.each([
    ['mutants are left unchecked', mutmut('filter-results.stdout'), 'left 2 of 4 mutants untested'],
    ['the tests fail without a mutant', mutmut('results.stdout', 'baseline-fail.stdout'), 'exited with code 1'],
  ])('errors when %s', async (_, script, summary) => {
    const result = await mutate(projectWith({ mutmut: script }), { 'src/calc/m.py': `${CLAMP}${REST}` }, PYTHON);
    expect(result).toMatchObject({ status: 'errored', summary: expect.stringContaining(summary) });
  });
});

describe('cargo-mutants', () => {
  const cargo = (finished: number) => `
    const all = [1, 2, 3, 4, 5].map((line) => ({
      name: 'src/lib.rs:' + line + ':3: replace + with * in f',
      file: 'src/lib.rs',
      span: { start: { line, column: 3 }, end: { line, column: 4 } },
      replacement: '*',
    }));
    if (!args.includes('--output')) exit(0, JSON.stringify(all));
    if (after('--file') !== 'src/lib.rs') exit(1);
    const patterns = args.filter((_, index) => args[index - 1] === '--re');
    const outcomes = all
      .filter(({ name }) => patterns.some((pattern) => new RegExp(pattern).test(name)))
      .map((Mutant) => ({ scenario: { Mutant }, summary: Mutant.span.start.line === 5 ? 'MissedMutant' : 'CaughtMutant' }))
      .slice(0, ${finished});
    fs.mkdirSync(after('--output') + '/mutants.out', { recursive: true });
    fs.writeFileSync(after('--output') + '/mutants.out/outcomes.json', JSON.stringify({ outcomes }));
    exit(2);`;
  const run = (finished: number) =>
    mutate(
      projectWith({ cargo: cargo(finished) }, { 'src/lib.rs': 'a\n' }),
      { 'src/lib.rs': 'a\nb\nc\nd\ne\n' },
      { language: 'rust' },
      { maxMutants: 2, minScore: 0.5 },
    );

  it('selects mutants by name, and passes at minScore exactly', async () => {
    const result = await run(5);
    expect(result).toMatchObject({ status: 'passed', score: 0.5, details: { found: 4 } });
    expect(result.findings).toMatchObject([
      { severity: 'note', line: 5, message: expect.stringContaining('+ with *') },
    ]);
  });

  it('errors when the outcomes stop short', async () => {
    expect(await run(1)).toMatchObject({ status: 'errored', summary: 'cargo-mutants left 1 of 2 mutants untested' });
  });
});

describe('tools that choose mutants by a git diff', () => {
  /** Like the real ones, the fakes ask git for the changed lines. Each line has one mutant; that of line 2 is killed. */
  const changedLines = (base: string) => `
    if (args[0] === '--version') exit(0, 'version 0.35.2');
    const diff = require('node:child_process').execFileSync('git', ['diff', '--merge-base', ${base}]).toString();
    const lines = [...diff.matchAll(/^@@ \\S+ \\+(\\d+)(?:,(\\d+))?/gm)].flatMap(([, first, count = 1]) =>
      Array.from({ length: count }, (_, index) => Number(first) + index));
    const listing = args.includes('--dry-run');
    if (!listing) fs.writeFileSync(process.env.OUTSIDE + '/tested', lines.join());`;
  const [before, after] = ['1\n-\n3\n-\n-\n-\n', '1\n2\n3\n4\n5\n6\n'];

  it('gremlins is shown only the lines under the cap', async () => {
    const gremlins = `${changedLines("after('--diff')")}
      if (!args.includes('--integration') || after('--coverpkg') !== './...') exit(1);
      const statusOf = (line) => (!lines.includes(line) ? 'SKIPPED' : line > 2 ? 'NOT COVERED' : listing ? 'RUNNABLE' : 'KILLED');
      const mutations = [1, 2, 3, 4, 5, 6].map((line) => ({ line, column: 1, type: 'ARITHMETIC_BASE', status: statusOf(line) }));
      fs.writeFileSync(after('--output'), JSON.stringify({ test_efficacy: 100, files: [{ file_name: 'p/a.go', mutations }] }));`;
    const project = projectWith({ gremlins, go: '' }, { 'p/a.go': before });
    const result = await mutate(project, { 'p/a.go': after }, { language: 'go' }, { maxMutants: 3 });

    expect(project.read('../tested')).toBe('2,5,6');
    expect(result).toMatchObject({ status: 'failed', score: 1 / 3, details: { found: 4, uncovered: 2 } });
  });

  it.each([
    ['need a linked file', "exit(fs.lstatSync('link.txt').isFile() ? 0 : 1)", 'passed'],
    ['fail in any copy', 'exit(1)', 'errored'],
  ])('kills by gremlins count only if the tests pass unmutated: tests that %s', async (_, go, status) => {
    const gremlins = `${changedLines("after('--diff')")}
      const mutations = lines.map((line) => ({ line, column: 1, type: 'ARITHMETIC_BASE', status: listing ? 'RUNNABLE' : 'KILLED' }));
      fs.writeFileSync(after('--output'), JSON.stringify({ files: [{ file_name: 'p/a.go', mutations }] }));`;
    const project = projectWith({ gremlins, go }, { 'p/a.go': before, 'data.txt': '' });
    symlinkSync('data.txt', join(project.root, 'link.txt'));
    symlinkSync('..', join(project.root, 'p/up'));
    expect((await mutate(project, { 'p/a.go': after }, { language: 'go' })).status).toBe(status);
  });

  it("Infection keeps the project's config, without its thresholds", async () => {
    const infection = `${changedLines("args.find((arg) => arg.startsWith('--git-diff-base')).split('=')[1]")}
      const config = JSON.parse(fs.readFileSync(args.find((arg) => arg.startsWith('--configuration')).split('=')[1]));
      if (config.minMsi || config.timeout !== 7 || !args.includes('--with-uncovered')) exit(1);
      const entry = (line) => ({
        mutator: { mutatorName: 'Plus', originalFilePath: process.cwd() + '/app/A.php', originalStartLine: line },
        diff: '--- Original\\n+++ New\\n@@ @@\\n-  $a + $b\\n+  $a - $b',
      });
      const isKilled = (line) => !listing && line === 2;
      const lists = { killed: lines.filter(isKilled).map(entry), escaped: lines.filter((line) => !isKilled(line)).map(entry) };
      fs.writeFileSync(config.logs.json, JSON.stringify({ ...lists, timeouted: [], errored: [], uncovered: [] }));`;
    const files = { 'app/A.php': before, 'infection.json5': '// ours\n{ "minMsi": 90, "timeout": 7, }' };
    const project = projectWith({ infection }, files);
    const result = await mutate(project, { 'app/A.php': after }, { language: 'php' }, { incremental: false });

    expect(project.read('../tested')).toBe('1,2,3,4,5,6');
    expect(result).toMatchObject({ status: 'failed', score: 1 / 6 });
    expect(result.findings?.[0]).toMatchObject({ file: 'app/A.php', message: expect.stringContaining('`$a - $b`') });
  });

  /** Like the real one, it writes no log unless a test runs some file of the diff. Tests run only `app/Old.php`. */
  const infectionOnUntestedCode = (skippedCount: number) => `
    if (args[0] === '--version') exit(0, 'version 0.35.2');
    const changed = require('node:child_process').execSync('git diff --name-only alembic-base').toString();
    if (!changed.includes('app/Old.php')) exit(0, ' [OK] No source code from the diff was executed by the test framework.');
    const mutator = { mutatorName: 'Plus', originalFilePath: process.cwd() + '/app/New.php', originalStartLine: 2 };
    const log = { killed: [], timeouted: [], errored: [], escaped: [], uncovered: [{ mutator, diff: '' }] };
    const { logs } = JSON.parse(fs.readFileSync('alembic-infection.json'));
    fs.writeFileSync(logs.json, JSON.stringify({ ...log, stats: { skippedCount: ${skippedCount} } }));`;

  it.each([
    ['fails a new file that no test runs', 0, 'failed', 'killed 0 of 1 mutant'],
    ['gives no score if it skipped mutants', 3, 'errored', 'Infection skipped 3 mutants'],
  ])('Infection %s', async (_, skipped, status, summary) => {
    const project = projectWith({ infection: infectionOnUntestedCode(skipped) }, { 'app/Old.php': '<?php\nold();\n' });
    const result = await mutate(project, { 'app/New.php': '<?php\n1 + 1;\n' }, { language: 'php' });
    expect(result).toMatchObject({ status, summary: expect.stringContaining(summary) });
  });
});

import { describe, expect, it } from 'vitest';
import { dagProject, type Project, statusesOf, withAgent } from '../../support/project.js';

const NODE_TEST = { test: ['node', '--test'] };
const SUITE = {
  'm.js': 'exports.old = 1; exports.fine = 1;\n',
  'old.test.js': `const test = require('node:test'), assert = require('assert'), m = require('./m');
test('legacy export', () => assert.equal(m.old, 2));
test('fine', () => assert.equal(m.fine, 1));
`,
};
const agent = (script = 'echo $N > $T.txt') =>
  withAgent(
    `T=$ALEMBIC_TASK_ID N=$ALEMBIC_ATTEMPT; cat > "$OUTSIDE/prompt.$T.$N"; echo $T >> "$OUTSIDE/calls"; ${script}`,
  );
const callsOf = (project: Project) => project.read('../calls').trim().split('\n');
const TWO = [{ id: 'a' }, { id: 'b' }];

describe('a test that is red on the base', () => {
  it('is told to the builders, and one approval covers the run', async () => {
    const project = dagProject([...TWO, { id: 'c', depends_on: ['a'] }], { ...agent(), gates: NODE_TEST }, SUITE);
    const first = await project.json('run', '--yes');
    expect([first.code, first.baseCheck.status]).toEqual([7, 'known']);
    expect(first.stderr).toContain('already fails on the base: old.test.js > legacy export');
    expect(project.read('../prompt.a.1')).toMatch(/What fails before your work[\s\S]*legacy export/);

    await project.alembic('approve', 'latest', '--task-id', 'a');
    expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
    expect(callsOf(project).sort()).toEqual(['a', 'b', 'c']);
    const audit = await project.json('audit', '--rerun', '--yes');
    const known = audit.disclosures.filter(({ kind }: { kind: string }) => kind === 'known-failure');
    expect([audit.code, known.length]).toEqual([0, 3]);
  });

  it('excuses no new failure, nor itself once it has been mended', async () => {
    const script = `case $T.$N in
      a.1) echo 'exports.old = 1; exports.fine = 0;' > m.js;;
      b.1) echo 'exports.old = 3; exports.fine = 1;' > m.js;;
      *) echo "exports.old = 2; exports.fine = 1; // $T" > m.js;; esac`;
    const tasks = [{ id: 'a' }, { id: 'b', depends_on: ['a'] }];
    const project = dagProject(tasks, { ...agent(script), gates: NODE_TEST }, SUITE);
    expect((await project.alembic('run', '--yes', '--known-failures')).code).toBe(0);
    expect(callsOf(project)).toEqual(['a', 'a', 'b', 'b']);
    expect(project.read('../prompt.a.2')).toContain('"fine" failed, and not on the base');
  });

  it('is never excused for the task whose own it is', async () => {
    const config = { ...agent(), gates: NODE_TEST, knownFailures: true, verification: { loop: { maxAttempts: 1 } } };
    const project = dagProject([{ id: 'a', tests: ['old.test.js'] }], config, SUITE);
    expect(statusesOf(await project.json('run', '--yes'))).toEqual({ a: 'PARKED' });
  });

  it('is attributed in the same way by execute and check', async () => {
    const project = dagProject([{ id: 'a' }], { gates: NODE_TEST }, SUITE);
    project.write({ 'a.txt': 'new' });
    const asked = await project.alembic('execute', '--complete', 'a');
    expect([asked.code, asked.output]).toEqual([7, expect.stringContaining('already fails on the base')]);
    expect((await project.alembic('check', '--base', 'HEAD', '--known-failures')).code).toBe(0);
    await project.alembic('approve', 'latest', '--task-id', 'a');
    project.write({ 'm.js': 'exports.old = 1;\n' });
    expect((await project.alembic('check', '--base', 'HEAD', '--known-failures')).code).toBe(1);
  });
});

it('excuses the complaints that a named check has on the base, wherever they move, and no others', async () => {
  const script = `if [ $N = 1 ]; then echo 'var b;' >> old.js; else printf '\\n\\nvar a;\\n' > old.js; fi`;
  const checks = { vars: ['sh', '-c', '! grep -Hn "^var" "$PWD"/*.js'] };
  const project = dagProject(
    [{ id: 'a' }],
    { ...agent(script), checks, knownFailures: true },
    { 'old.js': 'var a;\n' },
  );
  expect((await project.alembic('run', '--yes')).code).toBe(0);
  expect(project.read('../prompt.a.2')).toContain('- old.js:2:var b;');
  expect((await project.alembic('why', 'a')).output).toMatch(/vars was red as on the base.*already fails on the base/);
});

describe('a base that nothing can excuse', () => {
  it('halts the run after two calls, which goes on without a third once the cause is mended', async () => {
    const gates = { test: ['sh', '-c', '"$OUTSIDE/runner"'] };
    const project = dagProject(TWO, { ...agent(), gates, knownFailures: true });
    const { output } = await project.alembic('run', '--yes');
    expect(output).toMatch(/a has failed twice just as the base does[\s\S]*hint: install the program/);
    expect(callsOf(project)).toEqual(['a', 'a']);

    project.write({ '../runner': '#!/bin/sh\n' });
    expect((await project.alembic('run', '--resume', 'latest')).code).toBe(0);
    expect(callsOf(project)).toEqual(['a', 'a', 'b']);
  });

  it('names the time limit', async () => {
    const project = dagProject(TWO, { ...agent(), gates: { test: ['sleep', '600'] }, gateTimeoutSeconds: 1 });
    expect((await project.alembic('run', '--yes')).output).toContain('hint: raise "gateTimeoutSeconds"');
    expect(callsOf(project)).toEqual(['a', 'a']);
  });

  it('may be mended by a task', async () => {
    const project = dagProject(TWO, { ...agent(), gates: { build: ['test', '-f', 'a.txt'] } });
    expect((await project.alembic('run', '--yes')).code).toBe(0);
    expect(callsOf(project)).toEqual(['a', 'b']);
  });
});

it.each(['build', 'test', 'lint'])('costs no call when %s fails once, and discloses the flake', async (gate) => {
  const gates = { [gate]: ['sh', '-c', '! rm "$OUTSIDE/armed"'] };
  const project = dagProject([{ id: 'a' }], {
    ...agent('touch a.txt "$OUTSIDE/armed"'),
    gates,
    verification: { enabled: false },
  });
  expect((await project.alembic('run', '--yes')).code).toBe(0);
  expect(callsOf(project)).toEqual(['a']);
  expect((await project.alembic('audit')).output).toContain('passed when it was run again: flaky');
});

it("excuses the base's type errors, and no new one", async () => {
  const script = `if [ $N = 1 ]; then echo 'var b;' >> old.js; else printf '\\nvar a;\\n' > old.js; fi`;
  const gates = { type: ['sh', '-c', '! grep -Hn "^var" old.js'] };
  const verification = {
    enabled: true,
    failToPass: { required: false },
    typeCheck: { enabled: true },
    mutation: { enabled: false },
  };
  const config = { ...agent(script), gates, verification, knownFailures: true };
  const project = dagProject([{ id: 'a' }], config, { 'old.js': 'var a;\n' });
  const report = await project.json('run', '--yes');
  expect([report.code, report.baseCheck.status, callsOf(project)]).toEqual([0, 'known', ['a', 'a']]);
  expect(project.read('../prompt.a.1')).toContain('complaints about old.js');
  expect(project.read('../prompt.a.2')).toContain('old.js:2:var b;');
  expect((await project.json('audit', 'latest')).faults).toEqual([]);
});

it('says when a red base runs on another Node than the project pins', async () => {
  const files = { ...SUITE, '.nvmrc': '12\n', 'package.json': { scripts: { test: 'node --test' } } };
  const project = dagProject([{ id: 'a' }], { ...agent(), gates: NODE_TEST, knownFailures: true }, files);
  const said = /this is Node [\d.]+, but \.nvmrc names 12/;
  expect((await project.alembic('doctor', '--run-gates')).stdout).toMatch(said);
  const report = await project.json('run', '--yes');
  expect([report.stderr, report.baseCheck.detail]).toEqual([expect.stringMatching(said), expect.stringMatching(said)]);
});

it('runs the tests on a Node that is too old to take a reporter', async () => {
  const project = dagProject(
    [{ id: 'a' }],
    { ...agent(), gates: { test: ['node', 'm.js'] }, verification: { enabled: true } },
    SUITE,
  );
  const refusing = `case "$NODE_OPTIONS $*" in *--test-reporter*) exit 9;; esac; exec '${process.execPath}' "$@"`;
  project.write({ '../old/node': `#!/bin/sh\n${refusing}\n` });
  project.env.PATH = `${project.outside}/old:${project.env.PATH}`;
  expect((await project.json('run', '--yes')).baseCheck.status).toBe('passed');
});

describe('a monorepo whose first package is red', () => {
  const member = (name: string, value: number) => ({
    [`${name}/package.json`]: { name },
    [`${name}/m.js`]: `exports.old = ${value}; exports.fine = 1;\n`,
    [`${name}/old.test.js`]: SUITE['old.test.js'],
  });
  const files = { ...member('a', 1), ...member('b', 2) };
  const breaking = (test: string[]) =>
    dagProject(
      [{ id: 'a' }],
      { ...agent('echo > b/m.js'), gates: { test }, knownFailures: true, verification: { loop: { maxAttempts: 1 } } },
      files,
    );
  const TEST = (name: string) => `node --test ${name}/old.test.js`;

  it('does not land work on a package whose tests were never reached', async () => {
    const report = await breaking(['sh', '-c', `${TEST('a')} && ${TEST('b')}`]).json('run', '--yes');
    expect([report.code, report.stderr]).toEqual([7, expect.stringContaining('none of the tests there ran')]);
  });

  it('has pnpm go on to the next package', async () => {
    const project = breaking(['pnpm', '-r', 'test']);
    project.write({
      '../bin/pnpm': `#!/bin/sh\n${TEST('a')} || [ "$npm_config_bail" != false ] || ${TEST('b')}; exit 1\n`,
    });
    project.env.PATH = `${project.outside}/bin:${project.env.PATH}`;
    expect((await project.json('run', '--yes')).stderr).toContain('b/old.test.js > fine');
  });
});

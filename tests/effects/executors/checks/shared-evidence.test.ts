import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hasSpareTest } from '../../../../src/core/analysis/suites/sharing.js';
import { dagProject, type Project } from '../../../support/project.js';

const NODE = { gates: { test: ['node', '--test'] } };
const VERIFIED = { ...NODE, verification: { enabled: true, mutation: { enabled: false } } };
const header = "const test = require('node:test'), assert = require('node:assert');\n";
const check = (name: string, call: string, result: number) =>
  `test('${name}', () => assert.equal(require('./${call.split('(')[0]}.js')(${call.split('(')[1]}, ${result}));\n`;
const MUL = {
  'mul.js': 'module.exports = (a, b) => a * b;\n',
  'mul.test.js': header + check('multiplies', 'mul(2, 3)', 6) + check('by zero', 'mul(7, 0)', 0),
};
const DIV = {
  'div.js': 'module.exports = (a, b) => a / b;\n',
  'div.test.js': header + check('divides', 'div(8, 2)', 4),
};

async function begun(tasks: object[] = [{ id: 'mul' }, { id: 'div' }]) {
  const project = dagProject(tasks, VERIFIED);
  await project.alembic('execute', '--next');
  return project;
}
const complete = (project: Project, id: string) => project.alembic('execute', '--complete', id);

describe('a task with no work', () => {
  it("passes neither on a sibling's tests, nor on its own old ones after a reset", async () => {
    const project = await begun();
    project.write(MUL);
    expect((await complete(project, 'mul')).code).toBe(0);
    project.write({ 'mul.test.js': null, 'renamed.test.js': MUL['mul.test.js'] });
    expect(await complete(project, 'div')).toMatchObject({ code: 4, stdout: expect.stringContaining('other tasks') });
    project.write({ ...MUL, 'renamed.test.js': null });
    await project.alembic('execute', '--reset', 'mul');
    // It is the second such attempt at `div`, which therefore waits for a person.
    expect([(await complete(project, 'mul')).code, (await complete(project, 'div')).code]).toEqual([4, 7]);
  });

  it('does not pass on what a pull brought in, though pushed work of its own counts', async () => {
    const project = await begun();
    const [origin, other] = [join(project.outside, 'origin'), join(project.outside, 'other')];
    project.git('clone', '-q', '--bare', '.', origin);
    project.git('remote', 'add', 'origin', origin);
    project.git('clone', '-q', origin, other);
    project.write(Object.fromEntries(Object.entries(MUL).map(([name, text]) => [join(other, name), text])));
    for (const args of [
      ['add', '.'],
      ['commit', '-qm', 'mul'],
      ['push', '-q'],
    ])
      project.git('-C', other, ...args);
    project.git('pull', '-q', 'origin', 'main');
    expect(await complete(project, 'div')).toMatchObject({ code: 4, stdout: expect.stringContaining('with a pull') });

    project.commit(DIV);
    project.git('push', '-q', 'origin', 'main');
    expect([(await complete(project, 'div')).code, (await complete(project, 'mul')).code]).toEqual([0, 4]);
    expect((await project.alembic('audit', 'latest')).code).toBe(0);
  });
});

describe('siblings that were written together', () => {
  it.each([
    ['name no tests', [{ id: 'mul' }, { id: 'div' }]],
    ['name theirs', [{ id: 'mul' }, { id: 'div', tests: ['div.test.js'] }]],
  ])('are completed one by one when they %s, and leave nothing for a third', async (_, tasks) => {
    const project = await begun([...tasks, { id: 'idle' }]);
    project.write({ ...MUL, ...DIV });
    const codes = [];
    for (const id of ['mul', 'div', 'idle']) codes.push((await complete(project, id)).code);
    expect(codes).toEqual([0, 0, 4]);
  });

  it('each need a test to themselves', () => {
    const [a, b] = ['a', 'b'].map((name) => ({ file: 't.js', name })) as [never, never];
    const used = (...tests: never[]) => ({ tests, named: true });
    expect(hasSpareTest([a], [used(a, b)])).toBe(true);
    expect(hasSpareTest([a], [used(a, b), used(b)])).toBe(false);
    expect(hasSpareTest([], [])).toBe(false);
  });
});

describe('a config that does not mention verification', () => {
  const BROKEN = { 'mul.js': 'module.exports = () => 0;\n', 'mul.test.js': null };

  it.each([
    [NODE, false],
    [{ ...NODE, verification: { enabled: false } }, true],
  ])('guards the existing tests: %j', async (config, isDone) => {
    const project = dagProject([{ id: 'a' }], config, MUL);
    project.write(BROKEN);
    expect((await complete(project, 'a')).code === 0).toBe(isDone);
  });

  it('demands no red test, and lets tests be added to a runner that gives only an exit code', async () => {
    const gates = { test: ['sh', '-ec', 'sh tests/old.sh; sh tests/new.sh'] };
    const project = dagProject([{ id: 'a' }, { id: 'b' }], { gates }, { 'tests/old.sh': 'true\n' });
    project.write({ 'tests/old.sh': 'true\ntest -d tests\n', 'tests/new.sh': 'true\n' });
    expect((await complete(project, 'a')).code).toBe(0);
    project.write({ 'README.md': 'words\n' });
    expect((await complete(project, 'b')).code).toBe(0);
  });
});

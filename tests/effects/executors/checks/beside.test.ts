// A runner that gives only an exit code cannot be trusted to keep test files apart, so its old tests run whole.
import { availableParallelism } from 'node:os';
import { describe, expect, it } from 'vitest';
import { dagProject, type Files } from '../../../support/project.js';

const RUN_ALL = 'for file in test/*.sh; do sh $file || exit 1; done';
/** On new source, says whether another copy of the suite starts before this one ends. */
const meeting = (tenths: number) => `
  [ -f src/a.txt ] || exit 0
  echo $TMPDIR >> $OUTSIDE/started
  for n in $(seq ${tenths}); do [ $(wc -l < $OUTSIDE/started) -gt 1 ] && { echo met >> $OUTSIDE/met; exit 0; }; sleep 0.1; done`;
const feature = (name: string): Files => ({
  [`src/${name}.txt`]: name,
  [`test/${name}.sh`]: `test -f src/${name}.txt`,
});

async function afterFirstTask(files: Files, config: object = {}, task: object = {}) {
  const tasks = [{ id: 'first', failToPass: false }, { id: 'a', ...task }, { id: 'b' }, { id: 'spare' }];
  const verification = { enabled: true, mutation: { enabled: false } };
  const project = dagProject(tasks, { gates: { test: ['sh', '-c', RUN_ALL] }, verification, ...config }, files);
  expect((await project.alembic('execute', '--complete', 'first')).code).toBe(0);
  return project;
}

describe.runIf(process.platform === 'linux' && availableParallelism() > 1)('the old tests', () => {
  it('run beside the gate, with a temporary folder of their own, and not again', async () => {
    const project = await afterFirstTask({ 'test/0.sh': meeting(300) });
    project.write(feature('a'));
    expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
    expect(project.read('../met')).toBe('met\nmet\n');
    expect(new Set(project.read('../started').trim().split('\n')).size).toBe(2);
  });

  it.each([
    ['checkConcurrency is 1', { checkConcurrency: 1 }, {}],
    ['the task names its tests', {}, { tests: ['test/a.sh'] }],
  ])('wait for the gate if %s', async (_, config, task) => {
    const project = await afterFirstTask({ 'test/0.sh': meeting(10) }, config, task);
    project.write(feature('a'));
    expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
    expect(project.read('../met')).toBe('met\n');
  });

  it('cost honest work nothing if two copies of the suite clash, and then wait their turn', async () => {
    const clashes = meeting(300).replace('echo met', '[ $(wc -l < $OUTSIDE/started) -gt 2 ] || exit 1; echo met');
    const project = await afterFirstTask({ 'test/0.sh': clashes });
    project.write(feature('a'));
    expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);

    project.write({ ...feature('b'), '../started': 'one\ntwo\n' });
    expect((await project.alembic('execute', '--complete', 'b')).code).toBe(0);
    const [, , gate, old] = project.read('../started').split('\n');
    expect(old).toBe(gate);
  });

  it('still show a failure that the changed tests hide', async () => {
    const project = await afterFirstTask({ 'src/n.txt': '1', 'test/n.sh': 'grep -q 1 src/n.txt' });
    project.write({ 'src/n.txt': '2', 'test/n.sh': 'grep -q 2 src/n.txt' });
    const { code, stdout, stderr } = await project.alembic('execute', '--complete', 'a');
    expect(code).not.toBe(0);
    expect(stdout + stderr).toContain('fails on the new source as the base has it');
  });
});

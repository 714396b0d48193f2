import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject, GREEN_GATES, type Project, shellAgent } from '../support/project.js';
import { onlyOnPath } from '../support/verification.js';

const DAG = { tasks: [{ id: 'work', subtask_prompt: 'Do the work.' }] };

/** Each attempt saves its prompt, and copies in the files of its own folder outside the project. */
const AGENT = shellAgent('cat > "$OUTSIDE/prompt-$ALEMBIC_ATTEMPT"; cp -R "$OUTSIDE/attempt-$ALEMBIC_ATTEMPT/." .');

function projectWith(verification: object, files = {}, gates = {}) {
  const config = {
    gates: { ...GREEN_GATES, ...gates },
    agents: { default: AGENT },
    verification: { enabled: true, ...verification },
  };
  return createProject({ 'alembic.config.json': config, 'alembic.dag.yaml': DAG, ...files });
}

async function retry(project: Project, ...flags: string[]) {
  await project.alembic('execute', '--reset', 'work');
  return project.alembic('execute', '--complete', 'work', ...flags);
}

describe('mutation', () => {
  const OLD = 'export const double = (n) => n * 2;\n';
  const SOURCE = `${OLD}export const isAdult = (age) => age >= 18;\n`;
  const testOf = (age: number) => `import assert from 'node:assert';
import test from 'node:test';
import { isAdult } from './age.mjs';

test('knows adults', () => assert.deepStrictEqual([isAdult(5), isAdult(${age})], [false, true]));
`;

  function nodeProject() {
    const files = { '.gitignore': 'node_modules\n', 'age.mjs': OLD };
    return projectWith({ mutation: { minScore: 1 } }, files, { test: ['node', '--test'] });
  }
  const installStryker = ({ root }: Project) =>
    symlinkSync(join(import.meta.dirname, 'js/node_modules'), join(root, 'node_modules'));

  it('execute exits with 3 without Stryker, and with it mutates old code only under --full-mutation', async () => {
    const project = nodeProject();
    project.write({ 'age.mjs': SOURCE, 'age.test.mjs': testOf(18) });
    const missing = await project.alembic('execute', '--complete', 'work');
    expect(missing).toMatchObject({ code: 3, output: expect.stringContaining('@stryker-mutator/core') });

    installStryker(project);
    const full = await retry(project, '--full-mutation');
    expect(full).toMatchObject({ code: 1, output: expect.stringContaining('`n * 2` became `n / 2`') });
    expect(await retry(project)).toMatchObject({ code: 0 });
  });

  it('leaves out a test that is red on the base, which neither stops the work nor kills a mutant', async () => {
    const red = "test('legacy', () => assert.fail());\n";
    const project = nodeProject();
    project.commit({ 'age.test.mjs': `import assert from 'node:assert';\nimport test from 'node:test';\n${red}` });
    installStryker(project);
    project.write({ 'age.mjs': SOURCE, 'age.test.mjs': testOf(40) + red });
    const weak = await project.alembic('execute', '--complete', 'work', '--known-failures');
    expect(weak).toMatchObject({ code: 1, output: expect.stringContaining('`age >= 18` became `age > 18`') });
    project.write({ 'age.test.mjs': testOf(18) + red });
    expect(await retry(project, '--known-failures')).toMatchObject({ code: 0 });
  });

  it('run gives the survivors to the next attempt', async () => {
    const project = nodeProject();
    installStryker(project);
    project.write({
      '../attempt-1/age.mjs': SOURCE,
      '../attempt-1/age.test.mjs': testOf(40),
      '../attempt-2/age.mjs': SOURCE,
      '../attempt-2/age.test.mjs': testOf(18),
    });
    const run = await project.json('run', 'alembic.dag.yaml', '--yes');
    expect(run).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 2 }] });
    expect(project.read('../prompt-2')).toContain('`age >= 18` became `age > 18`');
  });

  it('run exits with 3 without Stryker', async () => {
    const project = nodeProject();
    project.write({ '../attempt-1/age.mjs': SOURCE, '../attempt-1/age.test.mjs': testOf(18) });
    expect(await project.alembic('run', 'alembic.dag.yaml', '--yes')).toMatchObject({ code: 3 });
  });
});

describe('the formal gate', () => {
  const one = (body: string) => `// @dare-formal\nmethod One() returns (r: int) ensures r == 1 { ${body} }\n`;
  const formalProject = (formal: object) =>
    projectWith({
      failToPass: { required: false },
      antiTamper: { enabled: false },
      mutation: { enabled: false },
      formal,
    });

  it('execute --formal refuses an assumption, and says what an honest proof proved', async () => {
    const project = formalProject({ enabled: false });
    project.write({ 'one.dfy': one('assume false;') });
    const assumed = await project.alembic('execute', '--complete', 'work', '--formal');
    expect(assumed).toMatchObject({ code: 1, output: expect.stringContaining('the change adds `assume false`') });

    project.write({ 'one.dfy': one('r := 1;') });
    const proved = await retry(project, '--formal');
    expect(proved).toMatchObject({ code: 0, output: expect.stringContaining('Dafny proved One in one.dfy') });
  });

  it('execute exits with 5 for the missing prover that --formal-backend names, and with 0 under --no-formal', async () => {
    const project = formalProject({ enabled: true });
    onlyOnPath(project);
    project.write({ 'one.dfy': one('r := 2;') });
    const missing = await project.alembic('execute', '--complete', 'work', '--formal-backend', 'verus');
    expect(missing).toMatchObject({ code: 5, output: expect.stringContaining('Verus is not installed') });
    expect(await retry(project, '--no-formal')).toMatchObject({ code: 0 });
  });

  it("run repairs a proof from Dafny's error", async () => {
    const project = formalProject({ enabled: true });
    project.write({ '../attempt-1/one.dfy': one('r := 2;'), '../attempt-2/one.dfy': one('r := 1;') });
    const run = await project.json('run', 'alembic.dag.yaml', '--yes');
    expect(run).toMatchObject({ code: 0, tasks: [{ status: 'DONE', attempts: 2 }] });
    expect(project.read('../prompt-2')).toContain('one.dfy:2: A postcondition might not hold');
    expect(JSON.stringify(project.events())).toContain('"repairIterations":1');
  });

  it('run exits with 5 without the prover', async () => {
    const project = formalProject({ enabled: true });
    onlyOnPath(project);
    project.write({ '../attempt-1/one.dfy': one('r := 1;') });
    expect(await project.alembic('run', 'alembic.dag.yaml', '--yes')).toMatchObject({ code: 5 });
  });
});

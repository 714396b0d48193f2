import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../src/core/base/limits.js';
import { createProject, GREEN_GATES } from '../../support/project.js';

const DAG = 'tasks:\n  - id: año\n    subtask_prompt: Añade\n  - id: 2\n    subtask_prompt: b\n    depends_on: año\n';
const CONFIG = JSON.stringify({ gates: GREEN_GATES, agents: { default: { command: ['true'] } } }, null, 2);

async function dryRun(files: Record<string, string>, env = {}) {
  const project = createProject({ 'alembic.dag.yaml': DAG, 'alembic.config.json': CONFIG });
  project.write(files);
  const { exitCode, stdout } = await project.start(['run', '--dry-run', '--json'], { env });
  return { code: exitCode, ...JSON.parse(stdout) };
}

describe('a file as people save it', () => {
  it.each([
    ['a byte-order mark and CRLF', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR alone, and decomposed accents', (text: string) => text.replaceAll('\n', '\r').normalize('NFD')],
  ])('gives the same tasks with %s', async (_, saved) => {
    const { tasks } = await dryRun({ 'alembic.dag.yaml': saved(DAG), 'alembic.config.json': saved(CONFIG) });
    expect(tasks).toMatchObject([{ id: 'año' }, { id: '2', dependsOn: ['año'] }]);
  });

  it.each([
    ['alembic.dag.yaml', `\`\`\`yaml\n${DAG}\`\`\`\n`, /remove the ``` lines/],
    ['alembic.dag.yaml', DAG.replace('    depends_on', '\u00a0\u00a0\u00a0\u00a0depends_on'), /no-break space.*yaml:6/],
    ['alembic.dag.yaml', `${DAG}tier: T4\n`, /"tier" is outside any task.*yaml:7/],
    ['alembic.config.json', '{ \u201cstack\u201d: "node" }', /curly quotes/],
  ])('names what is wrong with %s: %#', async (name, text, cause) => {
    const { code, error } = await dryRun({ [name]: text });
    expect([code, `${error.message} ${error.hint}`]).toEqual([2, expect.stringMatching(cause)]);
  });
});

describe('past a limit', () => {
  const aliases = Array.from({ length: 20 }, (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  it.each([
    ['size', `${DAG}#${'x'.repeat(LIMITS.fileBytes)}`, /larger than 16 MiB/],
    ['tasks', `tasks:\n${'- id: a\n'.repeat(LIMITS.tasks + 1)}`, /may have 50000 tasks, not 50001/],
    ['values', `tasks: [${'a,'.repeat(7_000_000)}]`, /more than 1000000 values/],
    ['nesting', `tasks: ${'['.repeat(500_000)}`, /nested more than 64 deep/],
    ['aliases', `x-0: &a0 a\n${aliases.join('\n')}\n${DAG}`, /once its aliases are expanded/],
  ])('refuses %s within a small heap', async (_, text, cause) => {
    const { code, error } = await dryRun({ 'alembic.dag.yaml': text }, { NODE_OPTIONS: '--max-old-space-size=128' });
    expect([code, error.message]).toEqual([2, expect.stringMatching(cause)]);
  });
});

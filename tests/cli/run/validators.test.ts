import { expect, it } from 'vitest';
import { createProject, GREEN_GATES, withAgent } from '../../support/project.js';

const PASS = `echo '{"verdict": "pass", "score": 1}'`;

function validatedBy(script) {
  const mission = { units: [{ id: 'a', prompt: 'Write app.js' }], skipScrutiny: true };
  const project = createProject({
    'alembic.config.json': {
      gates: { ...GREEN_GATES, build: ['sh', '-c', 'mkdir -p dist && cp app.js dist/'] },
      ...withAgent(`if [ $ALEMBIC_ROLE = builder ]; then echo '// new' > app.js; else ${script}; fi`),
    },
    '.gitignore': 'dist\n',
    'app.js': '// old\n',
    'notes.json': '[]\n',
    'GOAL.md': '# An app\n',
    'alembic.plan.ts': `export const run = (h) => h.mission(${JSON.stringify(mission)});`,
  });
  return { project, run: () => project.json('run', '--goal', 'GOAL.md', '--plan', 'alembic.plan.ts', '--yes') };
}

it('gives the user-testing validator a built tree to write to, and keeps nothing of that', async () => {
  const { project, run } = validatedBy(`cp dist/app.js $OUTSIDE/seen; echo [1] > notes.json; touch try.js; ${PASS}`);
  const report = await run();
  expect(report.code).toBe(0);
  expect(project.read('../seen')).toBe('// new\n');
  expect(project.git('diff', '--name-only', 'HEAD', report.run.branch)).toBe('app.js');
});

it('does not count the pass of a validator that edited the source', async () => {
  const report = await validatedBy(`echo '// mended' > app.js; ${PASS}`).run();
  expect(report).toMatchObject({ code: 1, run: { reason: expect.stringContaining('it edited app.js') } });
});

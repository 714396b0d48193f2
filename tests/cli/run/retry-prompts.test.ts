import { expect, it } from 'vitest';
import { dagProject, withAgent } from '../../support/project.js';

const SAVE = 'cat > "$OUTSIDE/prompt.$ALEMBIC_TASK_ID.$ALEMBIC_ATTEMPT"';

it('shows a buried failure, its whole log, the failures before it and what the agent said', async () => {
  const suite = `const t = require('node:test'), assert = require('assert');
t('rounds half to even', () => assert.equal(require('./m').v, 1));
for (let i = 0; i < 300; i++) t('case ' + i, () => assert.ok(i >= 0));`;
  const script = `${SAVE}; cp .git/last-failure.log "$OUTSIDE"; echo "exports.v = 4$ALEMBIC_ATTEMPT;" > m.js; echo "try $ALEMBIC_ATTEMPT"`;
  const config = {
    ...withAgent(script),
    gates: { test: ['node', '--test'] },
    verification: { loop: { maxAttempts: 3 } },
  };
  const project = dagProject([{ id: 'a' }], config, { 'm.js': 'exports.v = 1;', 'm.test.js': suite });
  await project.alembic('run', '--yes');
  expect(project.read('../prompt.a.3')).toMatch(
    /rounds half to even[\s\S]*42 == 1[\s\S]*whole log is in \.git\/last-failure\.log[\s\S]*failed before that[\s\S]*try 2/,
  );
  expect(project.read('../last-failure.log')).toContain('case 150');
});

it("gives a child the end of its parent's long answer", async () => {
  const script = `${SAVE}; touch $ALEMBIC_TASK_ID; seq 3000; echo "The table is called accounts."`;
  const project = dagProject([{ id: 'a' }, { id: 'b', depends_on: ['a'] }], withAgent(script));
  await project.alembic('run', '--yes');
  expect(project.read('../prompt.b.1')).toContain('The table is called accounts.');
});

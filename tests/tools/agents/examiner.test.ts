import { expect, it, onTestFinished } from 'vitest';
import { dagProject, shellAgent } from '../../support/project.js';
import { RIG_AGENTS, startRig } from './rig.js';

const EDGE = "require('node:test')('negative', () => require('assert').equal(require('./m').sign(-4), -1));\n";
const REJECT = { verdict: 'reject', counterexamples: [{ file: 'edge.test.js', requirement: '-1 for a negative one' }] };
const BUILDER = 'echo "exports.sign = (x) => (x > 0 ? 1 : 1 - $ALEMBIC_ATTEMPT);" > m.js';

it.each(RIG_AGENTS)(
  'the real %s, as critic, runs the tests and writes a counterexample that is confirmed',
  async (agent) => {
    const rig = await startRig(agent, ({ prompt, results }) => {
      if (prompt.includes('1 - 2')) return { answer: { verdict: 'accept' } };
      if (results.length === 0) return { write: 'edge.test.js', content: EDGE };
      return results.length === 1 ? { shell: 'node --test edge.test.js' } : { answer: REJECT };
    });
    onTestFinished(() => rig.stop());
    const project = dagProject(
      [{ id: 'sign', subtask_prompt: 'Add sign(x): 1 for a positive number, and -1 for a negative one.' }],
      { gates: { test: ['node', '--test'] }, agents: { default: shellAgent(BUILDER), critic: rig.profile } },
      { 'm.js': '', 'old.test.js': "require('node:test')('old', () => {});\n" },
    );

    const { exitCode, stdout, stderr } = await project.start(['run', '--yes', '--json'], { env: rig.env });
    expect(exitCode, stderr).toBe(0);
    const examination = { outcome: 'accepted', agent: 'critic', counterexamples: [{ file: { path: 'edge.test.js' } }] };
    expect(JSON.parse(stdout).tasks).toMatchObject([{ attempts: 2, examination }]);
    expect(rig.requests.flatMap(({ results }) => results).join('\n')).toContain('ERR_ASSERTION');
    expect(rig.requests.at(-1)?.remembered).toEqual([]);
  },
);

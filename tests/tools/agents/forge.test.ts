import { expect, it, onTestFinished } from 'vitest';
import { ANSWERS, stepOf } from '../../core/workflows/forge/answers.js';
import { createProject, GREEN_GATES } from '../../support/project.js';
import { type ModelReply, type ModelRequest, startRig } from './rig.js';

const SCORES = { feasibility: 9, revenue: 8, customerExperience: 8, timeToMarket: 9, risk: 9 };

function play({ prompt, results }: ModelRequest): ModelReply {
  const step = stepOf(prompt);
  if (step === 'research') {
    const read = { call: { name: 'Read', input: { file_path: 'NOTES.txt' } } };
    return results.length === 0 ? read : { answer: { ...ANSWERS.research, findings: results[0] } };
  }
  if (step) return { answer: ANSWERS[step] };
  if (prompt.includes('# Council')) return { answer: { scores: SCORES, rationale: 'Small and useful.' } };
  if (prompt.includes('# How to examine')) return { answer: { verdict: 'accept' } };
  if (prompt.includes('# Validate milestone')) return { answer: { verdict: 'pass', score: 0.9, findings: [] } };
  return results.length === 0 ? { write: 'hello.txt', content: 'hello\n' } : { say: 'Written.' };
}

it('forge, the council, a builder, the examiner and the validators all work through the real Claude Code', async () => {
  const rig = await startRig('claude', play);
  onTestFinished(() => rig.stop());
  const project = createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { default: rig.profile } },
    'NOTES.txt': 'Greetings are in lower case.',
  });
  const alembic = (...args: string[]) => project.start(args, { env: rig.env });

  const forged = await alembic('forge', 'Greet the user', '--out', '.');
  expect(forged.exitCode, forged.stdout).toBe(0);
  expect(project.read('RESEARCH.md')).toContain('Greetings are in lower case.');

  const ran = await alembic('run', '--goal', 'GOAL.md', '--plan', 'alembic.plan.ts', '--council', '--yes', '--json');
  expect(ran.exitCode, ran.stderr).toBe(0);
  const { run } = JSON.parse(ran.stdout);
  expect(project.git('show', `${run.branch}:hello.txt`)).toBe('hello');
  const roles = project.events(run.id).flatMap(({ type, data }) => (type === 'agent.requested' ? [data.role] : []));
  expect(roles.join(' ')).toBe('council council council builder examiner validator validator');
  const mayWrite = (words: string) =>
    rig.requests.filter(({ prompt }) => prompt.includes(words)).map(({ tools }) => tools.includes('Write'));
  expect(mayWrite('# Council')).toEqual([false, false, false]);
  expect(mayWrite('its scrutiny validator')).toEqual([false]);
  expect(mayWrite('its user-testing validator')).toEqual([true]);
});

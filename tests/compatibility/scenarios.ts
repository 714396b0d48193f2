import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ANSWERS, unitsWith } from '../core/workflows/forge/answers.js';
import { projectAnswering } from '../core/workflows/forge/project.js';
import { createProject, dagProject, GREEN_GATES, type Project, withAgent } from '../support/project.js';

// Runs that between them write every type of event.

/** Runs a command line as the user "fixture", and expects its exit code. */
async function give(project: Project, line: string, code = 0) {
  project.env.ALEMBIC_ACTOR = 'fixture';
  const result = await project.alembic(...line.split(' '));
  expect(result.code, `${line}\n${result.output}`).toBe(code);
}

async function execute() {
  const task = (id: string, fields = {}) => ({ id, subtask_prompt: `Do ${id}.`, ...fields });
  const tasks = [task('old'), task('sum', { tests: 'sum.test.js' }), task('docs'), task('rival')];
  const project = createProject({
    'package.json': { type: 'module', scripts: { test: 'node --test' } },
    'alembic.config.json': { gates: { ...GREEN_GATES, test: ['npm', 'test'] } },
    'alembic.dag.yaml': { tasks: [...tasks, task('dropped'), task('legal', { tier: 'T4' })] },
    '.dare/state.json': { tasks: { old: { status: 'DONE', output: 'From DARE.' } } },
    'sum.js': 'export const sum = (a, b) => a;\n',
    'sum.test.js': `import { equal } from 'node:assert';\nimport test from 'node:test';\nimport { sum } from './sum.js';\ntest('adds', () => equal(sum(2, 3), 5));\n`,
  });
  await give(project, 'execute --next --parallel-hint');
  await give(project, 'execute --baseline sum');
  await give(project, 'execute --complete sum', 1);
  project.write({ 'sum.js': 'export const sum = (a, b) => a + b;\n' });
  await give(project, 'execute --complete sum --output Added --tokens 900 --duration 4000');
  await give(project, 'execute --fail docs --reason offline');
  await give(project, 'execute --reset docs');
  await give(project, 'execute --block docs --reason unclear');
  await give(project, 'reject latest --task-id docs --reason no');
  await give(project, 'propose latest');
  await give(project, 'approve latest --task-id docs --reason clarified');

  project.write({
    'alembic.dag.yaml': { tasks: [...tasks, task('dropped'), task('legal', { tier: 'T4' }), task('new')] },
  });
  await give(project, 'execute --next');
  project.write({
    'alembic.dag.yaml': { tasks: [...tasks, task('legal', { tier: 'T4', title: 'Terms' }), task('new')] },
  });
  await give(project, 'amend --reason smaller');

  const { worktrees } = await project.json('execute', '--complete', 'rival', '--best-of', '2');
  project.write({ [`${worktrees[0]}/rival.txt`]: 'one\n', [`${worktrees[1]}/rival.txt`]: 'two\n' });
  await give(project, 'execute --complete rival --best-of 2');
  await give(project, 'execute --complete new --full-mutation', 3);
  await give(project, 'cancel latest --reason enough');
  return project;
}

async function dag() {
  const agent =
    'echo "$ALEMBIC_TASK_ID $ALEMBIC_ATTEMPT" > $ALEMBIC_TASK_ID.txt; [ $ALEMBIC_TASK_ID = first ] || sleep 0.5';
  const project = dagProject([{ id: 'first' }, { id: 'second' }, { id: 'last', depends_on: ['first', 'second'] }], {
    ...withAgent(agent),
    gates: { test: ['sh', '-c', "sleep 3; ! grep -s 'first 1' first.txt"] },
    setup: ['fixture-setup'],
    publish: { branch: 'course' },
  });
  await give(project, 'run --yes --task-budget-tokens 0', 7);
  await give(project, 'run --resume latest --task-budget-tokens 1000', 1);
  project.write({ '../bin/fixture-setup': '#!/bin/sh\n' });
  project.env.PATH = `${project.outside}/bin:${project.env.PATH}`;
  await give(project, 'fork latest');
  await give(project, 'run --resume latest');
  return project;
}

const JUDGING_AGENT = `
once() { [ -e "$OUTSIDE/$1" ] && return 1; touch "$OUTSIDE/$1"; }
case $ALEMBIC_ROLE in
  builder) echo "$ALEMBIC_TASK_ID" >> "$ALEMBIC_TASK_ID.txt" ;;
  council) echo '{"scores": {"feasibility": 9, "revenue": 7, "customerExperience": 8, "timeToMarket": 9, "risk": 8}}' ;;
  lens) echo '{"findings": [{"severity": "suggestion", "message": "Add a comment."}]}' ;;
  validator) if [ -e "$OUTSIDE/strict" ] && once rejected; then echo '{"verdict": "fail", "score": 0.2, "findings": ["Too short."]}'
    else echo '{"verdict": "pass", "score": 0.9}'; fi ;;
  *) if [ -e "$OUTSIDE/strict" ] && once crashed; then exit 1; fi; head -n 1 ;;
esac`;

const PLAN = `export const meta = { name: 'Greetings', phases: ['think', 'build'] };

export async function run(h) {
  const words = await h.phase('think', () => h.swarm({ promptTemplate: 'hello {{item}}', items: ['en', 'es'] }));
  const [first] = await Promise.race([h.agent('quick').then(() => ['agent']), h.sleep(5).then(() => ['sleep'])]);
  h.log(first, await h.now(), await h.random(), await h.council({ question: 'Go on?' }));
  await h.mission({
    units: [
      { id: 'greet', prompt: words.join(), proof: ['test -s greet.txt'], fulfills: ['VAL-001'] },
      { id: 'terms', prompt: 'Write the terms.', proof: ['test -s terms.txt'], markers: ['legal'] },
    ],
  });
  h.log(await h.agent('thanks'));
}
`;

const RUN_PLAN = 'run --goal GOAL.md --plan alembic.plan.js --yes';

const planProject = () =>
  createProject({
    'alembic.config.json': { gates: GREEN_GATES, ...withAgent(JUDGING_AGENT) },
    'GOAL.md': '# Greet the user\n',
    'validation-contract.md': '### VAL-001: it greets\n',
    'alembic.plan.js': PLAN,
  });

async function plan() {
  const project = planProject();
  project.write({ '../strict': '' });
  await give(project, `${RUN_PLAN} --council --coordinated`, 1);
  await give(project, 'run --resume latest', 7);
  await give(project, 'approve latest --task-id terms');
  await give(project, 'run --resume latest', 7);
  await give(project, 'approve latest --task-id m1-fix-1');
  await give(project, 'run --resume latest');
  return project;
}

async function unfinishedPlan() {
  const project = planProject();
  await give(project, RUN_PLAN, 7);
  return project;
}

async function forge() {
  const project = projectAnswering({ issues: [unitsWith({ proof: ['true'] }), ANSWERS.issues] });
  await give(project, 'forge Greet');
  return project;
}

const EXAMINED_AGENT = `
[ $ALEMBIC_ROLE = examiner ] || { echo "exports.n = $ALEMBIC_ATTEMPT;" > n.js; exit; }
echo "require('node:test')('two', () => require('assert').ok(require('./n').n >= 2));" > two.test.js
if node --test two.test.js >/dev/null; then echo '{"verdict": "accept"}'
else echo '{"verdict": "reject", "counterexamples": [{"file": "two.test.js", "requirement": "at least two"}]}'; fi`;

async function steered() {
  const project = dagProject([{ id: 'count', subtask_prompt: 'Let n.js export an n of at least two.' }], {
    ...withAgent(EXAMINED_AGENT),
    gates: { test: ['node', '--test'] },
    verification: { examiner: { agent: 'default' } },
  });
  await give(project, 'run --yes');
  await give(project, 'note latest Briefly.');
  await give(project, 'rework latest --task-id count --reason Higher.');
  await give(project, 'run --resume latest');
  project.commit({ 'other.txt': 'moved\n' });
  await give(project, 'sync latest');
  return project;
}

async function reworkedPlan() {
  const project = await unfinishedPlan();
  await give(project, 'approve latest --task-id terms');
  await give(project, 'run --resume latest');
  await give(project, 'rework latest --task-id greet --reason Warmer.');
  await give(project, 'run --resume latest');
  return project;
}

async function streamed() {
  const spender = join(import.meta.dirname, '../effects/executors/agents/spender.mjs');
  const agent = { type: 'claude', command: ['node', 'spender.mjs', '/dev/null', 'usual'] };
  const config = { agents: { default: agent }, budget: { usd: 5 }, verification: { enabled: false } };
  const project = dagProject([{ id: 'a8', subtask_prompt: 'Write a8.' }], config, {
    'spender.mjs': readFileSync(spender, 'utf8'),
  });
  await give(project, 'run --yes');
  return project;
}

export const SCENARIOS = {
  execute,
  dag,
  plan,
  forge,
  steered,
  streamed,
  'reworked-plan': reworkedPlan,
  'unfinished-plan': unfinishedPlan,
};

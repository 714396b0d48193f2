import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  createProject,
  type Files,
  GREEN_GATES,
  type Project,
  shellAgent,
  statusesOf,
  until,
} from '../support/project.js';

// "Coda, Mission e Forge: os gates", claim by claim, through the CLI. Each command of its copy-paste block is here as
// it is written, but for the `sed`, which reads the original's source. The rules in detail are in tests/gates,
// and its claims about forge in tests/forge.

const RUN = 'alembic run --goal GOAL.md --plan alembic.plan.ts --yes';

const SHA_256 = /^[\w-]{43}$/;

const AGENT = `echo "$ALEMBIC_ROLE" >> "$OUTSIDE/calls"
case $ALEMBIC_ROLE in
  builder) echo made > "$ALEMBIC_TASK_ID.txt" ;;
  plan) echo "an answer" ;;
  council) n=$(cat "$OUTSIDE/score"); echo '{"scores":{"feasibility":'$n',"revenue":'$n',"customerExperience":'$n',"timeToMarket":'$n',"risk":'$n'}}' ;;
  validator) cat "$OUTSIDE/verdict" ;;
  lens) echo '{"findings":[{"severity":"critical","message":"I object"}]}' ;;
esac`;

const unit = (id: string, fields = {}) => ({ id, prompt: `make ${id}`, proof: [`[[ -f ${id}.txt ]]`], ...fields });
const mission = (...units: object[]) => `await h.mission(${JSON.stringify({ units })});`;
const planOf = (body: string) =>
  `export const meta = { name: 'spec', phases: [] };\nexport async function run(h: any) {\n${body}\n}\n`;

function planProject(body: string, files: Files = {}) {
  return createProject({
    'alembic.config.json': { gates: GREEN_GATES, agents: { default: shellAgent(AGENT) } },
    'GOAL.md': '# Make things\n',
    'alembic.plan.ts': planOf(body),
    '../calls': '',
    '../score': '8',
    '../verdict': { verdict: 'pass', score: 0.9 },
    ...files,
  });
}

const typed = (project: Project, line: string) => project.alembic(...line.split(' ').slice(1));
const fileOf = (project: Project, path: string) => project.read(join(project.runDir(), path));
const linesOf = (project: Project, path: string) =>
  fileOf(project, path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The roles of the agents that were called since this was last asked. */
function newCalls(project: Project) {
  const calls = project.read('../calls').trim().replaceAll('\n', ' ');
  project.write({ '../calls': '' });
  return calls;
}

describe('the pipeline of five gates', () => {
  it('goes Scope, Council, Proof, Validator, Publish, and leaves the dossier in the run folder', async () => {
    const contract = '### VAL-A-001: a is made\n';
    const project = planProject(mission(unit('a', { fulfills: ['VAL-A-001'] })), {
      'validation-contract.md': contract,
    });
    const { code, output } = await typed(project, `${RUN} --council`);
    expect(code, output).toBe(0);
    expect(output).toMatch(/scope +passed.*\ncouncil +passed.*\nproof +passed.*\nvalidator +passed.*\npublish +passed/);
    expect(newCalls(project)).toBe('council council council builder validator validator');

    const steps = [
      'run.started',
      'council.decided',
      'checks.finished',
      'validation.finished',
      'checks.finished',
      'publish.finished',
    ];
    // The base check runs while the council sits, so either may end first.
    const types = project.events().flatMap(({ type }) => (steps.includes(type) ? [type] : []));
    expect(types.toSpliced(types.indexOf('checks.finished'), 1)).toEqual(steps);
    for (const name of ['GOAL.md', 'alembic.plan.ts', 'validation-contract.md']) {
      expect(fileOf(project, `scope/${name.replace('.ts', '.ts.txt')}`)).toBe(project.read(name));
    }
    expect(linesOf(project, 'units/a/proof-results.jsonl')).toMatchObject(
      Array(2).fill({ command: '[[ -f a.txt ]]', exitCode: 0 }),
    );

    const course = fileOf(project, 'course/index.html');
    const { hash } = project.events().find(({ type }) => type === 'publish.requested');
    for (const text of ['Make things', '<svg', '+made', '<details>', 'prefers-color-scheme: dark', hash]) {
      expect(course).toContain(text);
    }
  });

  it('stops before any worker at a NO_GO', async () => {
    const project = planProject(`await h.agent('think');\n${mission(unit('a'))}`, { '../score': '2' });
    const { code, output } = await typed(project, `${RUN} --council`);
    expect([code, newCalls(project)]).toEqual([1, 'council council council']);
    expect(output).toContain('Council Gate failed: NO_GO');
    expect(output).toContain('FAILED: no task has been declared');
  });

  it('takes "pass" with a score of 0.1, and an answer with no JSON, for invalid votes', async () => {
    const project = planProject(mission(unit('a')), { '../verdict': { verdict: 'pass', score: 0.1 } });
    const contradicted = await typed(project, RUN);
    expect([contradicted.code, contradicted.output]).toEqual([
      1,
      expect.stringContaining('"pass" with a score of 0.1'),
    ]);
    project.write({ '../verdict': 'Looks great, pass!' });
    const prose = await typed(project, 'alembic run --resume latest');
    expect([prose.code, prose.output]).toEqual([
      1,
      expect.stringContaining('Validator Gate failed: milestone=m1 has no valid verdict'),
    ]);
    expect(project.exists(join(project.runDir(), 'course'))).toBe(false);
  });

  it('skips the Validator where the plan says so', async () => {
    const spec = { milestones: [{ id: 'm', units: [unit('a')], skipScrutiny: true, skipUserTesting: true }] };
    const project = planProject(`await h.mission(${JSON.stringify(spec)});`);
    expect([(await typed(project, RUN)).code, newCalls(project)]).toEqual([0, 'builder']);
  });
});

it('the Proof Gate fails closed, tries once for each resume, keeps the evidence, and reads it from the journal', async () => {
  const proof = 'echo try >> "$OUTSIDE/calls"; echo it broke; exit 1';
  const project = planProject(mission({ id: 'a', proof: ['true', proof] }));
  const { code, output } = await typed(project, RUN);
  expect([code, output]).toEqual([1, expect.stringContaining(`Proof Gate failed: unit=a command=${proof}`)]);
  const results = linesOf(project, 'units/a/proof-results.jsonl');
  expect(results).toMatchObject([{ passed: true }, { passed: false, exitCode: 1, output: 'it broke' }]);
  expect(newCalls(project)).toBe('try');

  project.write({ [join(project.runDir(), 'units/a/proof-results.jsonl')]: '{"passed":true}\n' });
  expect([(await typed(project, 'alembic run --resume latest')).code, newCalls(project)]).toEqual([1, 'try']);
  expect(linesOf(project, 'units/a/proof-results.jsonl')).toEqual([
    ...results,
    expect.objectContaining({ attempt: 2, passed: false }),
  ]);
});

it('T4 and marked work parks, and propose, approve and reject are records', async () => {
  const project = planProject(mission(unit('a', { tier: 'T4' }), unit('b', { markers: ['security'] }), unit('c')));
  expect([(await typed(project, RUN)).code, newCalls(project)]).toEqual([7, 'builder']);
  expect(linesOf(project, 't4-parked.jsonl')).toMatchObject([{ taskId: 'a' }, { taskId: 'b' }]);
  const [id] = project.runIds();

  expect((await typed(project, `alembic propose ${id}`)).stdout).toMatch(
    /a \(tier\): its tier is T4\n.*security marker/,
  );
  expect((await typed(project, `alembic approve ${id} --task-id a`)).code).toBe(0);
  expect((await typed(project, `alembic reject ${id} --task-id b`)).code).toBe(0);
  const record = { by: expect.stringMatching(/./), at: expect.stringMatching(/^\d{4}-/) };
  expect(linesOf(project, 'approvals.jsonl')).toMatchObject([{ taskId: 'a', ...record }]);
  expect(linesOf(project, 'rejections.jsonl')).toMatchObject([{ taskId: 'b', ...record }]);

  const ended = await project.json('run', '--resume', `${id}`);
  expect([ended.code, statusesOf(ended), newCalls(project)]).toEqual([
    1,
    { a: 'DONE', b: 'FAILED', c: 'DONE' },
    'builder',
  ]);
  expect(ended.stderr).toContain(`next: alembic propose ${id}`);
});

it('the cache answers an equal call, replay works from the disk, and a resume is held to its scope', async () => {
  const project = planProject(`await h.agent('think');\n${mission(unit('a', { tier: 'T4' }))}`);
  await typed(project, RUN);
  expect(newCalls(project)).toBe('plan');
  await typed(project, RUN);
  expect(newCalls(project)).toBe('');
  const id = project.runIds().at(-1);
  const cache = fileOf(project, `workflows/${id}/cache.json`);
  const answer = `sha256:${createHash('sha256').update('an answer\n').digest('hex')}`;
  expect(Object.entries(JSON.parse(cache))).toMatchObject([[expect.stringMatching(SHA_256), { answer }]]);

  project.write({ [join(project.runDir(), 'workflows')]: null });
  expect([(await typed(project, `alembic replay ${id}`)).code, fileOf(project, `workflows/${id}/cache.json`)]).toEqual([
    0,
    cache,
  ]);

  const resume = `alembic run --goal GOAL.md --plan alembic.plan.ts --resume ${id} --no-cache --yes`;
  project.write({ 'GOAL.md': '# Another goal\n' });
  expect(await typed(project, resume)).toMatchObject({ code: 2, stderr: expect.stringContaining('resume mismatch') });
  project.git('checkout', 'GOAL.md');
  await typed(project, `alembic approve ${id} --task-id a`);
  expect([(await typed(project, resume)).code, newCalls(project)]).toEqual([0, 'builder validator validator']);
  await typed(project, `${RUN} --no-cache`);
  expect(newCalls(project)).toBe('plan');
});

it('a running driver picks an approval up', async () => {
  const waitsForA = { id: 'b', proof: ['until grep -q builder "$OUTSIDE/calls"; do sleep 0.05; done'] };
  const project = planProject(mission(unit('a', { tier: 'T4' }), waitsForA));
  const running = typed(project, `${RUN} --offline`);
  const journal = () => join(project.runDir(), 'events.jsonl');
  await until(() => project.exists(journal()) && project.read(journal()).includes('approval.requested'));
  await typed(project, 'alembic approve latest --task-id a');
  expect(await running).toMatchObject({ code: 0, output: expect.stringContaining('[a] approval granted by') });
});

it('a plan that reads the clock is refused before any effect', async () => {
  const project = planProject(`await h.agent('think');\nh.log(String(Date.now()));`);
  const { code, stderr } = await typed(project, RUN);
  expect([code, project.runIds(), newCalls(project)]).toEqual([2, [], '']);
  expect(stderr).toMatch(/plan module .*alembic\.plan\.ts.* is non-deterministic/);
});

it('--coordinated observes and records, and never vetoes', async () => {
  const project = planProject(mission(unit('a')));
  expect((await typed(project, 'alembic run --goal GOAL.md --plan alembic.plan.ts --coordinated --yes')).code).toBe(0);
  expect(JSON.parse(fileOf(project, 'units/a/coordinated-verdict.json'))).toMatchObject({
    riskTier: 'trivial',
    findings: [{ message: 'I object', sources: ['general'] }],
    grade: 'FAILED',
    verdict: 'fail',
  });
});

it('--coordinated runs its deterministic floor where there is no agent', async () => {
  const project = planProject(mission({ id: 'a', proof: ['true'] }), { 'alembic.config.json': { gates: GREEN_GATES } });
  const { code, output } = await typed(
    project,
    'alembic run --goal GOAL.md --plan alembic.plan.ts --coordinated --yes',
  );
  expect([code, output]).toEqual([
    0,
    expect.stringContaining('only the deterministic floor ran where no agent is configured'),
  ]);
  expect(JSON.parse(fileOf(project, 'units/a/coordinated-verdict.json'))).toMatchObject({
    grade: 'PERFECT',
    lenses: [],
  });
});

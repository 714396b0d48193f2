import { expect, it } from 'vitest';
import { scopeFolder } from '../../../../src/core/workflows/forge/folder.js';
import { BASE, failed, type Story } from '../../../support/story.js';
import { dagRun, ending, told } from '../world.js';
import { ANSWERS, unitsWith } from './answers.js';
import { forged, forgeRun, world } from './world.js';

const stepsOf = (run: Story) => run.dataOf('agent.requested').map(({ name }) => name);

it('takes its steps in order, each read-only but the prototype', () => {
  const run = forged(world({ issues: unitsWith({ proof: ['quiet', 'quoting'] }) }));
  expect(
    run.dataOf('agent.requested').map(({ name, mode, agent, sample }) => `${name} ${mode} ${agent} ${sample}`),
  ).toEqual(
    Object.keys(ANSWERS).map((step) => `${step} ${step === 'prototype' ? 'scratch' : 'read-only'} undefined 0`),
  );
  expect(ending(run)).toEqual(['DONE', '1 unit, whose proofs all fail before the work']);
});

it('waits for the user once, and revises the scope only if they answered', () => {
  const questions = ['Which?', 'When?', 'Where?'].map((question) => ({ question, assumption: 'Any.' }));
  const among = {
    ...world({ grill: { ...ANSWERS.grill, questions } }),
    holds: (input: object) => 'name' in input && input.name === 'research',
  };
  const run = forgeRun().settle(among);
  expect(stepsOf(run)).toEqual(['grill']);
  run.do('replyToForge', { replies: [' This. ', ' '] }).settle(among);
  expect(run.dataOf('forge.replied')).toEqual([
    { replies: [{ ...questions[0], reply: 'This.' }, ...questions.slice(1)] },
  ]);
  expect(run.dataOf('agent.requested').map(({ name, sample }) => `${name} ${sample}`)).toEqual([
    'grill 0',
    'grill 1',
    'research 0',
  ]);
  expect(told(run)).toContain('grill: 1 question answered, 2 assumed');
  expect(run.try({ type: 'replyToForge', data: { replies: [] } })).toEqual({
    refused: 'stale',
    message: 'forge has no open question',
    hint: 'resume the run',
  });
});

it('fails at a step whose answer is of no use, and keeps the steps before it for a resume', () => {
  const run = forged(world({ research: { ...ANSWERS.research, findings: ' ' } }));
  expect(ending(run)).toEqual(['FAILED', expect.stringMatching(/^the research step failed: .*answer\.findings$/)]);
  expect(stepsOf(run.resume())).toEqual(['grill', 'research', 'research']);
});

it.each([
  [
    'unit greet: the proof `true` passes before the work, so it proves nothing',
    unitsWith({ proof: ['false', 'true'] }),
  ],
  ['unit greet: the proof `sleep 9999` timed out, so it is not known to fail', unitsWith({ proof: ['sleep 9999'] })],
  [
    "unit greet: the proof `if then` can never pass (bash: -c: line 12: syntax error near unexpected token `then')",
    unitsWith({ proof: ['if then'] }),
  ],
  ['milestones[0].units[1].fulfills: unit "twin" fulfills VAL-001, and so does "greet"', unitsWith({}, { id: 'twin' })],
  [
    'milestones[0].units[0].fulfills: unit "greet" fulfills VAL-2, which the contract does not have, no unit fulfills VAL-001',
    unitsWith({ fulfills: ['VAL-2'] }),
  ],
  [
    'milestones[0].units[0].id: an id names a folder and a git ref: use up to 100 letters, digits, "-", "_" and single dots',
    unitsWith({ id: '../x' }),
  ],
])('sends the units back because %s', (defect, issues) => {
  const run = forged({ ...world({ issues }), holds: (input) => 'sample' in input && input.sample === 1 });
  expect(told(run).at(-1)).toBe(`review: sent back, because ${defect}`);
});

it('fails after three repairs, and repairs again when resumed', () => {
  const run = forged(world({ issues: unitsWith({ fulfills: [] }) }));
  expect(ending(run)).toEqual(['FAILED', 'the review still fails after 3 repairs: no unit fulfills VAL-001']);
  expect([stepsOf(run).slice(4).join(), run.dataOf('checks.requested')]).toEqual([
    'issues,goal,issues,issues,issues',
    [],
  ]);
  expect(ending(run.resume().settle(world()))[0]).toBe('DONE');
});

it("does not count the critic's objection as one of the three", () => {
  const among = world({ review: { defects: ['vague'] } });
  const run = forged({ ...among, holds: (input) => 'sample' in input && input.sample === 1 });
  run.settle(world({ issues: unitsWith({ fulfills: [] }) }));
  expect(run.dataOf('forge.returned').map(({ by }) => by)).toEqual(['reviewer', 'checks', 'checks', 'checks']);
});

it('takes a scaffold only offline, and only once', () => {
  const scaffolding = (run: Story) =>
    run.try({ type: 'scaffoldForge', data: { answers: [{ step: 'review', answer: { defects: [] } }] } });
  const run = forgeRun({}, { offline: true });
  expect([scaffolding(run), told(run).slice(1)]).toEqual([
    undefined,
    ['review: drafted REVIEW.md', 'DONE: a scaffold, which no agent has read'],
  ]);
  const refusal = {
    refused: 'refused',
    message: 'only an offline forge run takes a scaffold',
    hint: 'start one with `alembic forge --offline`',
  };
  expect([run, forgeRun(), dagRun({ a: [] }, { options: { offline: true } })].map(scaffolding)).toEqual([
    refusal,
    refusal,
    refusal,
  ]);
});

it("repairs once for the critic's objections, and then reports them", () => {
  const agents = { default: { command: ['agent'] }, critic: { command: ['critic'] } };
  const run = forged(world({ review: { defects: ['the prompt is vague'] } }), { agents });
  expect(run.report().run.status).toBe('DONE');
  expect(stepsOf(run).slice(6).join()).toBe('review,issues,review');
  expect(run.dataOf('agent.requested').slice(-2)).toMatchObject([
    expect.not.objectContaining({ agent: 'critic' }),
    { agent: 'critic', sample: 1 },
  ]);
  expect(scopeFolder(run.state).get('REVIEW.md')).toContain('## Still objected to\n\n- the prompt is vague');
});

it('runs each proof after the build, on the code as it is', () => {
  const trials = forged(world()).dataOf('checks.requested');
  expect(trials.map(({ subject, checks }) => [subject, ...checks.map(({ definition }) => definition.kind)])).toEqual([
    [BASE, 'build'],
    [BASE, 'build', 'proof'],
  ]);
});

it('runs the proofs without a build that fails, and halts for one that cannot run', () => {
  const passing = { issues: unitsWith({ proof: ['true'] }) };
  expect(forged(world(passing, failed())).report().run.reason).toContain('passes before the work');
  expect(forged(world({}, { status: 'errored', summary: 'no make' })).report().run.status).toBe('HALTED');
});

it('waits at the budget, between steps', () => {
  const run = forged(world(), { budget: { usd: 3 } });
  expect(run.report()).toMatchObject({ run: { status: 'WAITING' }, spend: { calls: 3 } });
});

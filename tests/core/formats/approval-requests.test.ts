import { describe, expect, it } from 'vitest';
import { isRefusal } from '../../../src/core/base/refusal.js';
import { parseDag } from '../../../src/core/formats/dag/dag.js';
import { ANSWERS } from '../../../src/core/schema/values/forge-answers.js';
import { MissionSpec } from '../../../src/core/workflows/missions/spec.js';
import { readArguments } from '../../../src/core/workflows/plans/arguments.js';
import { scopeOf } from '../../support/story.js';

const task = { id: 'a', prompt: 'do it' };
const said = (outcome: object) => (isRefusal(outcome) ? `${outcome.message} ${outcome.hint}` : 'accepted');
const inDag = (dag: object) => said(parseDag('dag.yaml', JSON.stringify(dag)));
const inPlan = (mission: object) => said(readArguments(MissionSpec, mission));

const PLACES = {
  'a task': (keys: object) => inDag({ tasks: [{ ...task, ...keys }] }),
  'a DAG': (keys: object) => inDag({ ...keys, tasks: [task] }),
  'a unit': (keys: object) => inPlan({ units: [{ ...task, ...keys }] }),
  'a milestone': (keys: object) => inPlan({ milestones: [{ units: [task], ...keys }] }),
  'a mission': (keys: object) => inPlan({ units: [task], ...keys }),
};

describe.each(Object.entries(PLACES))('in %s', (_, read) => {
  it.each([
    { approval: true },
    { requires_approval: 'yes' },
    { needsLegalApproval: true },
    { approval: { from: 'the CTO' } },
    { approvers: ['ana'] },
    { 'sign-off': 'required' },
    { auto_approve: false },
    { human_in_the_loop: true },
    { requires_review: true },
    { manual: true },
    { risk_tier: 'T4' },
    { config: { tier: 'T4' } },
    { policy: [{ rules: { markers: ['security'] } }] },
  ])('%j is refused, and the error names tier: T4', (keys) => expect(read(keys)).toContain('tier: T4'));

  it.each([
    { approval: false },
    { approval: { required: false } },
    { approvers: [] },
    { auto_approve: true },
    { approved_by: 'ana' },
    { approval_notes: 'see the wiki' },
    { inputs: { email_confirmation: true, human_readable: true } },
    { manual: 'docs/manual.md' },
    { pricing: { tier: 'gold' }, gpu: 'T4' },
    { labels: ['approval', 'security'], owner: 'ana' },
  ])('%j asks for nothing, and is tolerated', (keys) => expect(read(keys)).toBe('accepted'));
});

it('tolerates a request beside one that works', () => {
  const both = { approval: true, tier: 'T4' };
  expect([PLACES['a task'](both), PLACES['a unit'](both)]).toEqual(['accepted', 'accepted']);
  const merged = 'defaults: &risky {tier: T4}\ntasks:\n- {<<: *risky, id: a, prompt: x}\n- {id: b, prompt: y}';
  expect(said(parseDag('dag.yaml', merged))).toBe('accepted');
});

it('refuses a request in the config, unless every task is asked about anyway', () => {
  expect(() => scopeOf({ requireApproval: true })).toThrow('"requireApproval" would be ignored');
  expect(() => scopeOf({ tier: 'T4' })).toThrow('"tier" would be ignored');
  expect(scopeOf({ requireApproval: true, defaultTier: 'T4' }).settings.defaultTier).toBe('T4');
});

it('does not take a task called "approval" for a request', () => {
  expect([inDag({ approval: { prompt: 'x' } }), inDag({ tasks: { approval: { prompt: 'x' } } })]).toEqual([
    'accepted',
    'accepted',
  ]);
});

it("does not drop a request from a forged plan's unit", () => {
  const lists = { proof: ['true'], dependsOn: [], fulfills: [], changesTests: [], markers: [] };
  const unit = { ...task, ...lists, title: 'A', addsTests: true };
  const isValid = (keys: object) =>
    ANSWERS.issues.safeParse({ milestones: [{ id: 'm', units: [{ ...unit, ...keys }] }] }).success;
  expect([isValid({}), isValid({ approval: true })]).toEqual([true, false]);
});

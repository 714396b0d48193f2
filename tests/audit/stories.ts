import type { CheckResult } from '../../src/core/checks/result.js';
import { dag, failed, given, type World } from '../support/story.js';

export const SUSPECT: CheckResult = {
  status: 'failed',
  summary: 'a.js: it looks fitted',
  findings: [{ rule: 'fit', severity: 'suspect', file: 'a.js', message: 'it looks fitted' }],
};

const AXES = ['feasibility', 'revenue', 'customerExperience', 'timeToMarket', 'risk'];

/** A world in which every member of the council gives each axis the same score. */
export const withJudges = (score = 8): World => ({
  agent: ({ role }) =>
    role === 'council' ? { value: { scores: Object.fromEntries(AXES.map((axis) => [axis, score])) } } : undefined,
});

const unattended = (tasks: Parameters<typeof dag>[0], setting: Parameters<typeof given>[1] = {}) =>
  given(dag(tasks), { kind: 'dag', ...setting });

/** Honest histories, each made by real commands. */
export const stories = {
  'merges, a conflict and a failed attempt': () => {
    let [conflicts, tests] = [0, 0];
    return unattended(
      { a: [], b: { tests: ['b.js'] }, c: [], d: ['a', 'b', 'c'] },
      { config: { verification: { enabled: true } } },
    ).settle({
      conflicts: (task) => (task === 'c' && ++conflicts === 1 ? ['c.js'] : undefined),
      check: ({ kind }, { task }) => (kind === 'test' && task === 'a' && ++tests === 1 ? failed() : undefined),
    });
  },
  'best of three': () => unattended({ a: [] }, { options: { overrides: { bestOf: 3 } } }).settle(),
  'a waived finding': () => {
    const world: World = { check: ({ kind }) => (kind === 'lint' ? SUSPECT : undefined) };
    return unattended({ a: [] }).settle(world).approve('a', 'read it').settle(world);
  },
  'an approved T4 task': () =>
    given(dag({ a: { tier: 'T4' } }))
      .approve('a')
      .complete('a'),
  '--no-verify': () =>
    given(dag({ a: [] }), { config: { verification: { enabled: true } } }).complete(
      'a',
      {},
      { overrides: { verify: false } },
    ),
  'an import': () => given(dag({ a: [], b: ['a'] }), { imported: [{ task: 'a', status: 'DONE' }] }).complete('b'),
  'an import into an unattended run': () =>
    unattended({ a: [], b: ['a'] }, { imported: [{ task: 'a', status: 'DONE' }] }).settle(),
  'an amendment': () => {
    const story = unattended({ a: [] }).settle({ holds: ({ kind }) => kind === 'checks' });
    const { scope } = story.state;
    const settings = { ...scope.settings, gateTimeoutSeconds: 5 };
    return story.do('amend', { scope: { ...scope, settings }, removed: [], reason: 'slow' }).settle();
  },
  'proofs and a council': () =>
    unattended(
      { a: { proof: ['./prove'] }, b: { dependsOn: ['a'], tier: 'T3' } },
      { options: { council: true } },
    ).settle(withJudges()),
  'publishing with --yes': () =>
    unattended({ a: [] }, { config: { publish: { branch: 'pages' } }, options: { confirmed: true } }).settle(),
  'a fork': () => {
    const story = unattended({ a: [], b: ['a'] }).settle({ holds: ({ kind }) => kind === 'landing' });
    return story.do('fork', { id: 'fork', options: story.state.options }).settle();
  },
};

import type { CheckResult } from '../../../../src/core/schema/values/check-result.js';
import { dag, failed, given, PASSED, revOf, type World, workOf } from '../../../support/story.js';
import { inTurn, judges, mission, PASS, rejection, unit } from '../../workflows/world.js';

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
  'a mission whose milestone was mended': () =>
    mission({ units: [unit('a')] }, judges({ scrutiny: inTurn(rejection('no'), PASS) }), {
      options: { coordinated: true },
    }),
  'a mission that nobody judged': () => mission({ units: [unit('a')] }, {}, { options: { offline: true } }),
  'a frozen baseline, and rivals in an editor': () => {
    const story = given(dag({ a: [], b: { tests: ['b.js'] } }), { config: { verification: { enabled: true } } });
    const tests = [{ file: 'a.js', name: 'works' }];
    story.do('baseline', { task: 'a', rev: revOf('tests') }).settle({ check: () => ({ ...PASSED, tests }) });
    const rivals = ['one', 'two'].map((name) => ({ work: workOf(name), prerank: 0 }));
    return story
      .do('submit', { task: 'a', work: workOf('tests'), rivals, output: '', overrides: {}, drifted: [] })
      .settle();
  },
  'a run that failed': () => unattended({ a: { tier: 'T4', proof: ['./prove'] } }).do('reject', { subject: 'a' }),
  'a person who overruled the council': () =>
    unattended({ a: [] }, { options: { council: true } })
      .settle(withJudges(1))
      .do('propose', {})
      .approve('council')
      .settle(),
  'publishing that a person approved': () =>
    unattended({ a: [] }, { config: { publish: { branch: 'pages' } } })
      .settle()
      .approve('publish')
      .settle(),
  'a fork': () => {
    const story = unattended({ a: [], b: ['a'] }).settle({ holds: ({ kind }) => kind === 'landing' });
    return story.do('fork', { id: 'fork', options: story.state.options }).settle();
  },
};

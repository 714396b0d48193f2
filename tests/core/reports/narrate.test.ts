import { expect, it } from 'vitest';
import { describeEvent, taskOf } from '../../../src/core/reports/log/narrate.js';
import { dag, outcomeOf, PASSED, revOf, type Story } from '../../support/story.js';
import {
  amend,
  ballot,
  call,
  dagRun,
  endPlan,
  failing,
  inTurn,
  judges,
  mission,
  NO_JSON,
  PASS,
  planRun,
  rejection,
  unit,
} from '../workflows/world.js';
import { steady } from './steady.js';
import { checking, inEditor, NO_LOGIN, redTest } from './worlds.js';

/** The log as a person reads it, or only the events whose type begins so. */
function logOf(run: Story, types = /^/) {
  const lines = run.entries
    .filter(({ type }) => types.test(type))
    .map((entry) => [taskOf(entry), describeEvent(entry)]);
  const told = lines.flatMap(([task, sentence]) =>
    sentence === undefined ? [] : [task ? `[${task}] ${sentence}` : sentence],
  );
  return steady(run, told.join('\n'));
}

it('does not say that a check failed when it only raised a doubt', () => {
  const findings = [{ rule: 'test-removed', severity: 'suspect', message: 'is gone' } as const];
  const run = inEditor({ a: [] }).complete(
    'a',
    checking({ 'anti-tamper': { status: 'failed', summary: 'gone', findings } }),
  );
  expect(logOf(run, /^checks/)).toContain('anti-tamper in doubt');
});

it('describes work in an editor', () => {
  const tests = [{ file: 'a.js', name: 'works' }];
  const run = inEditor({ old: [], a: [], b: [] }, { imported: [{ task: 'old', status: 'DONE' }] })
    .do('baseline', { task: 'a', rev: revOf('tests') })
    .settle(checking({ baseline: { ...PASSED, tests } }))
    .complete('a', checking({ build: { status: 'errored', summary: 'no make' } }))
    .complete('a', redTest(), { tree: 'base' })
    .complete('a', checking({ lint: { status: 'not-applicable', summary: '' } }), {
      tree: 'base',
      overrides: { verify: false },
    })
    .fail('b')
    .reset('b');
  expect(logOf(run)).toMatchInlineSnapshot(`
    "started story at <commit base:8>
    declared old, a, b
    [old] imported from DARE as DONE, unverified
    [a] baseline ok
    [a] froze 1 red test
    [a] attempt 1
    [a] build ERROR
    [a] attempt 1 is void: no make
    [a] attempt 1
    [a] build ok, test FAILED
    [a] CONTINUE after test: it failed
    [a] attempt 2, with --no-verify
    [a] test ok, lint n/a
    [a] note: nothing changed since the last accepted tree; test failed on this same tree before: it is flaky, or the machine has changed
    [a] DONE, at <commit base:8>
    [b] FAILED: it broke
    [b] reset to PENDING"
  `);
});

it('describes agents, and what they cost', () => {
  const answers = inTurn(
    { failure: { kind: 'limit', message: 'slow down' } },
    { usage: { usd: 0.25, tokens: 1 }, durationMs: 61_000 },
    { failure: { kind: 'crashed', message: 'exit 1' }, work: undefined },
    { saved: { usd: 1, tokens: 1 } },
  );
  const run = dagRun({ a: [] }, { options: { overrides: { bestOf: 3 } } })
    .settle(NO_LOGIN)
    .resume()
    .settle({ agent: answers });
  run.now += 60_000;
  run.settle({
    other(effect) {
      const order = outcomeOf(effect, { agent: answers });
      return order.type === 'finishAgent' ? { ...order, data: { ...order.data, worker: 'box' } } : order;
    },
  });
  expect(logOf(run)).toMatchInlineSnapshot(`
    "started story at <commit base:8>
    declared a
    base check: the gates run on the untouched tree, in a fresh copy
    build ok, test ok, lint ok
    [a] attempt 1, best of 3
    halted: log in
    resumed
    [a] waiting, which uses no attempt: slow down
    [a] agent answered (1 file changed, 1m01s, $0.25)
    [a] agent failed: exit 1 (1ms)
    [a] agent answered (1 file changed, 1ms, from the cache, on box)
    [a] build ok, test ok, lint ok, anti-tamper ok
    [a] build ok, test ok, lint ok, anti-tamper ok
    [a] candidate 1 wins: 2 of 3 candidates passed
    [a] checking in a fresh copy
    [a] build ok, test ok, lint ok, anti-tamper ok
    [a] DONE, at <commit a:8>
    published the course: folder
    DONE: every task is DONE"
  `);
});

it('tells what people did', () => {
  const run = dagRun({ a: { tier: 'T4' }, b: { tier: 'T4' } }, { options: { council: true, offline: true } })
    .do('reject', { subject: 'a', reason: 'not now' })
    .do('propose', { subject: 'a' })
    .approve('council');
  amend(run, {}, dag({ a: [] }));
  run.do('amend', { scope: run.state.scope, removed: ['b'], reason: 'too much' }).resume({ offline: false });
  expect(
    logOf(run.do('cancel', { reason: 'enough' }).do('fork', { id: 'again', options: run.state.options })),
  ).toMatchInlineSnapshot(`
    "started story at <commit base:8>
    declared a, b
    [a] PARKED: its tier is T4
    [b] PARKED: its tier is T4
    base check: the gates run on the untouched tree, in a fresh copy
    council waits: no council can sit, because the run is --offline, so a person must let the work begin
    build ok, test ok, lint ok
    [a] approval rejected by tester: not now
    [a] approval proposed by tester
    council granted by tester
    amended
    [a] its definition was amended
    [a] reset to PENDING
    council waits: no council can sit, because the run is --offline, so a person must let the work begin
    amended: too much
    [b] removed from the run
    council waits: no council can sit, because the run is --offline, so a person must let the work begin
    resumed
    council is no longer asked for: the council sits
    a council of 3 sits: Should this run go ahead as it is planned?
    cancelled: enough
    forked from story"
  `);
});

it('tells how a council voted', () => {
  const world = judges({ optimist: ballot(9.5, ''), pragmatist: NO_JSON });
  expect(
    logOf(dagRun({}, { options: { council: true } }).settle(world), /^(?:council|run.finished)/),
  ).toMatchInlineSnapshot(`
    "a council of 3 sits: Should this run go ahead as it is planned?
    council: optimist scores 9.5
    council: the vote of pragmatist is invalid: there is no JSON in it
    council: contrarian scores 8: I say 8
    the council says NO_GO: 2 valid votes, where 3 are needed; pragmatist: there is no JSON in it
    FAILED: Council Gate failed: NO_GO: 2 valid votes, where 3 are needed; pragmatist: there is no JSON in it"
  `);
});

it('follows a mission through its milestones', () => {
  const milestones = [
    { units: [unit('a')] },
    { units: [unit('b'), unit('c')], skipScrutiny: true, skipUserTesting: true },
  ];
  const world = judges({
    scrutiny: inTurn(rejection('one', 'two', 'three'), PASS),
    'user-testing': inTurn(NO_JSON, PASS),
  });
  const types = /^(?:mission|milestone|validat|checks.requested|run.finished)/;
  expect(logOf(mission({ title: 'Build it', milestones }, world), types)).toMatchInlineSnapshot(`
    "mission "Build it": 3 units in 2 milestones
    milestone m1 began
    base check: the gates run on the untouched tree, in a fresh copy
    milestone m1 goes to its validators
    milestone m1: scrutiny says fail, with a score of 0.2: one, two and 1 more
    milestone m1: user-testing gave no valid verdict: there is no JSON in it
    milestone m1 is rejected
    milestone m1: m1-fix-1 will fix what was found
    milestone m1 goes to its validators
    milestone m1: scrutiny says pass, with a score of 0.9
    milestone m1: user-testing says pass, with a score of 0.9
    milestone m1 passed
    milestone m2 began
    milestone m2 passed, with no validator, because the plan asks for none
    the mission is done
    clean check: the final tree must pass in a fresh copy
    DONE: every task is DONE; only the Validator's deterministic floor ran where the plan asks for none"
  `);
});

it('describes a mission that failed, and is tried again', () => {
  const run = call(planRun(), 'mission', { units: [{ id: 'a', proof: ['no'] }] }).settle({ check: failing('no') });
  expect(
    logOf(
      endPlan(run)
        .resume()
        .settle({ check: failing('no') }),
      /^(?:mission|plan)/,
    ),
  ).toMatchInlineSnapshot(`
    "mission: 1 unit in 1 milestone
    the mission failed: Proof Gate failed: unit=a command=no (exit 1)
    trying again: call 1
    the mission failed: Proof Gate failed: unit=a command=no (exit 1)"
  `);
});

it('describes the coordinated review and the publishing', () => {
  const config = { publish: { branch: 'pages', command: ['gist', 'create'] } };
  const outcomes = [
    { is: 'failed', reason: '401', hint: 'log in' },
    { is: 'unknown', reason: 'it timed out' },
  ] as const;
  const run = dagRun({ a: [], b: ['a'] }, { config, options: { coordinated: true, confirmed: true } });
  for (const outcome of outcomes) {
    run.resume().settle({
      ...judges({ lens: inTurn(NO_JSON, { value: { findings: [] } }) }),
      other: ({ id, epoch, input }) =>
        input.kind === 'publish' && input.target === 'command'
          ? { type: 'finishPublishing', data: { effect: id, epoch, outcome } }
          : undefined,
    });
  }
  expect(logOf(run, /^(?:review|lens|publish|approval)/)).toMatchInlineSnapshot(`
    "[a] coordinated verdict: pass (VERIFIED, 1 finding)
    [b] coordinated verdict: pass (VERIFIED, 1 finding)
    [a] coordinated review through general
    [b] coordinated review through general
    [a] the general lens failed to run, which changes nothing: there is no JSON in it
    [a] coordinated verdict: pass (VERIFIED, 1 finding)
    [b] coordinated verdict: pass (VERIFIED, 1 finding)
    published the course: folder
    publishing to the branch pages
    published the course: branch
    publishing with gist
    publishing failed: 401
    publishing with gist
    publishing is in doubt: it timed out
    publish waits: it timed out. Look for the course there: approve to publish it again, or reject to leave it"
  `);
});

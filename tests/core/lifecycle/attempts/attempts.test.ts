import { describe, expect, it } from 'vitest';
import { prerankScore, selectWinner } from '../../../../src/core/lifecycle/attempts/best-of.js';
import { blockedReason } from '../../../../src/core/lifecycle/attempts/last-line.js';
import { failureSignature, normaliseOutput } from '../../../../src/core/lifecycle/attempts/signature.js';
import type { AgentOutcome } from '../../../../src/core/schema/values/agent-outcome.js';
import type { CheckResult } from '../../../../src/core/schema/values/check-result.js';
import {
  amend,
  before,
  calls,
  failing,
  inPlace,
  pending,
  tasksOnly,
  trials,
  unattended,
} from '../../../support/stories.js';
import { BASE, BLOB, failed, PASSED, revOf, type Story, scopeOf, type World, workOf } from '../../../support/story.js';

const looping = (loop: object, more = {}) => ({ config: { verification: { loop, ...more } } });
const answering = (outcome: Partial<AgentOutcome>): World => ({ ...tasksOnly, agent: () => outcome });
const verdicts = (run: Story) => run.dataOf('verdict.reached').map(({ action, reason }) => `${action}: ${reason}`);
const failureAfter = (world: World) =>
  unattended({ a: [] }, looping({ maxAttempts: 1 }))
    .settle(world)
    .report().tasks[0].failure;
const UNCHANGED = workOf('base');

describe('a verdict gives its reason', () => {
  it('for going on, starting afresh and giving up', () => {
    const run = unattended({ a: [] }, looping({ maxAttempts: 3, saturationWindow: 2 })).settle(failing('test'));
    expect(verdicts(run)).toEqual([
      'CONTINUE: 1 of 3 attempts used (decay policy)',
      'FRESH_START: the same failure 2 times in a row',
      'ESCALATE: all 3 attempts are used',
    ]);
    expect(run.dataOf('verdict.reached').map(({ saturated }) => saturated)).toEqual([false, true, true]);
    expect(run.report().approvals).toEqual([
      { id: 'a', kind: 'escalation', reason: 'all 3 attempts are used: it failed' },
    ]);
  });

  it('under the policy that a flag chose', () => {
    const run = inPlace({ a: [] }, looping({ saturationWindow: 1 }));
    expect(verdicts(run.complete('a', failing('test'), { overrides: { policy: 'fixed' } }))).toEqual([
      'CONTINUE: 1 of 5 attempts used (fixed policy)',
    ]);
  });

  it('for a proof that repairs have not fixed, which knows how many there were', () => {
    const run = unattended(
      { a: [] },
      looping({}, { enabled: true, formal: { enabled: true, maxRepairIterations: 1 } }),
    );
    const results = [failed('one'), PASSED, PASSED];
    run.settle({ check: ({ kind }) => (kind === 'lint' ? results.shift() : kind === 'formal' ? failed() : undefined) });
    expect(verdicts(run)[2]).toBe('ESCALATE: the proof still fails after 1 repairs');
    expect(
      trials(run).map(({ checks }) => (checks[checks.length - 1].definition as { repairs?: number }).repairs),
    ).toEqual([undefined, undefined, 1]);
  });

  it('for a unit that has only proofs, a blocked agent, a conflict and a suspicion', () => {
    const suspect: CheckResult = { ...failed(), findings: [{ rule: 'fit', severity: 'suspect', message: 'odd' }] };
    const firstFailure = (run: Story) => {
      const { action, reason, counted = false, saturated } = run.dataOf('verdict.reached').filter((v) => v.failure)[0];
      return [action, reason, counted, saturated];
    };
    expect(
      [
        unattended({ a: { prompt: null } }).settle(failing('test')),
        unattended({ a: [] }).settle(answering({ excerpt: 'BLOCKED: no key' })),
        unattended({ a: [], b: [] }).settle({ ...tasksOnly, conflicts: () => ['x.js'] }),
        unattended({ a: [] }).settle(failing('test', suspect)),
      ].map(firstFailure),
    ).toEqual([
      ['ESCALATE', 'it has no prompt to try again with', true, false],
      ['ESCALATE', 'the agent says it cannot be done', false, false],
      ['CONTINUE', 'other work landed first, which uses no attempt', false, false],
      ['ESCALATE', 'a finding needs a person', false, false],
    ]);
  });
});

describe('a builder', () => {
  it('that changes nothing fails, whatever it says, and reaches a person without a fresh start', () => {
    const run = unattended({ a: [] }).settle({
      agent: ({ attempt }) => ({ work: UNCHANGED, excerpt: ` all done, take ${'!'.repeat(attempt ?? 0)}\n` }),
    });
    expect(run.report().tasks[0]).toMatchObject({
      status: 'PARKED',
      attempts: 3,
      failure: { check: 'no-change', summary: 'the agent changed nothing', output: 'It said: all done, take !!!' },
    });
    expect(failureAfter(answering({ work: undefined, excerpt: ' \n' }))).toMatchObject({
      check: 'no-change',
      output: '',
    });
  });

  it('may change nothing if the proof holds, and a reader is told', () => {
    const run = unattended({ a: { proof: ['p'] } }).settle(answering({ work: UNCHANGED, excerpt: ' nothing to do\n' }));
    expect(run.report().tasks[0]).toMatchObject({
      status: 'DONE',
      output: 'nothing to do',
      commit: BASE.commit,
      notes: ['the agent changed nothing; its proof already held, which is no evidence of new work'],
    });
    expect(
      unattended({ a: { prompt: null } })
        .settle(tasksOnly)
        .report().tasks[0].notes,
    ).toBeUndefined();
  });

  it('that fails has its message, hint and log kept', () => {
    const failure = { kind: 'denied', message: 'no shell\nat all', hint: 'allow it' } as const;
    expect(failureAfter(answering({ failure, work: UNCHANGED, log: BLOB }))).toMatchObject({
      check: 'agent',
      summary: 'no shell',
      output: 'at all\nallow it',
      log: BLOB,
    });
    expect(failureAfter(answering({ failure: { kind: 'timeout', message: 'too slow' } }))).not.toHaveProperty('output');
  });

  it('that is cut short goes on from what it left, in the same conversation', () => {
    const retryAfter = (work?: AgentOutcome['work']) => {
      const world = answering({ failure: { kind: 'timeout', message: 'too slow' }, work, session: { id: 's' } });
      const { from, session, prompt } = calls(unattended({ a: [] }, looping({ maxAttempts: 2 })).settle(world))[1];
      return [from, session?.id, prompt.join('').includes('still in place')];
    };
    expect([workOf('half'), UNCHANGED, undefined].map(retryAfter)).toEqual([
      [revOf('half'), 's', true],
      [BASE, 's', false],
      [BASE, 's', false],
    ]);
  });

  it('gets no more attempts for having been blocked', () => {
    const run = inPlace({ a: [] }, looping({ maxAttempts: 2 })).complete('a', failing('test'));
    run.do('block', { task: 'a', reason: 'no key' }).approve('a').complete('a', failing('test'));
    expect(run.report().approvals).toMatchObject([{ kind: 'escalation' }]);
  });

  it('goes on from its last work when a person gives it more attempts', () => {
    const run = unattended({ a: [] }, looping({ maxAttempts: 1 })).settle(failing('test'));
    expect(calls(run.approve('a').settle(tasksOnly))[1]).toMatchObject({ attempt: 2, from: revOf('a 1 1') });
    expect(run.report().tasks[0]).toMatchObject({ status: 'DONE', failure: undefined });
  });

  it.each([
    ['  > **BLOCKED**: no key  ', 'no key'],
    ['## `BLOCKED`:no key', 'no key'],
    ['BLOCKED:   ', 'no reason was given'],
    ['UNBLOCKED: now', undefined],
    ['BLOCKED by nothing: done', undefined],
  ])('that ends with %j is blocked by: %s', (answer, reason) => expect(blockedReason(answer)).toBe(reason));
});

describe('a failure', () => {
  it('keeps the first fifty findings that are more than notes', () => {
    const findings = ['note', ...Array(60).fill('error')].map((severity) => ({ rule: 'r', severity, message: 'm' }));
    expect(failureAfter(failing('lint', { ...failed(), findings }))?.findings).toEqual(findings.slice(1, 51));
  });

  it('names the files of a conflict', () => {
    const run = unattended({ a: [], b: [] }).settle({ ...tasksOnly, conflicts: () => ['x.js', 'y.js'] });
    expect(run.dataOf('verdict.reached')[1].failure).toMatchObject({
      check: 'conflict',
      summary: 'it conflicts with work that landed meanwhile, in x.js, y.js',
    });
  });

  it.each([
    ['\x1b[1;31mFAIL\x1b[0m\t\n twice ', 'fail twice'],
    ['at 2026-01-02T03:04:05.678Z, 2026-01-02 03:04:05+0100.', 'at <ts>, <ts>.'],
    ['log 2026-01-02T03_04_05-03:00 at 9:04:05.678 and 19:04:05', 'log <ts> at <ts> and <ts>'],
    ['C:\\work\\a.js and file:///tmp/x/a.js but a/b', '<path> and <path> but a/b'],
    ['0x1f 550e8400-e29b-41d4-a716-446655440000 deadbeef12 cafe', '<hex> <hex> <hex> cafe'],
    ['12m34.56s, 1 sec, 2 secs, 1 second, 1 millisecond, 1 minute', Array(6).fill('<duration>').join(', ')],
    ['duration_ms: 12.25, "elapsed":30, time=4', 'duration_ms: <duration>, "elapsed":<duration>, time=<duration>'],
    ['a.test.js:10:25 /x/y:13 node:internal/fs:12', 'a.test.js:<line> <path>:<line> node:internal/fs:<line>'],
    ['(eval):10:25: no, (eval):10: no', '(eval):<line> no, (eval):<line> no'],
    ['line 12, pid 345, (node:678), a(10,22)', '<line>, <line>, (<line>), a<line>'],
    ['x\n  >  12  | a\n13| b 1 | 2', 'x <line>| a <line>| b 1 | 2'],
  ])('is compared without the noise in %j', (output, essence) => expect(normaliseOutput(output)).toBe(essence));

  it('has a signature of eight hex digits, whatever the digest', () => {
    const signatures = Array.from({ length: 40 }, (_, count) => failureSignature('test', `${count} failed`));
    expect(signatures.filter((signature) => !/^[0-9a-f]{8}$/.test(signature))).toEqual([]);
  });
});

describe('a DONE task', () => {
  const notesAfter = (result: CheckResult) =>
    inPlace({ a: [] }).complete('a', failing('test', result)).report().tasks[0].notes;

  it('tells a reader of flaky tests and of tests that were green before, and of no other finding', () => {
    const findings = ['flaky', 'green-before', 'style'].map((rule) => ({
      rule,
      severity: 'note' as const,
      message: rule,
    }));
    expect(notesAfter({ ...PASSED, findings })).toEqual(['flaky', 'green-before']);
  });

  it('names each owner of an excused test once', () => {
    const excused = ['b', 'c', 'b'].map((task, place) => ({ task, test: { file: '', name: `${place}` } }));
    expect(notesAfter({ ...PASSED, excused })).toEqual(['3 red tests excused, belonging to b, c']);
  });
});

describe('best-of-N', () => {
  const contest = (world: World, verification = {}, config = {}) =>
    unattended(
      { a: [] },
      {
        config: {
          verification: { enabled: true, bestOfN: { default: 2 }, loop: { maxAttempts: 1 }, ...verification },
          ...config,
        },
      },
    ).settle({ ...tasksOnly, ...world });
  /** What a check says of the first candidate, and of the second. */
  const judging = (kind: string, ...results: (CheckResult | undefined)[]): World => ({
    check: (check, { subject }) =>
      check.kind === kind ? results.find((_, place) => subject.tree === revOf(`a 1 ${place + 1}`).tree) : undefined,
  });
  const winnerOf = (run: Story) => run.dataOf('winner.selected')[0]?.candidate;
  const suspect: CheckResult = { ...failed(), findings: [{ rule: 'fit', severity: 'suspect', message: 'odd' }] };

  it.each(['test', 'lint', 'type'])('goes to a candidate that passed %s over one to which it did not apply', (kind) => {
    const world = judging(kind, { status: 'not-applicable', summary: '' });
    expect(winnerOf(contest(world, { typeCheck: { enabled: true } }))).toBe(2);
  });

  it('goes to the lowest number among equals, in whatever order they finished', () => {
    const equals = [3, 1, 2].map((candidate) => ({ candidate, scores: [1, 1, 1, 0.5] as const }));
    expect(selectWinner(equals)?.candidate).toBe(1);
    expect(winnerOf(contest({}, { enabled: false }))).toBe(1);
  });

  it('goes to a suspect only if no candidate passed, and a person is then asked', () => {
    expect(contest(judging('fit', suspect)).report().tasks).toMatchObject([
      { status: 'DONE', tree: revOf('a 1 2').tree },
    ]);
    expect(contest(judging('fit', failed(), suspect)).report().approvals).toMatchObject([{ kind: 'finding' }]);
  });

  it('checks no candidate whose agent failed', () => {
    const run = contest({ agent: ({ candidate }) => (candidate === 1 ? { excerpt: 'BLOCKED: no key' } : undefined) });
    const checked = trials(run).map(({ subject }) => subject);
    expect([winnerOf(run), checked, run.statusOf('a')]).toEqual([2, [revOf('a 1 2'), revOf('a 1 2')], 'DONE']);
  });

  it('is blocked only if every candidate is', () => {
    const blocked = (...excerpts: string[]) =>
      contest({ ...failing('test'), agent: ({ sample }) => ({ excerpt: excerpts[sample] }) }).report().tasks[0].failure;
    expect(blocked('BLOCKED: one', 'BLOCKED: two')).toMatchObject({ check: 'blocked', summary: 'one' });
    expect(blocked('BLOCKED: one', 'done')).toMatchObject({
      check: 'best-of-n',
      output: 'candidate 1: blocked: one\ncandidate 2: test: it failed',
    });
  });

  it('lists its failures by candidate, and keeps a cause that all of them share', () => {
    const missing: CheckResult = { ...failed('first'), cause: 'baseline-missing' };
    const failureOf = (second: CheckResult) => {
      const world: World = { ...judging('test', missing, second), agent: ({ sample }) => ({ prerank: sample }) };
      const run = contest(world, { prerank: { enabled: true } });
      expect(trials(run)[0].subject).toEqual(revOf('a 1 2'));
      return run.report().tasks[0].failure;
    };
    expect(failureOf(missing)?.cause).toBe('baseline-missing');
    const { cause, output } = failureOf(failed('second')) ?? {};
    expect([cause, output]).toEqual([undefined, 'candidate 1: test: it failed\ncandidate 2: test: it failed\nfirst']);
  });

  it('checks no more trees at once than allowed, and checks again under amended gates', () => {
    const run = contest(before('checks'), {}, { checkConcurrency: 1 });
    expect(pending(run)).toEqual(['checks a']);
    amend(run, { a: [] }, scopeOf({ checkConcurrency: 3 }));
    expect([pending(run), run.dataOf('effect.withdrawn').length]).toEqual([['checks a', 'checks a'], 1]);
  });

  it('halts for a check that could not run, and selects no winner until it has', () => {
    const run = contest(judging('test', PASSED, { status: 'errored', summary: 'no tool' }));
    expect([run.report().run.status, winnerOf(run)]).toEqual(['HALTED', undefined]);
    expect(run.resume().settle(tasksOnly).report().tasks).toMatchObject([{ status: 'DONE', attempts: 1 }]);
  });

  it("gives a builder's conversation to one candidate only", () => {
    const run = unattended({ a: [] }).settle({
      holds: ({ kind }) => kind === 'checks',
      agent: () => ({ session: { id: 's' } }),
    });
    run.resume({ overrides: { bestOf: 2 } }).settle({ ...failing('test'), holds: () => calls(run).length === 3 });
    expect(calls(run).map(({ session }) => session?.id)).toEqual([undefined, 's', undefined]);
  });

  it('preranks by the lines that changed, not by signs within them', () => {
    expect(prerankScore(`${' a + b @@ c\n'.repeat(50)}`)).toBe(1);
    expect(prerankScore(`${'+\n'.repeat(200)}a_test.go /test_a.py`)).toBeCloseTo(0.7);
  });
});

describe('a split', () => {
  const REPLAN = looping({ saturationWindow: 1, onSaturation: 'replan', maxDepth: 1 });
  const subtasks = [
    { id: 'x', title: 'The first half', prompt: 'do x' },
    { id: 'y', prompt: 'do y', dependsOn: ['x', 'x'] },
  ];
  /** The first attempt at `a` fails, and so does all that `alsoFails` names. */
  const splitting = (planned: Partial<AgentOutcome>, alsoFails?: string): World => ({
    ...tasksOnly,
    agent: ({ role }) => (role === 'planner' ? planned : { session: { id: 's' } }),
    check: (_check, { subject, task }) =>
      subject.tree === revOf('a 1 1').tree || task === alsoFails ? failed() : undefined,
  });

  it('makes subtasks in the place of the task, which is then only checked', () => {
    const whole = { dependsOn: ['first'], proof: ['p'], changesTests: ['t.js'], complexity: 'HIGH', agent: 'default' };
    const run = unattended({ first: [], a: whole as never }, REPLAN).settle(splitting({ value: { subtasks } }));
    const inherited = { parent: 'a', changesTests: ['t.js'], complexity: 'HIGH', agent: 'default' };
    const lenient = { ...inherited, failToPass: false, tier: 'T1' };
    expect(run.dataOf('tasks.declared')[1].tasks).toEqual([
      { ...lenient, id: 'a.x', title: 'The first half', prompt: 'do x', dependsOn: ['first'] },
      { ...lenient, id: 'a.y', title: 'y', prompt: 'do y', dependsOn: ['first', 'a.x'] },
    ]);
    expect(
      calls(run)
        .map(({ role, mode, task, session }) => `${role} ${mode} ${task} ${session?.id}`)
        .slice(2),
    ).toEqual(['planner read-only a undefined', 'builder build a.x undefined', 'builder build a.y undefined']);
    expect(run.report().tasks[1]).toMatchObject({ status: 'DONE', attempts: 2, output: '', notes: undefined });
    expect(trials(run).at(-1)).toMatchObject({ task: 'a', subject: run.task('a.y').landed?.rev });
  });

  it('goes no deeper than the config allows', () => {
    const run = unattended({ a: [] }, REPLAN).settle(splitting({ value: { subtasks } }, 'a.x'));
    expect(verdicts(run)).toEqual([
      'REPLAN: the same failure 1 times in a row',
      'ESCALATE: the same failure 1 times in a row, and maxDepth is reached',
    ]);
  });

  it('keeps the task RUNNING while the planner thinks, and is dropped when the task changes', () => {
    const run = unattended({ a: [] }, REPLAN);
    run.settle({ ...splitting({}), holds: (input) => input.kind === 'agent' && input.role === 'planner' });
    expect([run.statusOf('a'), pending(run)]).toEqual(['RUNNING', ['agent a']]);
    amend(run, { a: { prompt: 'simpler' } }).settle(tasksOnly);
    expect(calls(run).map(({ role }) => role)).toEqual(['builder', 'builder']);
  });

  it.each([
    [{ failure: { kind: 'crashed', message: 'it died' } }, 'it died'],
    [{ value: { subtasks: [{ id: 'x y', prompt: 'p' }] } }, 'its ids are not valid'],
  ] as const)('that fails is left to a person: %j', (planned, why) => {
    expect(
      unattended({ a: [] }, REPLAN)
        .settle(splitting(planned as never))
        .report().approvals,
    ).toEqual([{ id: 'a', kind: 'escalation', reason: `the agent could not split the task: ${why}` }]);
  });

  it('is left to the agent in an editor', () => {
    const run = inPlace({ a: [] }, REPLAN).complete('a', failing('test'));
    expect([run.statusOf('a'), calls(run)]).toEqual(['FAILED', []]);
  });
});

import { describe, expect, it } from 'vitest';
import type { ChecksInput } from '../../src/core/engine/effect-input.js';
import { prerankScore, selectWinner } from '../../src/core/lifecycle/attempts/best-of.js';
import { builderPrompt } from '../../src/core/lifecycle/attempts/prompt.js';
import { failureSignature } from '../../src/core/lifecycle/attempts/signature.js';
import { renderCanvas } from '../../src/core/reports/views/canvas.js';
import type { Overrides } from '../../src/core/schema/values/scope.js';
import { nextTasks } from '../../src/core/state/selectors/standing.js';
import { dag, failed, given, PASSED, type Story, type World } from '../support/story.js';

// "Ejecución y Validación", claim by claim, on the pure core. What needs a process is in tests/execute.

const failing = (kind: string, output?: string): World => ({
  check: (check) => (check.kind === kind ? failed(output) : undefined),
});
const next = (run: Story) => nextTasks(run.state).map((task) => task.definition.id);
const checksOf = (config: object, overrides: Overrides = {}, task = {}) => {
  const run = given(dag({ a: task }), { config }).complete('a', {}, { overrides });
  return (run.inputs[0] as ChecksInput).checks.map(({ definition }) => definition);
};
const kindsOf = (...args: Parameters<typeof checksOf>) =>
  checksOf(...args)
    .map(({ kind }) => kind)
    .join(' ');

describe('the Ralph Loop', () => {
  it('runs for every task, in a fixed order, whatever the flags', () => {
    expect(kindsOf({})).toBe('build test lint anti-tamper');
    expect(kindsOf({ verification: { enabled: false } })).toBe('build test lint');
    expect(kindsOf({ verification: { enabled: true } }, { verify: false, fullMutation: true, formal: true })).toBe(
      'build test lint',
    );
  });

  it.each(['build', 'test', 'lint'])('marks the task FAILED when %s fails', (kind) => {
    const run = given(dag({ a: [] })).complete('a', failing(kind));
    expect(run.report().tasks[0]).toMatchObject({
      status: 'FAILED',
      reason: 'it failed',
      failure: { check: kind, output: 'boom', exitCode: 1 },
    });
    expect(run.dataOf('landing.requested')).toEqual([]);
  });

  it('is followed by the proofs, the review gate and the Verification Core', () => {
    const verification = { enabled: true, typeCheck: { enabled: true }, formal: { enabled: true } };
    const config = { review: { onComplete: true, strict: true, fromAgent: 'v.json' }, verification };
    const task = { proof: ['p'], heldOut: [{ path: 'h', blob: `sha256:${'1'.repeat(64)}` }] };
    expect(kindsOf(config, {}, task)).toBe(
      'build test lint proof review fail-to-pass anti-tamper fit held-out type mutation formal',
    );
    expect(checksOf(config)[3]).toMatchObject({ strict: true, verdictFile: 'v.json' });
  });
});

describe('the DAG runner', () => {
  it('ranks a task one above its highest parent', () => {
    const run = given(dag({ d: ['a', 'c'], c: ['b'], b: ['a'], a: [] }));
    expect(run.report().tasks.map(({ rank }) => rank)).toEqual([3, 2, 1, 0]);
  });

  it('refuses a cycle', () =>
    expect(() => given(dag({ a: ['b'], b: ['a'] }))).toThrow('Circular dependency detected: a → b → a'));

  it('offers the lowest rank that can run', () => {
    const run = given(dag({ a: [], b: [], c: ['a'] }));
    expect(next(run)).toEqual(['a', 'b']);
    expect(next(run.complete('a'))).toEqual(['b']);
    expect(next(run.do('take', { tasks: ['b', 'a', 'nobody'] }))).toEqual(['c']);
    expect(run.statuses()).toEqual({ a: 'DONE', b: 'RUNNING', c: 'PENDING' });
  });

  it('skips all that lies below a failure, and frees it on reset', () => {
    const run = given(dag({ t1: [], t2: ['t1'], t3: ['t2'], t4: ['t3', 't5'], t5: ['t1'] }))
      .complete('t1')
      .fail('t2');
    expect(run.statuses()).toEqual({ t1: 'DONE', t2: 'FAILED', t3: 'SKIPPED', t4: 'SKIPPED', t5: 'PENDING' });
    expect(run.reset('t2').statusOf('t4')).toBe('PENDING');
  });

  it('clears the runtime fields on reset, and makes the children wait again', () => {
    const run = given(dag({ a: [], b: ['a'] })).complete('a', {}, { output: 'made it' });
    expect(run.report().tasks[0]).toMatchObject({ output: 'made it', commit: run.state.head.commit });
    expect(run.reset('a').report().tasks[0]).toMatchObject({
      status: 'PENDING',
      output: undefined,
      commit: undefined,
      attempts: 1,
    });
    expect(run.submit('b')?.message).toBe('task "b" waits for "a" (PENDING)');
  });

  it('keeps the head of an output, and hands its tail to the children', () => {
    const run = given(dag({ a: [], b: ['a'] })).complete('a', {}, { output: `start${'x'.repeat(5000)}end` });
    expect(run.task('a').output).toMatch(/^startx{3982}… \[truncated\]$/);
    expect(builderPrompt(run.state, run.task('b')).join('')).toMatch(/From parent: a — a\n\n…x{1996}end\n/);
  });

  it('draws a table and a progress bar', () => {
    const canvas = renderCanvas(
      given(dag({ a: [], b: { title: 'x|y & *z*' }, c: ['b'], d: [] }))
        .complete('a')
        .fail('b')
        .report(),
    );
    expect(canvas).toContain(
      '| a | a | ✅ DONE | - | - |\n| b | x\\|y &amp; \\*z\\* | ❌ FAILED | - | - |\n| c | c | ⏭️ SKIPPED',
    );
    expect(canvas).toContain('Progress: 1/4 tasks (25%)\n\n█████░░░░░░░░░░░░░░░\n');
  });
});

describe('the Verification Core', () => {
  const on = { verification: { enabled: true } };

  it('is opt-in, by the config or by --verify', () => {
    expect(kindsOf(on)).toBe('build test lint fail-to-pass anti-tamper fit mutation');
    expect(kindsOf({}, { verify: true })).toBe(kindsOf(on));
    const off = { enabled: false };
    expect(kindsOf({ verification: { enabled: true, antiTamper: off, fit: off, mutation: off } })).toBe(
      'build test lint fail-to-pass',
    );
  });

  it('requires a red test unless the config or the task says otherwise', () => {
    const required = (...args: Parameters<typeof checksOf>) => (checksOf(...args)[3] as { required: boolean }).required;
    const lenient = { verification: { enabled: true, failToPass: { required: false } } };
    expect([
      required(on),
      required(on, {}, { failToPass: false }),
      required(lenient),
      required(lenient, {}, { failToPass: true }),
    ]).toEqual([true, false, false, true]);
  });

  it('passes when every aspect passed or was skipped', () => {
    const run = given(dag({ a: [] }), { config: on });
    expect(
      run
        .complete('a', {
          check: ({ kind }) => (kind === 'mutation' ? { status: 'not-applicable', summary: '' } : PASSED),
        })
        .statusOf('a'),
    ).toBe('DONE');
  });

  it('mutates everything with --full-mutation', () => {
    expect(checksOf(on).at(-1)).toMatchObject({ settings: { incremental: true } });
    expect(checksOf({}, { fullMutation: true }).at(-1)).toMatchObject({
      kind: 'mutation',
      settings: { enabled: true, incremental: false },
    });
  });

  it('switches the formal gate and its backend for one call', () => {
    expect(checksOf({}, { formal: true, formalBackend: 'lean' }).at(-1)).toMatchObject({
      settings: { enabled: true, backend: 'lean' },
      specFolders: ['EXECUTION/a.formal', 'DARE/EXECUTION/a.formal'],
    });
    expect(kindsOf({ verification: { enabled: true, formal: { enabled: true } } }, { formal: false })).not.toContain(
      'formal',
    );
    expect(kindsOf({ verification: { formal: { enabled: true } } })).not.toContain('formal');
  });

  it('shows --no-verify on the task, and forbids it when locked', () => {
    const run = given(dag({ a: [], b: [] }), { config: on })
      .complete('a', {}, { overrides: { verify: false } })
      .complete('b', {}, { overrides: { formal: false } });
    expect(renderCanvas(run.report())).toMatch(
      /DONE \(unverified: --no-verify\).*\n.*DONE \(unverified: --no-formal\)/,
    );
    const locked = given(dag({ a: [] }), { config: { verification: { locked: true } } });
    expect(locked.submit('a', { overrides: { verify: false } })?.message).toBe(
      '--no-verify is forbidden by verification.locked',
    );
    expect(locked.submit('a', { overrides: { formal: false } })?.message).toContain('--no-formal');
  });

  it.each(['mutation-tool-missing', 'formal-tool-missing'] as const)(
    'stops for %s without using an attempt',
    (cause) => {
      const run = given(dag({ a: [] }), { config: on }).complete('a', {
        check: ({ kind }) => (kind === 'mutation' ? { status: 'errored', summary: 'none', cause } : undefined),
      });
      expect(run.task('a')).toMatchObject({ status: 'PENDING', attempts: 0, voided: { code: cause } });
    },
  );
});

describe('best-of-N', () => {
  const contest = (world: World, overrides: Overrides = {}) =>
    given(dag({ a: [] }), {
      kind: 'dag',
      config: { verification: { enabled: true, loop: { maxAttempts: 1 } } },
      options: { overrides: { bestOf: 3, ...overrides } },
    }).settle({ holds: ({ kind }) => kind === 'landing', ...world });
  const candidateOf = (run: Story, tree: string) =>
    run.dataOf('work.submitted').find(({ work }) => work?.rev.tree === tree)?.candidate;

  it('keeps the undominated, then the highest mutation score, then the lowest id', () => {
    const winner = (...scores: [number, number, number, number][]) =>
      selectWinner(scores.map((each, place) => ({ candidate: place + 1, scores: each })))?.candidate;
    expect(winner([1, 1, 0.5, 0.8], [1, 1, 1, 0.8])).toBe(2);
    expect(winner([1, 1, 1, 0.7], [1, 1, 0.5, 0.9])).toBe(2);
    expect(winner([1, 0.5, 1, 0.7], [1, 1, 0.5, 0.7], [1, 1, 0.5, 0.7])).toBe(1);
    expect(winner()).toBeUndefined();
  });

  it('discards a candidate with any failure, and lands the winner', () => {
    const results = [failed(), { ...PASSED, score: 0.8 }, { ...PASSED, score: 0.9 }];
    const run = contest({ check: ({ kind }) => (kind === 'mutation' ? results.shift() : undefined) });
    expect(run.dataOf('winner.selected')).toMatchObject([{ candidate: 3, reason: '2 of 3 candidates passed' }]);
    expect(candidateOf(run, run.dataOf('landing.requested')[0].tree)).toBe(3);
    expect(run.inputs.filter((input) => input.kind === 'checks' && !input.clean)).toHaveLength(3);
  });

  it('is NoViableCandidate when none is left', () => {
    const { failure } = contest(failing('test')).report().tasks[0];
    expect(failure).toMatchObject({ check: 'best-of-n', summary: 'NoViableCandidate: all 3 candidates failed' });
    expect(failure?.output).toBe(
      'candidate 1: test: it failed\ncandidate 2: test: it failed\ncandidate 3: test: it failed\nboom',
    );
  });

  it('lets prerank order the checks and nothing else', () => {
    const agent: World['agent'] = ({ candidate = 0 }) => ({ prerank: candidate / 3 });
    const order = (run: Story) => run.dataOf('checks.requested').flatMap(({ candidate }) => candidate ?? []);
    expect(order(contest({ agent }))).toEqual([1, 2, 3]);
    const ranked = contest({ agent }, { prerank: true });
    expect([order(ranked), ranked.dataOf('winner.selected')[0].candidate]).toEqual([[3, 2, 1], 1]);
    expect(contest({ agent, ...failing('lint') }, { prerank: true }).statusOf('a')).toBe('PARKED');
  });

  it('preranks small diffs, few hunks and tests higher', () => {
    expect(prerankScore('')).toBe(1);
    expect(prerankScore(`${'+a+\n'.repeat(100)}${'@@ @@\n'.repeat(10)}`)).toBeCloseTo(0.65);
    expect(prerankScore(`${'-\n'.repeat(900)}${'@@\n'.repeat(90)}a.test.js`)).toBeCloseTo(0.4);
    expect(prerankScore(`${'-\n'.repeat(900)}${'a.spec.js '.repeat(9)}`)).toBeCloseTo(0.8);
  });
});

describe('the decay policy', () => {
  const actions = (loop: object, outputs: string[], kind = 'test', more = {}) => {
    const run = given(dag({ a: [] }), { config: { verification: { enabled: true, loop, ...more } } });
    for (const output of outputs) run.complete('a', failing(kind, output));
    return run
      .dataOf('verdict.reached')
      .map(({ action }) => action)
      .join(' ');
  };

  it('escalates at the cap, which wins over saturation', () => {
    expect(actions({}, [...'abcde'])).toBe('CONTINUE CONTINUE CONTINUE CONTINUE ESCALATE');
    expect(actions({ maxAttempts: 3 }, [...'aaa'])).toBe('CONTINUE CONTINUE ESCALATE');
  });

  it.each([
    ['fresh-start', 'FRESH_START'],
    ['replan', 'REPLAN'],
    ['escalate', 'ESCALATE'],
  ])('maps saturation to %s', (onSaturation, action) => {
    expect(actions({ onSaturation }, [...'baaa'])).toBe(`CONTINUE CONTINUE CONTINUE ${action}`);
  });

  it('goes on with the same plan under `fixed`', () =>
    expect(actions({ policy: 'fixed' }, [...'aaaa'])).toBe('CONTINUE CONTINUE CONTINUE CONTINUE'));

  it('does not replan past maxDepth', () =>
    expect(actions({ onSaturation: 'replan', maxDepth: 0 }, [...'aaa'])).toMatch(/ESCALATE$/));

  it('repairs a proof at most maxRepairIterations times', () => {
    const formal = { formal: { enabled: true, maxRepairIterations: 1 } };
    expect(actions({}, [...'ab'], 'formal', formal)).toBe('CONTINUE ESCALATE');
    expect(actions({}, [...'ab'], 'test', formal)).toBe('CONTINUE CONTINUE');
  });

  it.each([
    ['at /home/a/checks/1/x.js:10:5', 'at /tmp/other/x.js:99:12'],
    ['at file:///a/b.mjs:1:2', 'at file:///c/d.mjs:30:40'],
    ['C:\\a\\x.js failed', 'D:\\b\\y.js FAILED'],
    ['2026-01-01T10:00:00.123Z x', '2027-12-31 23:59:59+01:00 x'],
    ['Start at 10:00:01', 'Start at 9:12:44'],
    ['0xdeadbeef 0123456789ab', '0x1f 550e8400-e29b-41d4-a716-446655440000'],
    ['took 12ms, 1.5 s, 1m2.3s', 'took 340 ms, 22s, 4 seconds'],
    ['duration_ms: 1.25', 'duration_ms: 300'],
    ['\x1b[31;1mred\x1b[0m  text\n', 'red text'],
    ['x.py:3: error, line 4, x.ts(1,2)', 'x.py:30: error, line 41, x.ts(10,22)'],
    ['> 9 | expect(a)', '  12| expect(a)'],
    [`${'cut at one place '.repeat(200)}end`, `${'cut at one place '.repeat(150)}end`],
  ])('gives %j the signature of its twin', (one, twin) =>
    expect(failureSignature('test', one)).toBe(failureSignature('test', twin)),
  );

  it('keeps different failures apart', () => {
    const texts = [
      'expected 1 to be 2',
      'expected 1 to be 3',
      '2 tests failed',
      '3 tests failed',
      '{a:1}',
      '{a:2}',
      '',
    ];
    const signatures = [...texts.map((text) => failureSignature('test', text)), failureSignature('lint', '')];
    expect(new Set(signatures).size).toBe(8);
    expect(signatures.join('')).toMatch(/^[0-9a-f]{64}$/);
  });
});

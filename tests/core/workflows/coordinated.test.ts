import { describe, expect, it } from 'vitest';
import { inspectPatch } from '../../../src/core/workflows/coordinated/inspect.js';
import { BLOB, dag, outcomeOf, type World, workOf } from '../../support/story.js';
import { patchOf } from './patch.js';
import { amend, asked, dagRun, ending, failing, judges, NO_JSON, remove, seatOf, view } from './world.js';

describe('--coordinated', () => {
  const reviewed = (world: World, { options = {}, config = {} } = {}) =>
    dagRun({ a: { proof: ['prove a'] } }, { options: { coordinated: true, ...options }, config }).settle(world);
  const verdictOf = (run: ReturnType<typeof reviewed>) => view(run, 'units/a/coordinated-verdict.json');
  const ofLines = (lines: number): World => ({
    other({ id, epoch, input }) {
      if (input.kind !== 'inspection') return undefined;
      const inspections = [{ task: 'a', inspection: inspectPatch(patchOf({ 'a.js': lines }), []) }];
      return { type: 'finishInspection', data: { effect: id, epoch, inspections } };
    },
  });

  it.each([
    [1, 1],
    [50, 3],
    [500, 6],
  ])('looks at %i lines through %i lenses', (lines, lenses) => {
    const run = reviewed({ ...judges(), ...ofLines(lines) });
    expect(new Set(asked(run, 'lens').map(seatOf)).size).toBe(lenses);
    expect(verdictOf(run)).toMatchObject({ unitId: 'a', grade: 'PERFECT', verdict: 'pass', change: { lines } });
  });

  it('merges what several lenses found, and lets a critical finding stop nothing', () => {
    const finds = (severity: string, message: string, line = 3) => ({
      value: { findings: [{ severity, message, file: 'a.js', line }] },
    });
    const answers = {
      correctness: finds('warning', 'Off by one.'),
      faithfulness: finds('critical', 'off by one'),
      tests: finds('warning', 'off by one', 9),
    };
    const run = reviewed({ ...judges(answers), ...ofLines(50) });
    expect(verdictOf(run)).toMatchObject({ riskTier: 'lite', grade: 'FAILED', verdict: 'fail' });
    expect(verdictOf(run).findings).toMatchObject([
      { severity: 'critical', line: 3, sources: ['faithfulness', 'correctness'] },
      { severity: 'warning', line: 9 },
    ]);
    expect(ending(run)[0]).toBe('DONE');
  });

  it.each([
    NO_JSON,
    { failure: { kind: 'crashed', message: 'exit 139' } },
    { failure: { kind: 'credentials', message: 'log in' } },
    { failure: { kind: 'unavailable', message: 'no such program' } },
    { failure: { kind: 'limit', message: 'come back tomorrow', resetsAt: 9e12 } },
  ] as const)('records $failure.kind, and goes on', (lens) => {
    const run = reviewed(judges({ lens }));
    expect([ending(run)[0], verdictOf(run).lenses]).toEqual([
      'DONE',
      [{ lens: 'general', findings: 0, problem: lens.failure?.message }],
    ]);
  });

  it('survives an inspection that throws', () => {
    const why = { code: 'environment', message: 'internal error', hint: 'report it' } as const;
    const run = reviewed({
      ...judges(),
      other: ({ id, epoch, input }) =>
        input.kind === 'inspection' ? { type: 'failEffect', data: { effect: id, epoch, why } } : undefined,
    });
    expect([ending(run)[0], verdictOf(run)]).toMatchObject([
      'DONE',
      {
        riskTier: 'trivial',
        findings: [{ severity: 'warning', message: 'its patch was not read: internal error', sources: ['inspection'] }],
      },
    ]);
  });

  it('gives up on what has crashed its driver twice', () => {
    const run = reviewed({ ...judges(), holds: ({ kind }) => kind === 'inspection' });
    const effect = run.state.last.seq;
    run.claim(effect);
    run.claim(effect);
    run
      .do('claim', { effect, epoch: 3, owner: 'third' })
      .settle({ ...judges(), holds: ({ kind }) => kind === 'inspection' });
    expect(ending(run)[0]).toBe('DONE');
  });

  it.each([
    [0.3, 0],
    [0.6, 1],
  ])('stops asking at a budget of %s, and keeps nobody waiting', (usd, lenses) => {
    const usage = { usd: 0.3, tokens: 1 };
    const world = { ...judges({ builder: { usage }, lens: { usage, value: { findings: [] } } }), ...ofLines(500) };
    const run = reviewed(world, { config: { budget: { usd } } });
    expect([ending(run)[0], asked(run, 'lens').length, verdictOf(run).verdict]).toEqual(['DONE', lenses, 'pass']);
  });

  it('runs its deterministic checks offline, and on work that failed', () => {
    const offline = reviewed(judges(), { options: { offline: true } });
    expect([asked(offline, 'lens'), verdictOf(offline).verdict]).toEqual([[], 'pass']);
    expect(verdictOf(reviewed({ check: failing('prove a') }))).toMatchObject({
      verdict: 'fail',
      findings: [{ message: expect.stringContaining('Proof Gate failed') }],
    });
  });

  it.each([{ usd: 0.9 }, { tokens: 3 }])('leaves a task that joins later all that the work left of %j', (budget) => {
    const usage = { usd: 0.3, tokens: 1 };
    const answers = {
      correctness: { usage, failure: { kind: 'limit' as const, message: 'later' } },
      lens: { usage, value: { findings: [] } },
    };
    const world = { ...judges({ builder: { usage }, ...answers }), ...ofLines(50) };
    const run = reviewed(world, { config: { budget, publish: { branch: 'pages' } } });
    expect(verdictOf(run).lenses.at(-1).problem).toMatch(/^the run's budget is used up \((\S+) of \1/);
    amend(run, {}, dag({ b: [], c: ['b'], d: ['c'] })).settle(world);
    expect([run.statuses(), asked(run, 'lens').length]).toEqual([{ a: 'DONE', b: 'DONE', c: 'DONE', d: 'PENDING' }, 2]);
  });

  it('keeps the twenty worst findings of a lens, and a place only where it has one', () => {
    const trifles = Array.from({ length: 20 }, (_, line) => ({
      severity: 'suggestion',
      message: ' tidy ',
      file: null,
      line,
    }));
    const grave = { severity: 'warning', message: 'x'.repeat(1001), file: 'a.js' };
    const { findings, ...verdict } = verdictOf(
      reviewed(judges({ lens: { value: { findings: [...trifles, grave] } } })),
    );
    expect(verdict).toEqual({
      ...{ unitId: 'a', riskTier: 'trivial', grade: 'PARTIAL', verdict: 'needs-review' },
      lenses: [{ lens: 'general', findings: 20 }],
      change: { files: 1, lines: 1, sensitivePaths: [] },
    });
    expect(findings.slice(0, 3)).toEqual([
      { ...grave, message: `${'x'.repeat(987)}… [truncated]`, sources: ['general'] },
      { severity: 'suggestion', message: 'tidy', sources: ['general'] },
      { severity: 'suggestion', message: 'tidy', line: 1, sources: ['general'] },
    ]);
  });

  it('grades once before the lenses and once after the last', () => {
    expect(reviewed({ ...judges(), ...ofLines(50) }).dataOf('review.graded')).toHaveLength(2);
  });

  it('remarks on the evidence, and asks no lens about a task that changed nothing', () => {
    const options = { coordinated: true, overrides: { verify: false } };
    const run = dagRun(
      { a: { prompt: 'do', proof: ['true'] }, b: { tests: ['b.js'] }, c: { proof: [], tests: [] } },
      { options },
    );
    run.settle(
      judges({
        builder: ({ task, base }) => (task === 'a' ? { work: { rev: base, patch: BLOB, files: [], lines: 0 } } : {}),
      }),
    );
    const remarksOn = (id: string) =>
      view(run, `units/${id}/coordinated-verdict.json`).findings.map(
        ({ severity, message, sources }: never) => `${sources} ${severity}: ${message}`,
      );
    const unverified = 'evidence warning: it was accepted with --no-verify';
    expect(['a', 'b', 'c'].map(remarksOn)).toEqual([
      [
        unverified,
        'evidence warning: the agent changed nothing; its proof already held, which is no evidence of new work',
      ],
      [unverified],
      [unverified, 'evidence suggestion: it names no proof and no tests of its own'],
    ]);
    expect(asked(run, 'lens').map(({ name }) => name)).toEqual(['b/general', 'c/general']);
    expect(run.inputs.find((input) => input.kind === 'inspection')?.changes).toEqual([
      { task: 'a' },
      { task: 'b', work: workOf('b 1 1') },
      { task: 'c', work: workOf('c 1 1') },
    ]);
  });

  it.each(['inspection', 'lens'])('drops what the %s says of a task that was removed meanwhile', (what) => {
    const run = reviewed({ holds: (input) => input.kind === what || (input.kind === 'agent' && input.role === what) });
    const late = outcomeOf(run.claim(run.state.last.seq), judges());
    expect(remove(run, 'a').try(late)).toBeUndefined();
    expect([ending(run.settle())[0], run.dataOf('lens.reported')]).toEqual(['DONE', []]);
  });

  it('forgets its verdict on a task that is to be done again', () => {
    const run = reviewed({ holds: (input) => input.kind === 'agent' && input.role === 'lens' });
    amend(run, {}, dag({ a: { proof: ['prove more'] } }));
    expect(verdictOf(run)).toBeUndefined();
    expect(run.settle(judges()).dataOf('lens.reported')).toHaveLength(1);
  });

  it('gives a lens no longer than a gate', () => {
    const run = reviewed(judges(), { config: { gateTimeoutSeconds: 5 } });
    expect([asked(run, 'lens')[0]?.timeoutSeconds, asked(run, 'builder')[0]?.timeoutSeconds]).toEqual([5, 3600]);
  });

  it('does nothing unless it is asked for', () => {
    const run = reviewed(judges(), { options: { coordinated: false } });
    expect([verdictOf(run), run.dataOf('inspection.requested'), asked(run, 'lens')]).toEqual([undefined, [], []]);
  });
});

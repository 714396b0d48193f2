import { describe, expect, it } from 'vitest';
import { diffRuns } from '../../../../src/core/reports/diff/diff.js';
import {
  BASE,
  dag,
  failed,
  given,
  PASSED,
  revOf,
  type Setting,
  type Story,
  type World,
  workOf,
} from '../../../support/story.js';
import {
  amend,
  ballot,
  call,
  judges,
  mission,
  NO_JSON,
  planRun,
  rejection,
  remove,
  unit,
} from '../../workflows/world.js';
import { steady } from '../steady.js';
import { checking, inEditor, loop, redTest } from '../worlds.js';

const TASKS = { left: [], right: [], join: ['left', 'right'] };

const ran = (world: World = {}, setting: Setting = {}, tasks: Parameters<typeof dag>[0] = TASKS) =>
  given(dag(tasks), { kind: 'dag', ...setting }).settle(world);

const places = (a: Story, b: Story, read?: (id: string) => string) =>
  diffRuns(a.entries, b.entries, read).differences.map(({ aspect, where }) => `${aspect}: ${where}`);

/** Fails the first test gate of `task`. */
function failingOnce(task: string, output: string): World {
  let tries = 0;
  return {
    check: ({ kind }, input) => (kind === 'test' && input.task === task && ++tries === 1 ? failed(output) : undefined),
  };
}

describe('two runs are the same', () => {
  it('though their tasks landed in another order, on other trees', () => {
    const merged: World = {
      other: ({ id, epoch, input }) =>
        input.kind === 'merge'
          ? { type: 'finishMerge', data: { effect: id, epoch, outcome: { rev: revOf('both') } } }
          : undefined,
    };
    const tasks = { left: { proof: ['prove left'] }, right: [] };
    const usual = ran(merged, {}, tasks);
    const late = ran(
      { ...merged, holds: (input) => input.kind === 'agent' && input.task === 'left' },
      {},
      tasks,
    ).settle(merged);
    const order = (story: Story) => story.dataOf('task.landed').map(({ task }) => task);
    expect([order(usual), order(late)]).toEqual([
      ['left', 'right'],
      ['right', 'left'],
    ]);
    expect(diffRuns(usual.entries, late.entries)).toMatchObject({ same: true, firstDivergence: null });
  });

  it('though a failure, and so the next prompt, names other paths and durations', () => {
    const noisy = (folder: string, ms: number) =>
      ran({
        ...failingOnce('join', `boom at /tmp/${folder}/a.js:3 after ${ms}ms`),
        agent: ({ prompt }) => ({ prompt: workOf(JSON.stringify(prompt)).patch }),
      });
    expect(places(noisy('one', 12), noisy('two', 345))).toEqual([]);
  });

  it('though one came from the cache, as long as no cost is known', () => {
    const cached = ran({ agent: () => ({ usage: { usd: 0, tokens: 0 }, saved: { usd: null, tokens: null } }) });
    expect(places(ran(), cached)).toEqual([]);
  });

  it('though one had an attempt that was voided', () => {
    const [plain, interrupted] = [given(dag({ a: [] })), given(dag({ a: [] }))];
    interrupted.submit('a', { tree: 'draft' });
    for (const story of [plain, interrupted]) story.complete('a', {}, { tree: 'final' });
    expect(interrupted.dataOf('attempt.voided')).toHaveLength(1);
    expect(places(plain, interrupted)).toEqual([]);
  });
});

describe('a difference is named by its place', () => {
  it('in the scope', () => {
    const { firstDivergence } = diffRuns(ran().entries, ran({}, { config: { gateTimeoutSeconds: 5 } }).entries);
    expect(firstDivergence).toMatchObject({
      where: 'run, settings.gateTimeoutSeconds',
      a: { seq: 1, text: '600' },
      b: { seq: 1, text: '5' },
    });
  });

  it('in a prompt', () => {
    const reworded = ran({}, {}, { ...TASKS, left: { prompt: 'do it well' } });
    expect(places(ran(), reworded)).toEqual([
      'scope: task left, definition.prompt',
      'prompt: task left, attempt 1, prompt',
    ]);
  });

  it('in a prompt that only the record shows, as after an upgrade', () => {
    const other = ran({ agent: ({ task }) => (task === 'join' ? { prompt: workOf('other').patch } : undefined) });
    expect(places(ran(), other)).toEqual(['prompt: task join, attempt 1, prompt']);
  });

  it('in a check, with the extra attempt as one line', () => {
    expect(places(ran(), ran(failingOnce('join', 'boom')))).toEqual([
      'verdict: task join, attempt 1, check test',
      'verdict: task join, attempt 1, check lint',
      'verdict: task join, attempt 1, check anti-tamper',
      'verdict: task join, attempt 1, verdict',
      'scope: task join, attempt 2',
      'tree: run, final tree',
    ]);
  });

  it('in why the same tree failed', () => {
    const { differences } = diffRuns(
      ran(failingOnce('join', 'boom')).entries,
      ran(failingOnce('join', 'bang')).entries,
    );
    expect(differences).toMatchObject([{ what: 'verdict', a: { text: 'boom' }, b: { text: 'bang' } }]);
  });

  it('in a task that only one run has', () => {
    expect(places(ran({}, {}, { a: [] }), ran({}, {}, { a: [], b: ['a'] }))).toEqual([
      'scope: task b',
      'tree: run, final tree',
    ]);
  });

  it('in patches on different bases, by their changed lines', () => {
    const withPatch = (base: string, patch: string) => {
      const agent: World['agent'] = ({ task }) => ({
        work: {
          ...workOf(task === 'a' ? base : 'last'),
          files: ['f'],
          patch: workOf(task === 'a' ? BASE.tree : patch).patch,
        },
      });
      return ran({ agent }, {}, { a: [], b: ['a'] });
    };
    const patches = ['@@ -1 +1 @@\n one\n+new', '@@ -5 +5 @@\n five\n+new', '@@ -5 +5 @@\n five\n+other'] as const;
    const read = (id: string) => patches.find((text) => workOf(text).patch === id) ?? '';
    expect(places(withPatch('x', patches[0]), withPatch('y', patches[1]), read)).toEqual([]);
    expect(places(withPatch('x', patches[0]), withPatch('y', patches[2]), read)).toEqual([
      'tree: task b, attempt 1, patch',
    ]);
  });
});

/** Each difference as `diff` prints it. */
const said = (a: Story, b: Story) =>
  diffRuns(a.entries, b.entries).differences.map((one) =>
    steady(a, `${one.aspect}: ${one.where}: ${one.a?.text ?? '∅'} | ${one.b?.text ?? '∅'}`),
  );
const alone = (world: World = {}, setting: Setting = {}) => ran(world, setting, { a: [] });
const handedIn = (world: World = {}, submission = {}) => inEditor({ a: [] }).complete('a', world, submission);

describe('a difference says what each run has', () => {
  it('with the runs and the lines that it is about', () => {
    const [a, b] = [inEditor({ a: [] }), inEditor({ a: [] }).do('fail', { task: 'a', reason: '' })];
    const status = { aspect: 'verdict', task: 'a', what: 'status', where: 'task a, status' };
    const first = { ...status, a: { seq: 2, text: 'PENDING' }, b: { seq: 3, text: 'FAILED' } };
    const second = {
      aspect: 'verdict',
      what: 'status',
      where: 'run, status',
      a: { seq: 2, text: 'RUNNING' },
      b: { seq: 3, text: 'FAILED' },
    };
    expect(diffRuns(a.entries, b.entries)).toEqual({
      same: false,
      a: 'story',
      b: 'story',
      firstDivergence: first,
      differences: [first, second],
    });
  });

  it('of its base, its flags and its budget, but not of how it was driven', () => {
    const other = ran(
      {},
      { options: { agent: 'claude', concurrency: 1, cache: false, overrides: { prerank: true } } },
      {},
    );
    Object.assign(other.entries[0]?.data ?? {}, { base: revOf('other') });
    expect(said(ran({}, {}, {}), other)).toMatchInlineSnapshot(`
      [
        "tree: run, base tree: <tree base> | <id>",
        "scope: run, flags.agent: ∅ | "claude"",
        "scope: run, flags.prerank: ∅ | true",
        "tree: run, final tree: <tree base> | <id>",
      ]
    `);
  });

  it('of what was changed on the way', () => {
    const parked = () => ran({}, { config: { budget: { usd: 1 } } }, { a: { tier: 'T4' } });
    const changed = amend(parked(), { budget: {} }, dag({ a: { tier: 'T4', proof: ['true'] } })).resume({
      offline: true,
    });
    changed.do('resume', { options: changed.state.options, budget: { tokens: 5 } });
    expect(said(parked(), changed)).toMatchInlineSnapshot(`
      [
        "scope: run, settings.budget.usd: ∅ | removed",
        "scope: task a, definition.proof: ∅ | ["true"]",
        "scope: run, flags.offline: ∅ | true",
        "scope: run, flags.budget.tokens: ∅ | 5",
      ]
    `);
  });

  it('of the flags of an attempt', () => {
    expect(said(handedIn(), handedIn({}, { overrides: { verify: false, formal: false } }))).toMatchInlineSnapshot(`
      [
        "scope: task a, attempt 1: made | made with formal=false, verify=false",
        "verdict: task a, attempt 1, check anti-tamper: passed: fine | ∅",
        "verdict: task a, status: DONE | DONE (no-verify)",
      ]
    `);
  });

  it('of a patch, by its size, or by its tree if the size is the same', () => {
    const building = (work: object) => alone({ agent: () => ({ work: { ...workOf('a'), files: ['a.js'], ...work } }) });
    const patchOf = (work: object) => said(building({}), building(work)).find((line) => line.includes('patch'));
    expect(
      [
        { lines: 2, files: ['a.js', 'b.js'] },
        { rev: BASE, files: [] },
        { ...workOf('b'), files: ['a.js'] },
      ].map(patchOf),
    ).toMatchInlineSnapshot(`
      [
        "tree: task a, attempt 1, patch: 1 line in a.js | 2 lines in a.js, b.js",
        "tree: task a, attempt 1, patch: 1 line in a.js | no change",
        "tree: task a, attempt 1, patch: tree <tree a> | tree <id>",
      ]
    `);
  });

  it('of the lines and the modes in a patch', () => {
    const differenceIn = (...patches: [string, string]) => {
      const building = (patch: string) =>
        alone({ agent: () => ({ work: { ...workOf('a'), patch: workOf(patch).patch } }) }).entries;
      const read = (id: string) => patches.find((text) => workOf(text).patch === id);
      return diffRuns(building(patches[0]), building(patches[1]), read).firstDivergence?.b?.text;
    };
    const lines = ['-gone', 'new mode 100755', 'deleted file mode 100644'];
    expect(lines.map((line) => differenceIn('+a\n b - c', `+a\n d - e\n${line}`))).toEqual(lines);
  });

  it('of a check, and of its score', () => {
    const scoring = (score?: number) => handedIn(checking({ lint: { ...PASSED, score } }));
    expect([...said(scoring(), scoring(0.5)), ...said(handedIn(), handedIn(redTest()))]).toMatchInlineSnapshot(`
      [
        "verdict: task a, attempt 1, check lint: score none | score 0.5",
        "verdict: task a, attempt 1, check test: passed: fine | failed: it failed",
        "verdict: task a, attempt 1, check lint: passed: fine | ∅",
        "verdict: task a, attempt 1, check anti-tamper: passed: fine | ∅",
        "verdict: task a, attempt 1, verdict: DONE | CONTINUE after test",
        "verdict: task a, status: DONE | FAILED",
        "tree: run, final tree: <tree a> | <tree base>",
        "verdict: run, status: DONE | FAILED",
      ]
    `);
  });

  it("of a failure, but not of the output of another tree's", () => {
    const crashed = (message: string) =>
      alone({ agent: () => ({ failure: { kind: 'crashed', message } }) }, loop({ maxAttempts: 1 }));
    expect(said(crashed('exit 1'), crashed('killed'))).toEqual([
      'verdict: task a, attempt 1, verdict: exit 1 | killed',
    ]);
    expect(places(handedIn(redTest('boom')), handedIn(redTest('bang'), { tree: 'other' }))).toEqual([
      'tree: task a, attempt 1, patch',
    ]);
  });

  it('of the candidates in a best-of-N', () => {
    const contest = (loser: number) =>
      alone(
        {
          check: ({ kind }, { subject }) =>
            kind === 'lint' && subject.tree === revOf(`a 1 ${loser}`).tree ? failed() : undefined,
        },
        { options: { overrides: { bestOf: 2 } } },
      );
    expect(said(contest(1), contest(2))).toMatchInlineSnapshot(`
      [
        "verdict: task a, attempt 1, check lint: failed: it failed | passed: fine",
        "verdict: task a, attempt 1, check anti-tamper: ∅ | passed: fine",
        "verdict: task a, attempt 1, candidate 2, check lint: passed: fine | failed: it failed",
        "verdict: task a, attempt 1, candidate 2, check anti-tamper: passed: fine | ∅",
        "verdict: task a, attempt 1, winner: candidate 2 | candidate 1",
        "tree: run, final tree: <tree a> | <id>",
      ]
    `);
  });

  it('of a baseline, and of the proofs on the final tree', () => {
    const frozen = (result = PASSED) =>
      inEditor({ a: [] })
        .do('baseline', { task: 'a', rev: BASE })
        .settle({ check: () => result });
    const proved = (result = PASSED) =>
      ran(
        { check: ({ kind }, { task }) => (kind === 'proof' && !task ? result : undefined) },
        {},
        { a: { proof: ['true'] }, b: ['a'] },
      );
    expect([...said(frozen(), frozen(failed())), ...said(proved(), proved(failed()))]).toMatchInlineSnapshot(`
      [
        "verdict: task a, check baseline: passed: fine | failed: it failed",
        "verdict: run, check proof of clean-check: ∅ | failed: it failed",
        "tree: run, final tree: <tree b> | <id>",
        "verdict: task a, reopened: ∅ | a proof fails in a fresh copy of the final tree: this task's proof does not hold there",
        "scope: task a, attempt 2: ∅ | made",
      ]
    `);
  });

  it('of what people ruled', () => {
    const ruled = (type: 'approve' | 'reject') =>
      given(dag({ a: { tier: 'T4' } }), { kind: 'dag', options: { council: true, offline: true } })
        .do(type, { subject: 'a' })
        .do(type, { subject: 'council' });
    expect(said(ruled('approve'), ruled('reject'))).toMatchInlineSnapshot(`
      [
        "verdict: task a, approval (tier): granted | rejected",
        "verdict: run, approval (council): granted | rejected",
        "scope: task a, attempt 1: made | ∅",
        "verdict: task a, status: RUNNING | FAILED",
        "verdict: run, status: RUNNING | FAILED",
      ]
    `);
  });

  it('of a cost', () => {
    const usage = { usd: 0.25, tokens: 10 };
    expect(
      said(
        alone({ agent: () => ({ usage }) }),
        alone({ agent: () => ({ usage: { usd: 0, tokens: 0 }, saved: usage }) }),
      ),
    ).toEqual([
      'cost: task a, attempt 1, cost: $0.25, 10 tokens | nothing, from the cache',
      'cost: run, total cost: $0.25, 10 tokens | nothing',
    ]);
  });

  it("of a planner's answer", () => {
    const planned = (excerpt: string) =>
      alone(
        { ...redTest(), agent: ({ role }) => (role === 'planner' ? { excerpt } : undefined) },
        loop({ saturationWindow: 1, onSaturation: 'replan' }),
      );
    expect(said(planned('no'), planned('never'))).toEqual([
      'verdict: task a, attempt 1, answer of planner: no | never',
    ]);
  });

  it('of the judges', () => {
    const judged = (world: World, options = {}) =>
      mission({ units: [unit('a')], skipUserTesting: true }, world, {
        options,
        config: { validator: { maxFixRounds: 0 } },
      });
    const gates = (a: Story, b: Story) => said(a, b).filter((line) => /^verdict: (?!.*(?:check|status))/.test(line));
    const passed = judged(judges());
    expect([
      ...gates(passed, judged(judges({ scrutiny: NO_JSON }))),
      ...gates(passed, judged({}, { offline: true })),
    ]).toMatchInlineSnapshot(`
      [
        "verdict: run, answer of validator h.mission/scrutiny: {"verdict":"pass","score":0.9} | there is no JSON in it",
        "verdict: run, validation of milestone m1: passed | inconclusive",
        "verdict: run, milestone m1: passed | ∅",
        "verdict: run, publishing: published | ∅",
        "verdict: run, answer of validator h.mission/scrutiny: {"verdict":"pass","score":0.9} | ∅",
        "verdict: run, validation of milestone m1: passed | ∅",
        "verdict: run, milestone m1: passed | passed unjudged: the run is --offline",
      ]
    `);
  });

  it('of the council and the lenses', () => {
    const advised = (score: number, findings: object[]) =>
      alone(judges({ contrarian: ballot(score), lens: { value: { findings } as never } }), {
        options: { council: true, coordinated: true },
      });
    const decided = (a: Story, b: Story) => said(a, b).filter((line) => /run, council|coordinated.*FAILED/.test(line));
    const usual = advised(8, []);
    expect([
      ...decided(usual, advised(0, [])),
      ...decided(usual, advised(8, [{ severity: 'critical', message: 'no' }])),
    ]).toEqual(['verdict: run, council run: GO | PIVOT', 'verdict: task a, coordinated review: VERIFIED | FAILED']);
  });

  it('of a task that one of them removed, as one line', () => {
    expect(said(remove(inEditor({ a: [], b: [] }), 'b'), inEditor({ a: [], b: [] }))).toEqual([
      'verdict: task b, status: ∅ | PENDING',
    ]);
  });
});

describe("a plan's calls", () => {
  const asking = (...prompts: string[]) =>
    prompts
      .reduce((run, prompt) => call(run, 'agent', { prompt }), planRun())
      .settle({ agent: ({ prompt, sample }) => ({ excerpt: `answer ${sample} to ${prompt.join().slice(0, 1)}` }) });

  it('find each other in whatever order they were made', () => {
    expect(said(asking('a', 'b', 'a'), asking('b', 'a', 'a'))).toEqual([]);
  });

  it('do so for councils and missions too', () => {
    const world = judges({
      council: (input) => ballot(input.prompt.includes('yes?') ? 9 : 1),
      scrutiny: ({ prompt }) => (prompt.join().includes('Unit a') ? rejection() : NO_JSON),
    });
    const calls = [
      (run: Story) => call(run, 'council', { question: 'yes?' }),
      (run: Story) => call(run, 'council', { question: 'no?' }),
      ...['a', 'b'].map(
        (id) => (run: Story) => call(run, 'mission', { units: [{ id, proof: [id] }], skipUserTesting: true }),
      ),
    ];
    const making = (order: typeof calls) =>
      order.reduce((run, make) => make(run), planRun({ config: { validator: { maxFixRounds: 0 } } })).settle(world);
    expect(said(making(calls), making(calls.toReversed()))).toEqual([]);
  });

  it('are paired in turn where they are not equal, and nothing in their text is noise', () => {
    expect(said(asking('a', 'wait 5s'), asking('wait 9s', 'a', 'c'))).toMatchInlineSnapshot(`
      [
        "prompt: run, prompt of h.agent: wait 5s | wait 9s",
        "prompt: run, prompt of h.agent: ∅ | c",
        "cost: run, cost of h.agent: ∅ | unknown cost",
        "verdict: run, answer of h.agent: ∅ | answer 0 to c",
      ]
    `);
  });

  it('are shown at the first line that differs by more than noise, from a little before the place', () => {
    const shown = (a: string, b: string) => diffRuns(asking(a).entries, asking(b).entries).firstDivergence?.b?.text;
    expect(shown('same\nat 5s\nleft', 'same\nat 9s\nright')).toBe('right');
    expect(shown('same\nat 5s', 'same\nat 9s')).toBe('at 9s');
    expect(shown('same', 'same\nmore')).toBe('more');
    expect(shown(`${'x'.repeat(120)}1`, `${'x'.repeat(120)}2`)).toBe(`${'x'.repeat(120)}2`);
    expect(shown(`${'x'.repeat(121)}1`, `${'x'.repeat(121)}2`)).toBe(`…${'x'.repeat(40)}2`);
  });
});

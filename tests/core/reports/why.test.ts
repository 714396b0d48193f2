import { describe, expect, it } from 'vitest';
import { landingsIn } from '../../../src/core/reports/audit/landings.js';
import type { Touch } from '../../../src/core/reports/summary/files.js';
import { landingsAt, tasksThatTried, whyFile } from '../../../src/core/reports/why/file.js';
import { whyTask } from '../../../src/core/reports/why/task.js';
import { whyUnit } from '../../../src/core/reports/why/unit.js';
import { failed, type Story, workOf } from '../../support/story.js';
import { amend, call, dagRun, failing, mission, planRun, unit } from '../workflows/world.js';
import { stories } from './audit/stories.js';
import { numbered, steady } from './steady.js';
import { checking, costing, holding, inEditor, loop, NO_LOGIN, redTest } from './worlds.js';

const why = (run: Story, id = 'a') => steady(run, whyTask(run.state, run.task(id)).join('\n'));

describe('why a task is DONE', () => {
  it('names its evidence, and what failed before', () => {
    const run = inEditor({ a: [] })
      .complete('a', redTest())
      .complete('a', redTest())
      .complete('a', checking({ lint: failed() }))
      .complete('a', checking({ lint: { status: 'not-applicable', summary: 'nothing\nto lint' } }));
    expect(why(run)).toMatchInlineSnapshot(`
      "a is DONE because attempt 4 passed its checks, and landed as <commit a:12> (line <task.landed>).
      The evidence is for tree <tree a:12>:
        build passed (line <checks.finished>): fine
        test passed (line <checks.finished>): fine
        lint did not apply (line <checks.finished>): nothing to lint
        anti-tamper passed (line <checks.finished>): fine
      It was not examined.
      Before that, 3 attempts failed, at test, lint."
    `);
  });

  it('says that it changed nothing', () => {
    expect(why(inEditor({ a: [] }).complete('a', {}, { tree: 'base' }))).toMatchInlineSnapshot(`
      "a is DONE because attempt 1 passed its checks, and changed nothing at <commit base:12> (line <task.landed>).
      The evidence is for tree <tree base:12>:
        build passed (line <checks.finished>): fine
        test passed (line <checks.finished>): fine
        lint passed (line <checks.finished>): fine
        anti-tamper passed (line <checks.finished>): fine
      It was not examined.
      Note: nothing changed since the last accepted tree."
    `);
  });

  it('says that it was imported', () => {
    expect(why(stories['an import']())).toMatchInlineSnapshot(`
      "a is DONE without evidence.
      It is unverified: it was imported as finished, and no check has run on it here."
    `);
  });

  it.each([
    [{ verify: false }, 'It is unverified: --no-verify left out the Verification Core.'],
    [{ formal: false }, 'It is unverified: --no-formal left out the formal gate.'],
  ])('says what %j left out', (overrides, sentence) => {
    expect(why(inEditor({ a: [] }).complete('a', {}, { overrides })).split('\n')[1]).toBe(sentence);
  });

  it('says who waived a finding', () => {
    expect(why(stories['a waived finding']())).toMatchInlineSnapshot(`
      "a is DONE because attempt 1 was accepted with caveats, and landed as <commit a:12> (line <task.landed>).
      The evidence is for tree <tree a:12>, in a fresh copy:
        build passed (line <checks.finished>): fine
        test passed (line <checks.finished>): fine
        lint was waived (line <checks.finished>): a.js: it looks fitted
        anti-tamper passed (line <checks.finished>): fine
      It was not examined.
      Note: 1 finding waived by a person.
      tester waived a finding at line <approval.granted>: read it"
    `);
  });

  it('says who approved it, and not who approved another', () => {
    const run = inEditor({ a: { tier: 'T4' }, b: { tier: 'T4' } })
      .approve('b')
      .approve('a')
      .complete('a');
    expect(why(run).split('\n').slice(7)).toEqual(['tester approved it (tier) at line <approval.granted>.']);
  });
});

describe('why a task has failed', () => {
  it('gives five findings and the last ten lines of output', () => {
    const findings = ['it failed', ...numbered(6, 'finding ')].map((message) => ({
      rule: 'r',
      severity: 'error' as const,
      message,
    }));
    const result = { ...failed(`${numbered(11, '  out ').join('\n')}\n\n`), findings };
    expect(why(inEditor({ a: [] }).complete('a', checking({ test: result })))).toMatchInlineSnapshot(`
      "a is FAILED because its last attempt failed, and the verdict was CONTINUE (1 of 5 attempts used (decay policy)).
      Attempt 1 failed at test: it failed
        - finding 1
        - finding 2
        - finding 3
        - finding 4
        - finding 5
        |   out 2
        |   out 3
        |   out 4
        |   out 5
        |   out 6
        |   out 7
        |   out 8
        |   out 9
        |   out 10
        |   out 11
      next: fix the cause, then: alembic execute --complete a"
    `);
  });

  it('tells a report of failure from the verdict before it', () => {
    const run = inEditor({ a: [] }).complete('a', checking({ test: { status: 'failed', summary: 'red' } }));
    expect(why(run.fail('a'))).toMatchInlineSnapshot(`
      "a is FAILED because it was reported as failed: it broke.
      Attempt 1 failed at test: red
      next: fix the cause, then: alembic execute --complete a"
    `);
  });

  it('says who rejected it', () => {
    expect(
      why(dagRun({ a: { tier: 'T4' } }).do('reject', { subject: 'a', reason: 'why now?' })),
    ).toMatchInlineSnapshot(`
      "a is FAILED because it was rejected by tester: why now?
      next: a person decides: alembic propose story --task-id a"
    `);
  });

  it('traces a skip to the failures, however distant, and not through what is DONE', () => {
    const run = inEditor({ x: [], y: [], old: [], kept: ['old'], near: ['x'], a: ['y', 'near', 'kept'] });
    run.complete('old').complete('kept').reset('old').fail('old').fail('x').fail('y');
    expect(why(run)).toMatchInlineSnapshot(`
      "a is SKIPPED because it depends on y, x, which FAILED.
        y: it broke
        x: it broke
      next: alembic why y story"
    `);
  });

  it('says that an attempt was void', () => {
    const run = inEditor({ a: [] }).complete('a', checking({ build: { status: 'errored', summary: 'no make' } }));
    expect(why(run)).toMatchInlineSnapshot(`
      "a is PENDING because it is ready, and no work has been submitted for it.
      Its last attempt was void, and does not count: no make
      next: do the task, then: alembic execute --complete a"
    `);
  });
});

describe('why a task is not finished', () => {
  const one = () => dagRun({ a: [] });
  const serial = () => dagRun({ b: [], a: [] }, { options: { concurrency: 1 } });
  const claimed = (run: Story) => run.claim(run.state.last.seq) && run;
  const limit = { agent: () => ({ failure: { kind: 'limit' as const, message: 'slow down' } }) };
  const part = (run: Story) => run.do('adopt', { tasks: [{ ...run.task('a').definition, id: 'part', parent: 'a' }] });
  const slowFirst = () =>
    dagRun({ b: [], a: [] }).settle({ holds: (input) => input.kind === 'checks' && input.task === 'b' });

  it.each<[string, () => Story]>([
    ['PENDING because it is ready, and no work has been submitted for it.', () => inEditor({ a: [] })],
    ['PENDING because it waits for c (PENDING).', () => inEditor({ a: ['b', 'c'], b: [], c: [] }).complete('b')],
    ['PENDING because it was split, and waits for part (PENDING).', () => part(inEditor({ a: [] }))],
    ['PENDING because it is ready, and waits its turn: the run takes 1 task at a time.', serial],
    ['PENDING because it is ready, but the run is halted: log in.', () => serial().settle(NO_LOGIN)],
    ['PENDING because it is ready, but the run is CANCELLED (enough).', () => one().do('cancel', { reason: 'enough' })],
    [
      'PENDING because it is ready, but no work starts before the council says GO.',
      () => dagRun({ a: [] }, { options: { council: true } }),
    ],
    [
      "PENDING because it is ready, but the run's budget is used up ($0.00 of $0.00).",
      () => dagRun({ a: [] }, { config: { budget: { usd: 0 } } }),
    ],
    ['PARKED because it waits for a person: its tier is T4.', () => dagRun({ a: { tier: 'T4' } })],
    [
      'RUNNING because an agent in an editor has taken it, and has submitted nothing yet.',
      () => inEditor({ a: [] }).do('take', { tasks: ['a'] }),
    ],
    ['RUNNING because attempt 1 waits for its agent to be called.', one],
    ['RUNNING because attempt 1 is with its agent.', () => claimed(one())],
    ['RUNNING because attempt 1 waits to call its agent again (slow down).', () => one().settle(limit)],
    [
      'RUNNING because attempt 1 waits to call its agent again (log in), but the run is halted: log in.',
      () => one().settle(NO_LOGIN),
    ],
    [
      "RUNNING because attempt 1 cannot call its agent, as the run's budget is used up ($1.00 of $1.00).",
      () =>
        dagRun({ a: [] }, { config: { budget: { usd: 1 } }, options: { overrides: { bestOf: 2 } } }).settle(
          costing(1, 1),
        ),
    ],
    [
      'RUNNING because the 2 candidates of attempt 1 are being checked and compared.',
      () => dagRun({ a: [] }, { options: { overrides: { bestOf: 2 } } }).settle(holding('checks')),
    ],
    [
      'RUNNING because attempt 1 is being checked (build, test, lint, anti-tamper).',
      () => one().settle(holding('checks')),
    ],
    ['RUNNING because attempt 1 is in the landing queue, behind b.', slowFirst],
    ['RUNNING because attempt 1 is in the landing queue.', () => dagRun({ b: [], a: [] }).settle(holding('merge'))],
    ['RUNNING because attempt 1 passed every check, and is landing.', () => one().settle(holding('landing'))],
    [
      'RUNNING because a planner is asked to split it, as its attempts keep failing the same way.',
      () =>
        dagRun({ a: [] }, loop({ saturationWindow: 1, onSaturation: 'replan' })).settle({
          ...redTest(),
          holds: (input) => input.kind === 'agent' && input.role === 'planner',
        }),
    ],
  ])('a is %s', (sentence, tell) => {
    expect(why(tell()).split('\n')[0]).toBe(`a is ${sentence}`);
  });
});

describe('why a unit is not a task yet', () => {
  const spec = { milestones: [{ units: [{ id: 'a', proof: ['prove a'] }] }, { units: [unit('b'), unit('c')] }] };
  const opened = () => call(planRun(), 'mission', spec);
  const WAITS = 'b is not a task yet, because its milestone m2 waits for milestone m1 to pass';

  it.each<[string, () => Story]>([
    [`${WAITS}.`, opened],
    [`${WAITS}, and the run is CANCELLED (cancelled).`, () => opened().do('cancel', {})],
    [
      `${WAITS}, and the mission failed: Proof Gate failed: unit=a command=prove a (exit 1).`,
      () => mission(spec, { check: failing('prove a') }),
    ],
  ])('%s', (sentence, tell) => {
    expect(whyUnit(tell().state, 'b')).toEqual([sentence]);
  });

  it('says that its milestone could not start', () => {
    const run = call(planRun(), 'mission', {
      milestones: [{ units: [] }, { units: [{ id: 'a', proof: ['true'] }] }, { units: [unit('b')] }],
      skipScrutiny: true,
      skipUserTesting: true,
    });
    expect(whyUnit(amend(run, { agents: {} }).settle().state, 'b')).toEqual([
      'b is not a task yet, because its milestone m3 has not started, and the mission failed: no agent is configured (alembic.config.json).',
    ]);
  });

  it('is not said of a task, or of a name that no unit has', () => {
    const { state } = opened();
    expect(['a', 'B', 'nobody'].map((id) => whyUnit(state, id))).toEqual([undefined, undefined, undefined]);
  });
});

describe('why a file is as it is', () => {
  const TOUCHES: Record<string, Touch[]> = {
    a: [
      { status: 'added', path: 'src/old.js' },
      { status: 'added', path: 'src.md' },
    ],
    b: [{ status: 'renamed', path: 'lib/new.js', from: 'src/old.js' }],
  };
  function about(path: string) {
    const run = inEditor({ a: [], idle: [], b: [], c: [] })
      .complete('a', {}, { tree: 'src/old.js' })
      .complete('idle', {}, { tree: 'src/old.js' })
      .complete('b', {}, { tree: 'lib/new.js', overrides: { verify: false } })
      .complete('c', redTest(), { tree: 'lib/other.js' })
      .complete('c', redTest(), { tree: 'lib/other.js' });
    const touches = new Map(['a', 'b'].map((id) => [run.task(id).landed?.rev.commit ?? '', TOUCHES[id] ?? []]));
    const found = landingsAt(path, landingsIn(run.entries), touches);
    return steady(run, whyFile(path, found, tasksThatTried(path, run.entries)).join('\n'));
  }
  const headlines = (path: string) => about(path).match(/^(?:Task \w+ [^:]+|No task.*|Work.*)/gm);

  it('gives each landing with its evidence, and the work that did not land', () => {
    expect(about('lib')).toMatchInlineSnapshot(`
      "Task b renamed src/old.js to lib/new.js: attempt 1 landed as <commit b:12> (line <task.landed>).
      It is unverified: --no-verify left out the Verification Core.
      The evidence is for tree <tree b:12>:
        build passed (line <checks.finished>): fine
        test passed (line <checks.finished>): fine
        lint passed (line <checks.finished>): fine
      Work for c changed it, but that change has not landed."
    `);
  });

  it.each([
    [
      'src',
      [
        'Task b renamed src/old.js to lib/new.js',
        'Task a added src/old.js',
        'Work for idle changed it, but that change has not landed.',
      ],
    ],
    ['src.md', ['Task a added src.md']],
    ['lib/new', ['No task has landed a change to lib/new.']],
    [
      '.',
      [
        'Task b renamed src/old.js to lib/new.js',
        'Task a added src/old.js, added src.md',
        'Work for idle, c changed it, but that change has not landed.',
      ],
    ],
  ])('takes %s for a file or a folder, newest first', (path, lines) => {
    expect(headlines(path)).toEqual(lines);
  });

  it('counts an agent that changed the file among others, and not one that left no work', () => {
    const work = { ...workOf('both'), files: ['x.js', 'y.js'] };
    const run = dagRun({ a: [], b: { prompt: null, proof: ['true'] } }).settle({ agent: () => ({ work }) });
    expect(tasksThatTried('y.js', run.entries)).toEqual(['a']);
  });
});

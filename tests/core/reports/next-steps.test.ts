import { describe, expect, it } from 'vitest';
import { type Means, nextLines, nextSteps, stepForTask } from '../../../src/core/reports/views/next-steps.js';
import { failed, given, type Story } from '../../support/story.js';
import { dagRun, failing, mission } from '../workflows/world.js';
import { numbered, steady } from './steady.js';
import { costing, inEditor, loop, NO_LOGIN, redTest } from './worlds.js';

const RESUME = 'alembic run --resume story';
const RAISE = `${RESUME} --budget-usd N   (or --budget-tokens)`;
const RAISE_FOR_TASK = `${RESUME} --task-budget-usd N   (or --task-budget-tokens)`;
const AMEND = `alembic amend story   (after editing the tasks or the config), then ${RESUME}`;
const approve = (id: string) => `alembic approve story --task-id ${id}   (or reject)`;

const T4 = { tier: 'T4' } as const;
const broken = () => dagRun({ a: { prompt: null, proof: ['no'] }, b: [] }).settle({ check: failing('no') });
const rejected = () => dagRun({ a: T4 }).do('reject', { subject: 'a' });
const penniless = () => dagRun({ a: [], b: ['a'] }, { config: { budget: { usd: 0 } } });
const spendthrift = () =>
  dagRun({ a: [], b: T4 }, { config: { budget: { perTask: { usd: 1 } } } }).settle({ ...costing(1, 1), ...redTest() });

describe('the next steps of a run', () => {
  const stepsOf = (run: Story, isDriven = false) => nextSteps(run.state, run.report(), isDriven);

  it.each<[string, () => Story, string[]]>([
    ['that is DONE', () => dagRun({ a: [] }).settle(), ['git merge alembic/story']],
    ['that is DONE and changed nothing', () => dagRun({}).settle(), []],
    ['that was cancelled', () => dagRun({ a: T4 }).do('cancel', {}), []],
    ['that nobody drives', () => dagRun({ a: [] }), [RESUME]],
    ['that is halted', () => dagRun({ a: [] }).settle(NO_LOGIN), [RESUME]],
    ['that waits for a person', () => dagRun({ a: T4 }), [approve('a'), RESUME]],
    ['that is out of money', penniless, [RAISE]],
    ['with a task that is out of money', spendthrift, [approve('b'), RAISE_FOR_TASK]],
    ['of a DAG that failed', broken, ['alembic log story', AMEND]],
    [
      'that a rejection ended',
      rejected,
      ['alembic log story', 'alembic propose story   (puts what was rejected up for a decision)'],
    ],
    [
      'of a plan that failed',
      () => mission({ units: [{ id: 'a', proof: ['no'] }] }, { check: failing('no') }),
      [
        'alembic log story',
        `${RESUME}   (tries the failed calls again; an edited plan is a new run, with a warm cache)`,
      ],
    ],
    [
      'of forge that failed',
      () => given([], { kind: 'forge' }).settle(),
      ['alembic log story', `${RESUME}   (tries the failed step again)`],
    ],
    ['in an editor', () => inEditor({ a: [], b: T4 }), [approve('b'), 'alembic execute --next']],
    ['in an editor, once all is DONE', () => inEditor({ a: [] }).complete('a'), []],
    [
      'in an editor, where only a task that nobody rejected can be handed in again',
      () => inEditor({ no: T4, a: [] }).do('reject', { subject: 'no' }).fail('a'),
      ['alembic execute --complete a   (after fixing it; or --reset a)'],
    ],
    [
      'of `check`, which `execute` cannot go on with',
      () => inEditor({ a: [] }, { kind: 'check' }).complete('a', redTest()),
      [],
    ],
  ])('%s', (_, tell, steps) => {
    expect(stepsOf(tell())).toEqual(steps);
  });

  it('name five decisions at most, and no resume while a driver is at work', () => {
    const run = dagRun(Object.fromEntries(numbered(6).map((id) => [id, T4])));
    expect(stepsOf(run, true)).toEqual([...numbered(5).map(approve), 'alembic log story --follow']);
  });

  it('are printed one to a line', () => {
    const run = dagRun({ a: T4 });
    expect(nextLines(run.state, run.report())).toEqual([`next: ${approve('a')}`, `next: ${RESUME}`]);
  });
});

describe('the next step of a task', () => {
  const COMPLETE = 'alembic execute --complete a';
  const stuck = (onSaturation: string) =>
    inEditor({ a: [] }, loop({ saturationWindow: 1, onSaturation })).complete('a', redTest());
  const split = () => {
    const run = stuck('replan');
    return run.do('adopt', { tasks: [{ ...run.task('a').definition, id: 'part', parent: 'a' }] });
  };

  it.each<[string, () => Story, string | undefined]>([
    ['that is ready', () => inEditor({ a: [] }), `do the task, then: ${COMPLETE}`],
    ['that was reset', () => inEditor({ a: [] }).complete('a').reset('a'), `do the task, then: ${COMPLETE}`],
    ['that is not ready', () => inEditor({ a: ['b'], b: [] }), 'alembic execute --next'],
    ['that is DONE', () => inEditor({ a: [] }).complete('a'), 'alembic execute --next'],
    ['that failed', () => inEditor({ a: [] }).complete('a', redTest()), `fix the cause, then: ${COMPLETE}`],
    [
      'that must start afresh',
      () => stuck('fresh-start'),
      `undo your changes (git diff <commit base:12>), take another approach, then: ${COMPLETE}`,
    ],
    [
      'that must be split',
      () => stuck('replan'),
      'split it: add smaller tasks with "parent: a" to the DAG, then: alembic execute --next',
    ],
    [
      'that turned no test green',
      () => inEditor({ a: [] }).complete('a', { check: () => ({ ...failed(), cause: 'baseline-missing' }) }),
      `add a test that fails without the change, then: ${COMPLETE}   (if no test can show it, a person sets "failToPass: false" in the DAG and runs alembic amend)`,
    ],
    ['whose parts are DONE', () => split().complete('part'), COMPLETE],
    ['of `check`', () => inEditor({ a: [] }, { kind: 'check' }), undefined],
    ['that is parked', () => dagRun({ a: T4 }), `a person decides: ${approve('a')}`],
    ['that was rejected', rejected, 'a person decides: alembic propose story --task-id a'],
    ['of a cancelled run', () => dagRun({ a: T4 }).do('cancel', {}), undefined],
    ['that is out of money', spendthrift, RAISE_FOR_TASK],
    ['whose run is out of money', penniless, RAISE],
    ['that failed unattended', broken, AMEND],
    ['that is being worked on', () => dagRun({ a: [] }), undefined],
    ['of a halted run', () => dagRun({ a: [] }).settle(NO_LOGIN), RESUME],
    ['of a halted run, behind another', () => dagRun({ a: ['b'], b: [] }).settle(NO_LOGIN), undefined],
    [
      'that landed before the money ran out',
      () => dagRun({ a: [], b: ['a'] }, { config: { budget: { usd: 1 } } }).settle(costing(1, 1)),
      undefined,
    ],
  ])('%s', (_, tell, step) => {
    const run = tell();
    const found = stepForTask(run.state, run.task('a'));
    expect(found && steady(run, found)).toBe(step);
  });

  it('is worded for an agent with tools, which is never sent back to a task that a person rejected', () => {
    const tools: Means = { next: 'call next', complete: () => 'call complete', askPerson: () => 'tell the user' };
    const run = inEditor({ a: [], b: ['a'], c: T4 }).do('reject', { subject: 'c' });
    expect(['a', 'b', 'c'].map((id) => stepForTask(run.state, run.task(id), tools))).toEqual([
      'do the task, then: call complete',
      'call next',
      'tell the user',
    ]);
  });
});

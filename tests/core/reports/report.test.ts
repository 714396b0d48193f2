import { describe, expect, it } from 'vitest';
import { renderCanvas } from '../../../src/core/reports/views/canvas.js';
import { viewFiles } from '../../../src/core/reports/views/files.js';
import { unstartedReport } from '../../../src/core/reports/views/report.js';
import { BLOB, type Story } from '../../support/story.js';
import { dagRun, ending, view } from '../workflows/world.js';
import { steadyJson } from './steady.js';
import { costing, inEditor, NO_LOGIN, redTest } from './worlds.js';

function inEveryStatus() {
  const tasks = {
    old: [],
    a: [],
    quick: [],
    bad: [],
    after: ['bad'],
    parked: { tier: 'T4' as const },
    taken: [],
    ready: [],
  };
  return inEditor(tasks, { imported: [{ task: 'old', status: 'DONE', tokens: 40, durationMs: 1500 }] })
    .complete('a', redTest())
    .complete('a', {}, { output: 'added a' })
    .complete('quick', {}, { tree: 'a 2', overrides: { verify: false } })
    .complete('bad', redTest())
    .do('take', { tasks: ['taken'] });
}

describe('the report', () => {
  it("gives each task's status", async () => {
    const run = inEveryStatus();
    const text = steadyJson(run, run.report()).replace(/"signature": ".*"/, '"signature": "…"');
    await expect(text).toMatchFileSnapshot('snapshots/report.txt');
  });

  it('never shows an unknown cost as zero', () => {
    const known = costing(0.5, 10).agent;
    const run = dagRun({ a: [], b: [] }).settle({
      agent: (input) => (input.task === 'a' ? known?.(input) : undefined),
    });
    const { spend, tasks, saved } = run.report();
    expect([spend, tasks[1]?.spend, saved]).toEqual([
      { calls: 2, usd: 0.5, tokens: 10, unknownCalls: 1 },
      { calls: 1, usd: null, tokens: null, unknownCalls: 1 },
      { calls: 0, usd: 0, tokens: 0, unknownCalls: 0 },
    ]);
  });

  it('says why a run is stalled, and blames the budget only once nothing else can move', () => {
    const budgeted = () => dagRun({ a: [], b: [] }, { config: { budget: { usd: 1 } } });
    expect(ending(dagRun({ a: [] }).settle(NO_LOGIN))).toEqual(['HALTED', 'log in']);
    expect(ending(budgeted().settle({ ...costing(1, 1), holds: ({ kind }) => kind === 'checks' }))).toEqual([
      'RUNNING',
      undefined,
    ]);
    expect(ending(budgeted().settle(costing(1, 1)))).toEqual([
      'WAITING',
      "the run's budget is used up ($1.00 of $1.00)",
    ]);
  });

  it('drops the notes and the reason of what a task used to be', () => {
    const run = inEditor({ a: [], b: [] }).complete('a', {}, { tree: 'base' }).reset('a').complete('b', redTest());
    const [a, b] = run.do('block', { task: 'b', reason: 'no key' }).report().tasks;
    expect([a?.notes, b?.reason]).toEqual([undefined, 'no key']);
  });

  it('has no id, branch or head for a run that has not started', () => {
    const report = inEditor({ a: [] }).report();
    expect(unstartedReport(report)).toEqual({
      ...report,
      run: { id: null, status: 'NOT_STARTED', branch: null, title: 'story' },
      head: { seq: 0, hash: '' },
    });
  });
});

describe('the canvas', () => {
  it('is a table of the tasks', () => {
    expect(renderCanvas(inEveryStatus().report())).toMatchInlineSnapshot(`
      "<!-- markdownlint-disable-file -->
      <!-- biome-ignore-all format: generated -->
      <!-- prettier-ignore-start -->

      # story

      Updated: 1970-01-01T00:16:40.000Z

      | ID | Title | Status | Duration | Tokens |
      | --- | --- | --- | --- | --- |
      | old | old | ✅ DONE (unverified: imported) | 1.5s | 40 |
      | a | a | ✅ DONE | - | - |
      | quick | quick | ✅ DONE (unverified: --no-verify) | - | - |
      | bad | bad | ❌ FAILED | - | - |
      | after | after | ⏭️ SKIPPED | - | - |
      | parked | parked | ✋ PARKED | - | - |
      | taken | taken | 🔄 RUNNING | - | - |
      | ready | ready | ⏳ PENDING | - | - |

      Progress: 3/8 tasks (37%)

      ███████░░░░░░░░░░░░░

      <!-- prettier-ignore-end -->
      "
    `);
  });

  it('keeps a title as text', () => {
    const canvas = renderCanvas(inEditor({ a: { title: '<b>&\n| *x* `y` [z] _~\\' } }).report());
    expect(canvas).toContain('| a | &lt;b&gt;&amp; \\| \\*x\\* \\`y\\` \\[z\\] \\_\\~\\\\ |');
  });

  it.each([
    [0, 0, 0, 0],
    [29, 100, 29, 5],
    [199, 200, 99, 19],
    [3, 3, 100, 20],
  ])('shows %i of %i tasks as %i per cent', (done, all, percent, cells) => {
    const report = inEditor({ a: [] }).report();
    const tasks = Array.from({ length: all }, (_, place) => ({
      ...report.tasks[0],
      status: place < done ? 'DONE' : 'PENDING',
    }));
    expect(
      renderCanvas({ ...report, tasks } as never)
        .split('\n')
        .slice(-6, -3),
    ).toEqual([`Progress: ${done}/${all} tasks (${percent}%)`, '', '█'.repeat(cells).padEnd(20, '░')]);
  });
});

describe("the files in a run's folder", () => {
  const pathsOf = (run: Story) => viewFiles(run.state, run.report()).map(({ path }) => path);

  it('are its summary and what it froze', () => {
    const files = { dag: { path: 'DARE/deep/dare-dag.yaml', blob: BLOB }, goal: undefined };
    const run = inEditor({ a: [] }, { scope: { files } });
    const { head, stateHash } = run.report();
    expect(pathsOf(run)).toEqual(['meta.json', 'scope/dare-dag.yaml']);
    expect(view(run, 'scope/dare-dag.yaml')).toBe(BLOB);
    expect(view(run, 'meta.json')).toEqual({ ...run.report().run, head, stateHash, files, options: run.state.options });
  });

  it('keep each kind of ruling apart', () => {
    const run = inEditor({ a: { tier: 'T4' }, b: { tier: 'T4' } })
      .do('reject', { subject: 'b' })
      .do('propose', { subject: 'b' })
      .approve('a');
    const told = pathsOf(run)
      .slice(1)
      .map((path) => [path, ...view(run, path).map(({ type, taskId }: never) => `${type} ${taskId}`)]);
    expect(told).toEqual([
      ['t4-parked.jsonl', 'requested a', 'requested b'],
      ['proposals.jsonl', 'proposed b'],
      ['approvals.jsonl', 'granted a'],
      ['rejections.jsonl', 'rejected b'],
    ]);
  });
});

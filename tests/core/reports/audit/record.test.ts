// What an audit reads from an honest journal.
import { describe, expect, it } from 'vitest';
import { auditAnchor } from '../../../../src/core/reports/audit/anchor.js';
import { auditHistory } from '../../../../src/core/reports/audit/history.js';
import { type Commit, commitFaults } from '../../../../src/core/reports/audit/landings.js';
import { findEscape, staysInside } from '../../../../src/core/reports/audit/paths.js';
import { blobsNamedIn, commitsNamedIn } from '../../../../src/core/reports/audit/references.js';
import { commandsIn, compareRuns, type Rerun, rerunsOf } from '../../../../src/core/reports/audit/rerun.js';
import { DEFAULT_OPTIONS } from '../../../../src/core/schema/values/scope.js';
import { BASE, BLOB, dag, failed, PASSED, revOf, type Story, scopeOf, workOf } from '../../../support/story.js';
import { amend, call, dagRun, planRun, remove } from '../../workflows/world.js';
import { steady } from '../steady.js';
import { checking, inEditor, redTest } from '../worlds.js';
import { SUSPECT, stories } from './stories.js';

describe('the audit discloses', () => {
  const excused = [{ task: 'b', test: { file: 'b.js', name: 'b works' } }];
  const file = { path: 'dag.yaml', blob: BLOB };
  const refrozen = (run: Story) =>
    run.do('amend', {
      scope: { ...run.state.scope, files: { dag: { ...file, blob: workOf('new').patch } } },
      removed: [],
    });

  it.each<[() => Story, ...string[]]>([
    [stories['a waived finding'], 'waiver of a: tester waived (a.js: it looks fitted): read it'],
    [stories['an approved T4 task'], 'approval of a: tester approved tier (its tier is T4)'],
    [stories['a run that failed'], 'rejection of a: tester rejected tier (its tier is T4)'],
    [stories['--no-verify'], 'unverified of a: landed with --no-verify'],
    [stories['an import'], "imported of a: DONE in DARE's state, and unverified"],
    [stories['an amendment'], 'amendment: settings.gateTimeoutSeconds = 5: slow'],
    [stories['publishing with --yes'], 'approval: --yes confirmed the publishing to a branch'],
    [
      stories['publishing that a person approved'],
      "approval: tester approved publish (every task is DONE, and course/index.html in the run's folder is ready to be published to the branch pages)",
    ],
    [stories['a fork'], 'fork: the lines before this one are those of run story'],
    [stories['a mission that nobody judged'], 'unverified: no validator judged milestone m1: the run is --offline'],
    [stories['a mission whose milestone was mended']],
    [
      () => inEditor({ a: [] }).complete('a', checking({ test: { ...PASSED, excused } })),
      'excused of a: landed with red tests: "b works" of b',
    ],
    [() => remove(inEditor({ a: [] }), 'a'), 'amendment: the tasks changed', 'amendment of a: removed from the run'],
    [
      () => amend(inEditor({ a: [] }), {}, dag({ a: { prompt: 'less' } })),
      'amendment: the tasks changed',
      'amendment of a: definition.prompt = "less"',
    ],
    [() => refrozen(inEditor({ a: [] }, { scope: { files: { dag: file } } })), 'amendment: the tasks changed'],
    [() => inEditor({}).do('adopt', { tasks: dag({ a: [] }), file }), 'amendment: dag.yaml gained tasks'],
    [
      () => dagRun({ a: [] }).resume({ concurrency: 1 }).resume({ offline: true, agent: 'claude' }),
      'amendment: flags.agent = "claude", flags.offline = true',
    ],
    [
      () => dagRun({ a: [] }).do('resume', { options: DEFAULT_OPTIONS, budget: { usd: 9 } }),
      'amendment: flags.budget.usd = 9',
    ],
  ])('story %#', (tell, ...texts) => {
    const { disclosures } = auditHistory(tell().entries);
    expect(disclosures.map(({ kind, task, text }) => `${kind}${task ? ` of ${task}` : ''}: ${text}`)).toEqual(texts);
  });

  it('who did it, and at which line', () => {
    expect(auditHistory(stories['an import']().entries).disclosures).toMatchObject([{ line: 3, actor: 'tester' }]);
  });
});

it('checks a hash against its line and those before it', () => {
  const { entries } = inEditor({ a: [] });
  expect(
    [entries[1]?.hash, entries[0]?.hash.slice(0, 12), 'xyz'].map((hash = '') => auditAnchor(entries, hash)),
  ).toEqual([
    { line: 2 },
    { line: 1, caveat: '--head covers nothing after line 1' },
    {
      fault: {
        line: 3,
        rule: 'head',
        message: 'no line has the hash xyz: the journal was cut short or rewritten, or is of another run',
      },
    },
  ]);
});

describe('git and the journal', () => {
  function faultsWith(change: (commits: Map<string, Commit>, landed: string) => unknown) {
    const run = inEditor({ a: [], idle: [] }).complete('a', {}, { tree: 'a' }).complete('idle', {}, { tree: 'a' });
    const { commit, tree } = run.state.head;
    const journal = run.entries.find(({ type }) => type === 'landing.requested')?.hash ?? '';
    const trailers = new Map(
      Object.entries({ 'Alembic-Run': 'story', 'Alembic-Task': 'a', 'Alembic-Journal': journal }),
    );
    const commits = new Map<string, Commit>([
      [BASE.commit, { tree: BASE.tree, parents: [], trailers: new Map() }],
      [commit, { tree, parents: [BASE.commit], trailers }],
    ]);
    change(commits, commit);
    const faults = commitFaults(BASE, auditHistory(run.entries).landings, commits);
    return faults.map(({ line, rule, message }) => steady(run, `line ${line} (${rule}): ${message}`));
  }
  const ofLanded = (fields: object) =>
    faultsWith((commits, landed) => Object.assign(commits.get(landed) ?? {}, fields));
  const COMMIT = 'line <task.landed> (commits): commit <commit a:12> of task "a"';

  it.each([
    [{}, []],
    [{ tree: BASE.tree }, ['has tree <tree base:12>, but its evidence is for <tree a:12>']],
    [{ parents: [revOf('other').commit] }, ['is not the child of <commit base:12>, which landed before it']],
    [{ parents: [BASE.commit, revOf('merged').commit] }, ['does not merge what the journal says']],
    [
      { trailers: new Map(Object.entries({ 'Alembic-Run': 'story', 'Alembic-Task': 'b' })) },
      [
        'says "Alembic-Task: b", where the journal gives a',
        'says "Alembic-Journal: ", where the journal gives <hash of landing.requested>',
      ],
    ],
  ])('are compared for a commit with %o', (fields, complaints) => {
    expect(ofLanded(fields)).toEqual(complaints.map((complaint) => `${COMMIT} ${complaint}`));
  });

  it('must both have the base and each landing', () => {
    const BASE_COMMIT = 'line <run.started> (commits): the base commit <commit base:12>';
    expect(faultsWith((commits) => commits.clear())).toEqual([`${BASE_COMMIT} is missing`, `${COMMIT} is missing`]);
    expect(faultsWith((commits) => Object.assign(commits.get(BASE.commit) ?? {}, { tree: '' }))).toEqual([
      `${BASE_COMMIT} has another tree`,
    ]);
  });
});

describe('a journal names', () => {
  it('only blobs as blobs, and not an answer that looks like one', () => {
    const story = inEditor({ a: [] }).complete('a', {}, { tree: 'work', output: BLOB });
    expect([...blobsNamedIn(story.entries).keys()]).toEqual([workOf('work').patch]);
  });

  it('each blob first at some line, also among alternatives and in lists', () => {
    const answer = workOf('answer').patch;
    const run = call(planRun(), 'agent', { prompt: 'x' }).settle({ agent: () => ({ answer }) });
    const settled = run.entries.filter(({ type }) => type === 'plan.settled');
    expect([...blobsNamedIn(run.entries)]).toEqual([
      [BLOB, 1],
      [answer, run.entries.find(({ type }) => type === 'agent.finished')?.seq],
    ]);
    expect([...blobsNamedIn(settled).keys()]).toEqual([answer]);
    expect([...blobsNamedIn(inEditor({ a: { prompt: null, heldOut: [{ path: 'x', blob: BLOB }] } }).entries)]).toEqual([
      [BLOB, 2],
    ]);
  });

  it('the base, the work that failed and what landed', () => {
    const run = inEditor({ a: [] }).complete('a', redTest(), { tree: 'bad' }).complete('a', {}, { tree: 'good' });
    expect(commitsNamedIn(run.entries)).toEqual(
      [BASE, revOf('bad'), revOf('good'), run.state.head].map(({ commit }) => commit),
    );
  });
});

describe('a rerun', () => {
  const retrialsIn = ({ entries, state }: Story) => rerunsOf(entries, state);
  const resultsOf = (run: Story) =>
    retrialsIn(run).map(({ results }) =>
      results.map(({ definition, recorded }) => `${definition.kind} ${recorded}`).join(', '),
    );
  const one = (config = {}, task = {}) => inEditor({ a: task }, { config });
  const SAME = { tree: 'same' };
  const GREEN = 'build passed, test passed, lint passed';
  const ACCEPTED = `${GREEN}, anti-tamper passed`;
  const ERRORED = checking({ test: { status: 'errored', summary: '' } });
  const reviewed = () => one({ review: { onComplete: true, fromAgent: 'verdict.json' } });

  it.each<[string, () => Story, string[]]>([
    [
      'covers failed attempts too',
      () => one().complete('a', redTest()).complete('a'),
      ['build passed, test failed', ACCEPTED],
    ],
    [
      'holds a check that flipped on one tree to its pass',
      () => one().complete('a', redTest(), SAME).complete('a', {}, SAME),
      ['build passed', ACCEPTED],
    ],
    [
      'makes an equal trial once',
      () => one().complete('a', redTest(), SAME).complete('a', redTest(), SAME),
      ['build passed, test failed'],
    ],
    [
      'stops at a fault of the environment, which excuses no failure',
      () => one().complete('a', ERRORED, SAME).complete('a', redTest(), SAME),
      ['build passed', 'build passed, test failed'],
    ],
    [
      'expects a suspicion to come back',
      stories['a waived finding'],
      [GREEN, 'build passed, test passed, lint suspect, anti-tamper passed'],
    ],
    [
      "leaves out a review that an agent's verdict file may have failed",
      () => reviewed().complete('a', checking({ review: failed() })),
      [GREEN],
    ],
    [
      'keeps a review that failed by itself',
      () => one({ review: { onComplete: true } }).complete('a', checking({ review: failed() })),
      [`${GREEN}, review failed`],
    ],
  ])('%s', (_, tell, results) => {
    expect(resultsOf(tell())).toEqual(results);
  });

  it('makes a review that passed without the verdict file', () => {
    expect(retrialsIn(reviewed().complete('a'))[0]?.results[3]?.definition).toEqual({
      kind: 'review',
      base: BASE.tree,
      strict: false,
    });
  });

  it('sets each result beside the recorded one', () => {
    const run = one().complete('a', redTest(), SAME);
    const runs = [PASSED, SUSPECT, PASSED].map((result, check) => ({
      check,
      kind: `check ${check}`,
      result,
      durationMs: 1,
    }));
    const about = {
      line: run.entries.find(({ type }) => type === 'checks.finished')?.seq,
      task: 'a',
      attempt: 1,
      tree: revOf('same').tree,
    };
    expect(compareRuns(retrialsIn(run)[0] as Rerun, runs)).toEqual([
      { ...about, check: 'check 0', recorded: 'passed', found: 'passed', summary: 'fine' },
      { ...about, check: 'check 1', recorded: 'failed', found: 'suspect', summary: SUSPECT.summary },
    ]);
  });

  it('shows the commands from before an amendment and after it', () => {
    const run = one({ setup: ['npm', 'ci'] }, { proof: ['./prove'] })
      .complete('a')
      .reset('a');
    const { scope } = run.state;
    run
      .do('amend', { scope: { ...scope, toolchain: { ...scope.toolchain, test: ['make', 'a b'] } }, removed: [] })
      .complete('a');
    expect(commandsIn(retrialsIn(run))).toEqual([
      'setup: npm ci',
      'build: true',
      'test: true',
      'lint: true',
      'proof: ./prove',
      "test: make 'a b'",
    ]);
  });

  const deep = (mutation = {}) => ({
    enabled: true,
    typeCheck: { enabled: true },
    formal: { enabled: true },
    mutation,
  });
  const USUAL = ['build: true', 'test: true', 'lint: true'];

  it.each([
    [{ verification: deep() }, {}, [...USUAL, "mutation: the stack's mutation tool", 'formal: dafny']],
    [
      { verification: deep({ tool: 'mutmut' }) },
      { type: ['mypy'] },
      [...USUAL, 'type: mypy', 'mutation: mutmut', 'formal: dafny'],
    ],
    [{}, { language: 'node' }, ["setup: the installer of each tree's lock file, if it has one", ...USUAL]],
    [{}, { language: 'node', setup: [] }, USUAL],
  ])('names all that it would run under %j and %j', (config, tools, commands) => {
    const toolchain = { ...scopeOf().toolchain, ...tools } as never;
    expect(commandsIn(retrialsIn(inEditor({ a: [] }, { config, scope: { toolchain } }).complete('a')))).toEqual(
      commands,
    );
  });

  it('names only the build of a trial that ended there', () => {
    expect(commandsIn(retrialsIn(one().complete('a', checking({ build: failed() }))))).toEqual(['build: true']);
  });

  it.each([
    ['../', 'report.xml', 'a.js', '../'],
    ['', '/report.xml', 'a.js', '/report.xml'],
    ['', undefined, '.git/hooks/x', '.git/hooks/x'],
    ['app/', 'report.xml', 'a.js', undefined],
  ])('is refused for a path among %j, %j and %j that leads out', (prefix, testReport, path, stray) => {
    const toolchain = { ...scopeOf().toolchain, testReport };
    const run = inEditor(
      { a: { heldOut: [{ path, blob: BLOB }] } },
      { config: { verification: { enabled: true } }, scope: { toolchain } },
    );
    expect(findEscape(prefix, retrialsIn(run.complete('a')))).toEqual(
      stray && {
        refused: 'bad-input',
        message: `the journal names the path "${stray}", which leads out of the project`,
        hint: 'nothing was run; audit it without --rerun',
      },
    );
  });

  it('knows such a path from its look-alikes', () => {
    const inside = ['a/b', '..a/b..', '.github/x.git', 'a/c:d'];
    expect([...inside, '\\a', 'C:a', 'a\0', 'a\\..\\b', 'a/.GIT'].filter(staysInside)).toEqual(inside);
  });
});

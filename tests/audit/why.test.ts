import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, it } from 'vitest';
import { toDot, toMermaid } from '../../src/core/graph/draw.js';
import { knowledgeGraph } from '../../src/core/graph/graph.js';
import { inTotoStatements } from '../../src/core/views/in-toto.js';
import { junitXml } from '../../src/core/views/junit.js';
import { whyTask } from '../../src/core/why/task.js';
import { dag, failed, given, PASSED, type Story } from '../support/story.js';
import { stories } from './stories.js';

const why = (story: Story, id: string) => whyTask(story.state, story.task(id)).join('\n');
const redTest = (output = 'expected 1, got 2') => ({
  check: ({ kind }: { kind: string }) => (kind === 'test' ? failed(output) : undefined),
});

describe('why says of a task', () => {
  it('what its evidence is, and what failed before', () => {
    const story = given(dag({ a: [] }))
      .complete('a', redTest())
      .complete('a');
    expect(
      why(story, 'a')
        .replace(/\b[0-9a-f]{12}\b/g, 'ID')
        .replace(/line \d+/g, 'line N'),
    ).toBe(
      [
        'a is DONE because attempt 2 passed its checks, and landed as ID (line N).',
        'The evidence is for tree ID:',
        '  build passed (line N): fine',
        '  test passed (line N): fine',
        '  lint passed (line N): fine',
        'Before that, 1 attempt failed, at test.',
      ].join('\n'),
    );
  });

  it('when it is DONE on less than was asked', () => {
    expect(why(stories['an import'](), 'a')).toMatch(/DONE without evidence.*\n.*imported/);
    expect(why(stories['--no-verify'](), 'a')).toContain('--no-verify left out');
    expect(why(stories['a waived finding'](), 'a')).toMatch(
      /lint was waived[\s\S]*tester waived a finding at line \d+: read it/,
    );
  });

  it('which check failed it, and which distant failure skips it', () => {
    const story = given(dag({ a: [], b: ['a'], c: ['b'] })).complete('a', redTest());
    expect(why(story, 'a')).toMatch(
      /^a is FAILED[\s\S]*failed at test[\s\S]*expected 1, got 2\nnext: fix the cause, then: alembic execute --complete a$/,
    );
    expect(why(story, 'c')).toMatch(/^c is SKIPPED because it depends on a, which FAILED/);
  });

  it('whom it waits for', () => {
    const story = given(dag({ a: [], b: ['a'], c: [], d: { tier: 'T4' } }), {
      kind: 'dag',
      options: { concurrency: 1 },
    });
    expect(why(story, 'a')).toBe('a is RUNNING because attempt 1 waits for its agent to be called.');
    expect(why(story, 'b')).toBe('b is PENDING because it waits for a (RUNNING).');
    expect(why(story, 'c')).toContain('the run takes 1 task at a time');
    expect(why(story, 'd')).toMatch(/its tier is T4.\nnext: a person decides: alembic approve story --task-id d /);
    story.settle({ holds: ({ kind }) => kind === 'checks' }).do('reject', { subject: 'd', reason: 'no' });
    expect(why(story, 'a')).toContain('is being checked (build, test, lint)');
    expect(why(story, 'd')).toMatch(/it was rejected by tester: no.\nnext: a person decides: alembic propose/);
  });

  it('that the budget or the council holds it back', () => {
    expect(why(given(dag({ a: [] }), { kind: 'dag', config: { budget: { usd: 0 } } }), 'a')).toContain(
      'budget is used up',
    );
    expect(why(given(dag({ a: [] }), { kind: 'dag', options: { council: true } }), 'a')).toContain('council says GO');
  });
});

describe('exports', () => {
  it('JUnit passes only what has evidence, and keeps any output as text', () => {
    const nasty = ']]> </failure> <a b="&">\x00\x1b[31m\ufffe';
    const story = given(dag({ old: [], good: [], bad: [], after: ['bad'] }), {
      imported: [{ task: 'old', status: 'DONE' }],
    });
    const xml = junitXml(story.complete('good').complete('bad', redTest(nasty)).state);
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(xml).not.toMatch(/[^\n -\ufffd]/);
    const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites;
    expect(testsuite).toMatchObject({ tests: '4', failures: '1', skipped: '2' });
    expect(testsuite.testcase[2].failure['#text']).toContain(']]> </failure> <a b="&">');
  });

  it('JUnit fails for a run that failed with no failed task', () => {
    expect(junitXml(given(dag({ a: [] }), { kind: 'dag' }).do('cancel', {}).state)).toContain('failures="1"');
  });

  it('in-toto attests the landed tree, warns of a waiver, and says nothing of an import', () => {
    const story = stories['an import']();
    const { commit, tree } = story.state.head;
    expect(inTotoStatements(story.state)).toMatchObject([
      {
        _type: 'https://in-toto.io/Statement/v1',
        subject: [{ name: 'b', digest: { gitCommit: commit, gitTree: tree } }],
        predicate: { result: 'PASSED', passedTests: ['build', 'test', 'lint'] },
      },
    ]);
    expect(inTotoStatements(stories['a waived finding']().state)).toMatchObject([
      { predicate: { result: 'WARNED', warnedTests: ['lint'] } },
    ]);
  });
});

describe('the graph', () => {
  const proved = (result = PASSED) =>
    given(dag({ a: [], b: ['a'] })).complete(
      'a',
      { check: ({ kind }) => (kind === 'formal' ? result : undefined) },
      { overrides: { formal: true } },
    );

  it('has proven_by only where a prover proved something', () => {
    const edgesOf = ({ state }: Story) => knowledgeGraph(state, new Map()).edges.map(({ id }) => id);
    expect(edgesOf(proved())).toEqual(['edge:a:verified_by', 'edge:a:proven_by', 'depends_on:task:b->task:a']);
    expect(edgesOf(proved({ status: 'not-applicable', summary: 'nothing is marked' }))).not.toContain(
      'edge:a:proven_by',
    );
  });

  it('draws any file name as text', () => {
    const files = [{ status: 'added', path: 'a"] --> <b>\\N&\n`x`.js' }] as const;
    const graph = knowledgeGraph(proved().state, new Map([['a', { files, symbols: [] }]]));
    expect(toMermaid(graph)).toContain('n1[/"a#34;#93; --#62; #60;b#62;#92;N#38; #96;x#96;.js"/]');
    expect(toDot(graph)).toContain('label="a\\"] --> <b>\\\\N&amp; `x`.js"];');
  });
});

import { expect, it } from 'vitest';
import { toDot, toMermaid } from '../../../src/core/reports/graph/draw.js';
import { type Change, knowledgeGraph } from '../../../src/core/reports/graph/graph.js';
import { PASSED, type Story } from '../../support/story.js';
import { steadyJson } from './steady.js';
import { checking, inEditor, redTest } from './worlds.js';

const CHANGE: Change = { files: [{ status: 'added', path: 'a.js' }], symbols: [{ path: 'a.js', symbol: 'sum' }] };
const PROVED = { ...PASSED, summary: 'sum is proved', details: { backend: 'dafny' } };

const built = (formal = PROVED as typeof PASSED) =>
  inEditor({ old: [], a: ['old'], b: [] }, { imported: [{ task: 'old', status: 'DONE' }] })
    .complete('a', checking({ formal }), { overrides: { formal: true } })
    .complete('b', redTest());
const graphOf = ({ state }: Story, change = CHANGE) => knowledgeGraph(state, new Map([['a', change]]));

it('gives files, symbols and gates only to what landed', async () => {
  const run = built();
  await expect(steadyJson(run, graphOf(run))).toMatchFileSnapshot('snapshots/graph.txt');
});

it('has no proven_by where the prover had nothing to prove', () => {
  const { nodes, edges } = graphOf(built({ status: 'not-applicable', summary: 'nothing is marked' }));
  expect(nodes.find(({ type }) => type === 'gate')?.label).toBe('build, test, lint, anti-tamper');
  expect(edges.map(({ type }) => type)).not.toContain('proven_by');
});

it('draws the graph for Mermaid', () => {
  expect(toMermaid(graphOf(built()))).toMatchInlineSnapshot(`
    "flowchart LR
      n0["old (DONE, unverified)"]
      n1["a (DONE)"]
      n2[/"a.js"/]
      n3(["sum"])
      n4{{"build, test, lint, anti-tamper, formal"}}
      n5[["sum is proved"]]
      n6["b (FAILED)"]
      n1 -->|depends_on| n0
      n1 -->|implements| n2
      n2 -->|contains| n3
      n1 -->|implements| n3
      n1 -->|verified_by| n4
      n1 -->|proven_by| n5"
  `);
});

it('draws the graph for Graphviz', () => {
  expect(toDot(graphOf(built()))).toMatchInlineSnapshot(`
    "digraph run {
      rankdir=LR;
      n0 [shape=box, label="old (DONE, unverified)"];
      n1 [shape=box, label="a (DONE)"];
      n2 [shape=note, label="a.js"];
      n3 [shape=ellipse, label="sum"];
      n4 [shape=hexagon, label="build, test, lint, anti-tamper, formal"];
      n5 [shape=doubleoctagon, label="sum is proved"];
      n6 [shape=box, label="b (FAILED)"];
      n1 -> n0 [label="depends_on"];
      n1 -> n2 [label="implements"];
      n2 -> n3 [label="contains"];
      n1 -> n3 [label="implements"];
      n1 -> n4 [label="verified_by"];
      n1 -> n5 [label="proven_by"];
    }"
  `);
});

it('draws any file name as text', () => {
  const graph = graphOf(inEditor({ a: [] }), {
    files: [{ status: 'added', path: 'é1"] --> <b>\\N&\n`x`.js' }],
    symbols: [],
  });
  expect(toMermaid(graph)).toContain('n1[/"é1#34;#93; --#62; #60;b#62;#92;N#38; #96;x#96;.js"/]');
  expect(toDot(graph)).toContain('label="é1\\"] --> <b>\\\\N&amp; `x`.js"];');
});

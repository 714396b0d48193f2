import type { State } from '../../state/model/state.js';
import { type CheckReport, checkReports, lastTrialOf } from '../../state/selectors/evidence.js';
import { type Standing, standings } from '../../state/selectors/standing.js';
import { taskAt } from '../../state/selectors/tasks.js';
import type { Touch } from '../summary/files.js';
import { taskReport } from '../views/report.js';

// The types and the ids are those of DARE's knowledge graph.

export interface GraphNode {
  readonly id: string;
  readonly type: 'task' | 'file' | 'code_symbol' | 'gate' | 'formal-gate';
  readonly label: string;
  readonly metadata: Readonly<Record<string, unknown>>;
}

export interface GraphEdge {
  readonly id: string;
  readonly type: 'depends_on' | 'implements' | 'contains' | 'verified_by' | 'proven_by';
  readonly source: string;
  readonly target: string;
  readonly metadata?: Readonly<Record<string, unknown>>;
}

export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

/** What a task's landed commit changed. */
export interface Change {
  readonly files: readonly Touch[];
  readonly symbols: readonly { readonly path: string; readonly symbol: string }[];
}

type Part = GraphNode | GraphEdge;

function edge(type: GraphEdge['type'], source: string, target: string): GraphEdge {
  return { id: `${type}:${source}->${target}`, type, source, target };
}

function* changeParts(task: string, { files, symbols }: Change): Generator<Part> {
  for (const { path, ...how } of files) {
    yield { id: `file:${path}`, type: 'file', label: path, metadata: { path } };
    yield { ...edge('implements', `task:${task}`, `file:${path}`), metadata: how };
  }
  for (const { path, symbol } of symbols) {
    const id = `code_symbol:${path}::${symbol}`;
    yield { id, type: 'code_symbol', label: symbol, metadata: { path, symbol } };
    yield edge('contains', `file:${path}`, id);
    yield edge('implements', `task:${task}`, id);
  }
}

function* gateParts(task: string, reports: readonly CheckReport[]): Generator<Part> {
  const source = `task:${task}`;
  const tree = reports[0]?.tree;
  const checks = reports.map(({ check, status, summary, score, seq }) => ({ check, status, summary, score, seq }));
  const passed = new Set(reports.filter(({ status }) => status === 'passed').map(({ check }) => check));
  yield { id: `gate:${task}`, type: 'gate', label: [...passed].join(', '), metadata: { tree, checks } };
  yield { id: `edge:${task}:verified_by`, type: 'verified_by', source, target: `gate:${task}` };

  const proof = reports.find(({ check, status }) => check === 'formal' && status === 'passed');
  if (!proof) return;
  const metadata = { ...proof.details, tree, seq: proof.seq };
  yield { id: `formal-gate:${task}`, type: 'formal-gate', label: proof.summary, metadata };
  yield { id: `edge:${task}:proven_by`, type: 'proven_by', source, target: `formal-gate:${task}` };
}

function* taskParts(state: State, standing: Standing, change: Change | undefined): Generator<Part> {
  const { task } = standing;
  const { id, title, status, attempts, spend, durationMs, reason, commit, tree, unverified } = taskReport(standing);
  const metadata = { title, status, attempts, spend, durationMs, reason, commit, tree, unverified };
  yield { id: `task:${id}`, type: 'task', label: id, metadata };
  for (const slot of task.parents) yield edge('depends_on', `task:${id}`, `task:${taskAt(state, slot).definition.id}`);
  if (change) yield* changeParts(id, change);
  const trial = task.landed && lastTrialOf(state, task);
  if (trial) yield* gateParts(id, checkReports(trial));
}

/** `changes` is by task. Only what landed has files, symbols and gates. */
export function knowledgeGraph(state: State, changes: ReadonlyMap<string, Change>): Graph {
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  for (const standing of standings(state)) {
    for (const part of taskParts(state, standing, changes.get(standing.task.definition.id))) {
      if ('source' in part) edges.set(part.id, part);
      else nodes.set(part.id, part);
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

import { hash } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Rev } from '../../src/core/base/primitives.js';
import { invariant } from '../../src/core/base/refusal.js';
import { type ChecksInput, type Effect, effectOf } from '../../src/core/engine/effect-input.js';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { CheckRun } from '../../src/core/schema/events/checks.js';
import type { Work } from '../../src/core/schema/values/agent-outcome.js';
import { DEFAULT_OPTIONS } from '../../src/core/schema/values/scope.js';
import { findPending } from '../../src/core/state/model/effect.js';
import type { State } from '../../src/core/state/model/state.js';
import { pendingEffects } from '../../src/core/state/selectors/effects.js';
import { freezeDag } from '../../src/effects/actions/start/freeze.js';
import { prepareBatch } from '../../src/effects/store/journal/ledger.js';
import { openProject } from '../../src/effects/store/project/project.js';
import { unlessRefused } from '../../src/effects/system/refused.js';
import type { Place } from './measure.js';

// A journal too long to make with real processes: the real core decides, and the outcomes of effects are made up.

const blobOf = (name: string): string => `sha256:${hash('sha256', name)}`;
const revOf = (name: string): Rev => ({ commit: hash('sha1', `commit ${name}`), tree: hash('sha1', name) });

/** One task in three fails its tests once. */
function checkRuns({ checks, task = '', subject }: ChecksInput, failedOnce: Set<string>): CheckRun[] {
  const runs = checks.map(({ definition: { kind } }, check): CheckRun => {
    const facts = { command: ['npm', 'run', kind], log: blobOf(subject.tree + kind), exitCode: 0 };
    return { check, kind, result: { status: 'passed', summary: `npm run ${kind}`, ...facts }, durationMs: 1800 };
  });
  const [build, test] = runs;
  if (Number(task.slice(1)) % 3 !== 0 || failedOnce.has(task) || !build || !test) return runs;
  const output = `FAIL test/${task}.test.js\n${'  expected 3, received 4\n'.repeat(12)}`;
  return [build, { ...test, result: { ...test.result, status: 'failed', exitCode: 1, output } }];
}

function outcomeOf({ id, epoch, input }: Effect, failedOnce: Set<string>): CommandInput {
  const claim = { effect: id, epoch };
  switch (input.kind) {
    case 'agent': {
      if (input.attempt !== 1) failedOnce.add(input.task ?? '');
      const files = [`src/${input.task}.js`, `test/${input.task}.test.js`];
      const work: Work = { rev: revOf(`work ${id}`), patch: blobOf(`patch ${id}`), files, lines: 48 };
      const blobs = { prompt: blobOf(`prompt ${id}`), answer: blobOf(`answer ${id}`), log: blobOf(`log ${id}`) };
      const excerpt = `Added ${files.join(' and ')}. All tests pass.`;
      const spent = { usage: { usd: 0.21, tokens: 18_000 }, cacheKey: hash('sha256', `${id}`), durationMs: 64_000 };
      return { type: 'finishAgent', data: { ...claim, outcome: { ...blobs, ...spent, excerpt, work } } };
    }
    case 'checks':
      return { type: 'finishChecks', data: { ...claim, runs: checkRuns(input, failedOnce) } };
    case 'merge':
      return { type: 'finishMerge', data: { ...claim, outcome: { rev: revOf(`merge ${id}`) } } };
    case 'landing':
      return { type: 'finishLanding', data: { ...claim, rev: { ...revOf(`landed ${id}`), tree: input.tree } } };
    default:
      throw new Error(`a DAG has no ${input.kind} effect`);
  }
}

/** Runs the project's DAG until its journal has at least `events` events, and returns the journal's path. */
export async function writeHistory({ cwd }: Place, events: number): Promise<string> {
  const project = openProject(cwd, {});
  const { scope, tasks } = await freezeDag(project, join(cwd, 'alembic.dag.yaml'));
  const folder = join(cwd, '.alembic/runs/history');
  mkdirSync(folder, { recursive: true });
  const path = join(folder, 'events.jsonl');
  const give = (before: State | undefined, order: CommandInput): State => {
    const batch = unlessRefused(prepareBatch(before, order, project.author));
    appendFileSync(path, batch.text);
    return invariant(batch.state, 'the run has started');
  };

  const author = { name: 'bench', email: 'bench@example.com' };
  const start = { id: 'history', base: revOf('base'), prefix: '', author, scope, tasks, imported: [] };
  let state = give(undefined, { type: 'start', data: { ...start, kind: 'dag', options: DEFAULT_OPTIONS } });
  const failedOnce = new Set<string>();
  while (state.last.seq < events) {
    const { id, epoch } = invariant(pendingEffects(state).sort((a, b) => a.id - b.id)[0], 'the DAG is long enough');
    state = give(state, { type: 'claim', data: { effect: id, epoch: epoch + 1, owner: '4711-0badcafe' } });
    const effect = unlessRefused(effectOf(state, invariant(findPending(state, id), 'it was just claimed')));
    state = give(state, outcomeOf(effect, failedOnce));
  }
  return path;
}

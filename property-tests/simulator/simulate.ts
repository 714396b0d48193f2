// One schedule: the real core, ledger and driver loop, under faults and then without. docs/reliability.md explains it.

import assert from 'node:assert/strict';
import { setImmediate as settled } from 'node:timers/promises';
import { auditHistory } from '../../src/core/reports/audit/history.js';
import { runReport } from '../../src/core/reports/views/report.js';
import type { CommandData } from '../../src/core/schema/commands/table.js';
import { DEFAULT_OPTIONS } from '../../src/core/schema/values/scope.js';
import type { State } from '../../src/core/state/model/state.js';
import { allPending } from '../../src/core/state/selectors/effects.js';
import { runStatus } from '../../src/core/state/selectors/run-status.js';
import { syncOf } from '../../src/core/state/selectors/sync.js';
import { bytesInMemory } from '../../src/effects/store/journal/file.js';
import { prepareBatch } from '../../src/effects/store/journal/ledger.js';
import { replayJournal } from '../../src/effects/store/journal/read.js';
import { unlessRefused } from '../../src/effects/system/refused.js';
import { scopeOf } from '../../tests/support/story.js';
import { Cluster } from './cluster.js';
import { strike } from './faults.js';
import { helpAlong, resume } from './people.js';
import { hasWorkOf } from './project.js';
import { definitionsOf, type Scenario } from './scenario.js';

/** Far more than the longest schedule that finishes. */
const MAX_STEPS = 5000;
const SCOPE = scopeOf({ review: { onComplete: true } });

const PUBLISHERS = {
  folder: {},
  branch: { branch: 'pages' },
  command: { command: ['publish'] },
  'command-with-lookup': { command: ['publish'], lookup: ['find'] },
};

function startOf(scenario: Scenario, { world }: Cluster): CommandData<'start'> {
  const { inEditor, concurrency, checkConcurrency, onSaturation, confirmed } = scenario;
  const { settings } = SCOPE;
  const verification = {
    ...settings.verification,
    examiner: { enabled: scenario.examined, agent: 'default', maxRounds: 2 },
    loop: { ...settings.verification.loop, maxAttempts: 3, saturationWindow: 2, onSaturation },
    bestOfN: { ...settings.verification.bestOfN, default: scenario.bestOfTwo ? 2 : 1 },
  };
  return {
    id: 'simulated',
    kind: inEditor ? 'execute' : 'dag',
    scope: {
      ...SCOPE,
      settings: {
        ...settings,
        knownFailures: scenario.knownFailures,
        checkConcurrency,
        verification,
        publish: PUBLISHERS[scenario.publisher],
      },
    },
    options: { ...DEFAULT_OPTIONS, concurrency, confirmed },
    budget: inEditor ? undefined : { usd: scenario.budget, perTask: { usd: scenario.taskBudget } },
    base: world.git.base,
    upstream: inEditor ? undefined : 'refs/heads/main',
    prefix: '',
    author: { name: 'Test', email: 'test@example.com' },
    tasks: definitionsOf(scenario.tasks),
    imported: [],
  };
}

const isOver = (state: State) => ['DONE', 'CANCELLED'].includes(runStatus(state)) && allPending(state).length === 0;

export async function simulate(scenario: Scenario, cluster = new Cluster(scenario)) {
  const { scheduler, disk, world } = cluster;
  const start = prepareBatch(
    undefined,
    { type: 'start', data: startOf(scenario, cluster) },
    { actor: 'user', secrets: [], now: () => scheduler.now },
  );
  disk.write(Buffer.from(unlessRefused(start).text));
  cluster.spawn(resume);

  let ending: State | undefined;
  async function step() {
    const isBusy = await scheduler.step();
    if (cluster.violation) throw cluster.violation;
    assert(scheduler.steps < MAX_STEPS, 'the run finishes once the faults stop');
    if (isBusy) return;
    assert.equal(cluster.living.length, 0, 'no process waits for ever');
    cluster.spawn(async (command) => {
      if (isOver(command.ledger.state)) ending = command.ledger.state;
      else await helpAlong(cluster, command);
    });
  }

  for (const { after, fault, pick } of scenario.faults) {
    for (let steps = 0; steps < after && !ending; steps++) await step();
    if (ending) break;
    await settled();
    strike(cluster, fault, pick);
  }
  disk.mishap = undefined;
  world.trouble = undefined;
  while (!ending) await step();
  checkEnding(cluster, ending);
  return cluster;
}

function checkEnding(cluster: Cluster, state: State) {
  const { world, auditor, disk } = cluster;
  const { run, tasks } = runReport(state);
  assert.equal(state.last.hash, disk.lines.at(-1)?.hash, 'the engine reads every whole batch, and nothing else');
  assert.equal(run.commit, world.git.branch.at(-1)?.commit, 'the journal agrees with the branch');
  assert.equal(state.spend.usd, auditor.spent, 'the spend survives');
  for (const { id, status } of tasks) {
    assert.equal(status === 'DONE', auditor.tasks.get(id)?.isDone === true, `only a landing makes a task DONE (${id})`);
  }

  if (run.status === 'DONE') auditor.requireCleanPass();

  assert.deepEqual(
    state,
    replayJournal(bytesInMemory('events.jsonl', disk.bytes)),
    'the live state equals the replayed state',
  );
  // The audit folds the journal once more, at a tenth of a schedule's cost.
  if (disk.lines.length % 4 === 0)
    assert.deepEqual(auditHistory(disk.lines).faults, [], '`audit` accepts an honest journal');

  if (state.kind === 'execute') return;
  const files = world.git.filesOf(run.tree);
  assert.equal(files.main, world.git.filesOf(world.git.merged.tree).main, 'what the base brought stays');
  const built = tasks.filter(({ id }) => !syncOf(state, id));
  for (const { id, status } of built) assert(status !== 'DONE' || hasWorkOf(id, files), `landed work stays (${id})`);
}

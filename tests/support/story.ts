import { hash } from 'node:crypto';
import { isRefusal, type Refusal } from '../../src/core/base/refusal.js';
import { type AgentInput, type ChecksInput, type Effect, effectOf } from '../../src/core/engine/effect-input.js';
import { parseConfig } from '../../src/core/formats/config.js';
import { runReport } from '../../src/core/reports/views/report.js';
import type { CommandInput } from '../../src/core/schema/commands/table.js';
import type { BaseMerge } from '../../src/core/schema/events/sync.js';
import type { Entry } from '../../src/core/schema/events/table.js';
import type { AgentOutcome } from '../../src/core/schema/values/agent-outcome.js';
import type { CheckDefinition } from '../../src/core/schema/values/check-definition.js';
import { type CheckResult, stopsChecking } from '../../src/core/schema/values/check-result.js';
import {
  DEFAULT_DAG_SETTINGS,
  DEFAULT_OPTIONS,
  type Overrides,
  type RunKind,
  type RunOptions,
  type Scope,
} from '../../src/core/schema/values/scope.js';
import type { TaskDefinition } from '../../src/core/schema/values/task-definition.js';
import { findPending } from '../../src/core/state/model/effect.js';
import type { State } from '../../src/core/state/model/state.js';
import type { SyncRequest } from '../../src/core/state/model/sync.js';
import { baseTrial } from '../../src/core/state/selectors/base-check.js';
import { pendingEffects } from '../../src/core/state/selectors/effects.js';
import { taskById } from '../../src/core/state/selectors/tasks.js';
import { prepareBatch } from '../../src/effects/store/journal/ledger.js';

// The pure core with a pretended world: histories are made by real commands, and no process or git is involved.

const MAX_STEPS = 500;

export const BLOB = `sha256:${'0'.repeat(64)}`;
export const revOf = (name: string) => ({ commit: hash('sha1', `commit ${name}`), tree: hash('sha1', name) });
export const workOf = (name: string) => ({
  rev: revOf(name),
  patch: `sha256:${hash('sha256', name)}`,
  files: [name],
  lines: 1,
});
export const BASE = revOf('base');

export const PASSED: CheckResult = { status: 'passed', summary: 'fine' };
export const failed = (output = 'boom'): CheckResult => ({
  status: 'failed',
  summary: 'it failed',
  output,
  exitCode: 1,
});

/** Each id with its dependencies, or with any fields of a task. */
export function dag(tasks: Record<string, string[] | Partial<TaskDefinition>>): TaskDefinition[] {
  return Object.entries(tasks).map(([id, fields]) => ({
    id,
    title: id,
    prompt: `do ${id}`,
    dependsOn: [],
    ...(Array.isArray(fields) ? { dependsOn: fields } : fields),
  }));
}

export function scopeOf(config: object = {}): Scope {
  const text = JSON.stringify({
    gates: { build: ['true'], test: ['true'], lint: ['true'] },
    agents: { default: { command: ['agent'] } },
    ...config,
  });
  const configured = parseConfig('config', text, { hasFile: () => false, hasProgram: () => true, packageJson: {} });
  if (isRefusal(configured)) throw new Error(configured.message);
  return { title: 'story', files: {}, dag: DEFAULT_DAG_SETTINGS, ...configured };
}

/** What the world answers. By default an agent makes a new tree and every check passes. */
export interface World {
  agent?: (input: AgentInput) => Partial<AgentOutcome> | undefined;
  check?: (check: CheckDefinition, input: ChecksInput) => CheckResult | undefined;
  conflicts?: (task: string) => string[] | undefined;
  /** By default the base has not moved. */
  merge?: (input: SyncRequest) => BaseMerge | undefined;
  /** For any other kind of effect, or to answer in another way. */
  other?: (effect: Effect) => CommandInput | undefined;
  /** Effects for which this is true stay pending. */
  holds?: (input: Effect['input']) => boolean;
}

export interface Setting {
  /** What the gates make of the untouched tree, which is green unless this says otherwise. `held` leaves it unchecked. */
  base?: World['check'] | 'held';
  kind?: RunKind;
  upstream?: string;
  config?: object;
  scope?: Partial<Scope>;
  options?: Partial<RunOptions>;
  imported?: Extract<CommandInput, { type: 'start' }>['data']['imported'];
}

export class Story {
  state!: State;
  entries: Entry[] = [];
  /** The input of every effect that was carried out. */
  inputs: Effect['input'][] = [];
  now = 1_000_000;
  private completions = 0;
  private readonly baseChecks: number[] = [];

  constructor(private readonly base?: Setting['base']) {}

  try(order: CommandInput): Refusal | undefined {
    const batch = prepareBatch(this.state, order, { actor: 'tester', secrets: [], now: () => this.now });
    if (isRefusal(batch)) return batch;
    this.state = batch.state as State;
    this.entries.push(...batch.entries);
    if (order.type !== 'claim') this.checkBase();
    return undefined;
  }

  /** Most stories are about what comes after the base check, so it is answered as soon as it may start. */
  private checkBase() {
    const id = baseTrial(this.state)?.id;
    if (this.base === 'held' || !pendingEffects(this.state).some((effect) => effect.id === id && !effect.owner)) return;
    this.baseChecks.push(id as number);
    const { type, data } = outcomeOf(this.claim(id as number), { check: this.base });
    this.do(type, data as never);
  }

  do<T extends CommandInput['type']>(type: T, data: Extract<CommandInput, { type: T }>['data']) {
    const refusal = this.try({ type, data } as CommandInput);
    if (refusal) throw new Error(`${type} was refused: ${refusal.message}`);
    return this;
  }

  claim(id: number): Effect {
    this.do('claim', { effect: id, epoch: (findPending(this.state, id)?.epoch ?? 0) + 1, owner: 'story' });
    return effectOf(this.state, findPending(this.state, id) as never) as Effect;
  }

  /** Carries out effects, oldest first, until none is left that may start. */
  settle(world: World = {}) {
    for (let step = 0; step < MAX_STEPS; step++) {
      const next = (this.state.halt || this.state.outcome ? [] : pendingEffects(this.state))
        .sort((a, b) => a.id - b.id)
        .find(
          (pending) =>
            (pending.deferred?.until ?? 0) <= this.now &&
            !world.holds?.((effectOf(this.state, pending) as Effect).input),
        );
      if (!next) return this;
      const effect = this.claim(next.id);
      this.inputs.push(effect.input);
      const { type, data } = world.other?.(effect) ?? outcomeOf(effect, world);
      this.do(type, data as never);
    }
    throw new Error(`the run has not settled after ${MAX_STEPS} effects`);
  }

  submit(task: string, { tree = `${task} ${++this.completions}`, overrides = {} as Overrides, output = '' } = {}) {
    return this.try({ type: 'submit', data: { task, work: workOf(tree), output, overrides, drifted: [] } });
  }

  complete(task: string, world: World = {}, submission: Parameters<Story['submit']>[1] = {}) {
    const refusal = this.submit(task, submission);
    if (refusal) throw new Error(refusal.message);
    return this.settle(world);
  }

  fail = (task: string) => this.do('fail', { task, reason: 'it broke' });
  reset = (task: string) => this.do('reset', { task });
  approve = (subject: string, reason?: string) => this.do('approve', { subject, reason });
  resume = (options: Partial<RunOptions> = {}) => this.do('resume', { options: { ...this.state.options, ...options } });

  task = (id: string) => taskById(this.state, id);
  report = () => runReport(this.state);
  statusOf = (id: string) => this.report().tasks.find((task) => task.id === id)?.status;
  statuses = () => Object.fromEntries(this.report().tasks.map((task) => [task.id, task.status]));

  /** Whether the line asks for a base check that the story answered by itself, or is about one. */
  isOfBaseCheck = ({ seq, data }: Entry) => this.baseChecks.includes(('effect' in data && data.effect) || seq);

  dataOf<T extends Entry['type']>(type: T) {
    return this.entries
      .filter((entry) => entry.type === type && !this.isOfBaseCheck(entry))
      .map((entry) => entry.data) as Extract<Entry, { type: T }>['data'][];
  }
}

export function outcomeOf({ id, epoch, input }: Effect, world: World = {}): CommandInput {
  const claim = { effect: id, epoch };
  switch (input.kind) {
    case 'agent': {
      const work = input.mode === 'build' ? workOf(`${input.task} ${input.attempt} ${input.candidate}`) : undefined;
      const usual = {
        prompt: BLOB,
        answer: BLOB,
        excerpt: 'done',
        work,
        usage: { usd: null, tokens: null },
        cacheKey: 'key',
        durationMs: 1,
      };
      return { type: 'finishAgent', data: { ...claim, outcome: { ...usual, ...world.agent?.(input) } } };
    }
    case 'checks': {
      const runs = [];
      for (const [check, { definition, known }] of input.checks.entries()) {
        if (known) continue;
        const result = world.check?.(definition, input) ?? PASSED;
        runs.push({ check, kind: definition.kind, result, durationMs: 1 });
        if (stopsChecking(result)) break;
      }
      return { type: 'finishChecks', data: { ...claim, runs } };
    }
    case 'merge': {
      const conflicts = world.conflicts?.(input.task);
      const rev = revOf(input.onto.tree + input.work.tree);
      return {
        type: 'finishMerge',
        data: { ...claim, outcome: conflicts ? { conflicts, marked: rev } : { rev } },
      };
    }
    case 'sync':
      return { type: 'finishSync', data: { ...claim, merge: world.merge?.(input) } };
    case 'landing':
      return {
        type: 'finishLanding',
        data: { ...claim, rev: { commit: revOf(`landed ${id}`).commit, tree: input.tree } },
      };
    case 'promotion':
      return { type: 'finishPromotion', data: { ...claim, work: { ...workOf('winner'), rev: input.winner } } };
    case 'inspection': {
      const inspection = { files: 1, lines: 1, sensitivePaths: [], findings: [] };
      const inspections = input.changes.map(({ task }) => ({ task, inspection }));
      return { type: 'finishInspection', data: { ...claim, inspections } };
    }
    case 'publish':
      return {
        type: 'finishPublishing',
        data: { ...claim, outcome: { is: 'published', course: BLOB, location: input.target } },
      };
  }
}

/** A run that has just started. It is worked on in place unless `kind` says otherwise. */
export function given(tasks: TaskDefinition[], setting: Setting = {}): Story {
  return new Story(setting.base).do('start', {
    id: 'story',
    kind: setting.kind ?? 'execute',
    scope: { ...scopeOf(setting.config), ...setting.scope },
    options: { ...DEFAULT_OPTIONS, ...setting.options },
    base: BASE,
    upstream: setting.upstream,
    prefix: '',
    author: { name: 'Test', email: 'test@example.com' },
    tasks,
    imported: setting.imported ?? [],
  });
}

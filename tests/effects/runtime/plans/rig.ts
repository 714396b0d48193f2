import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Effect } from '../../../../src/core/engine/effect-input.js';
import type { CommandInput } from '../../../../src/core/schema/commands/table.js';
import type { Assertion } from '../../../../src/core/schema/values/assertion.js';
import type { RunOptions } from '../../../../src/core/schema/values/scope.js';
import { bundlePlan } from '../../../../src/effects/actions/start/plan/bundle.js';
import { preflight } from '../../../../src/effects/actions/start/plan/preflight.js';
import { drive } from '../../../../src/effects/runtime/driver/drive.js';
import type { Host } from '../../../../src/effects/runtime/plans/host/protocol.js';
import { openSession, type Session } from '../../../../src/effects/runtime/plans/host/session.js';
import { drivePlan } from '../../../../src/effects/runtime/plans/plan-driver.js';
import { blobIdOf } from '../../../../src/effects/store/journal/blobs.js';
import { openLedger } from '../../../../src/effects/store/journal/ledger.js';
import { BLOB, given, outcomeOf, type World } from '../../../support/story.js';

// The real driver, ledger and plan host in one process, with a pretended world and clock.

export const PLAN = 'plan.ts';

export async function bundle(source: string, others: Record<string, string | Buffer> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'alembic-plan-')));
  try {
    for (const [name, text] of Object.entries({ [PLAN]: source, ...others })) writeFileSync(join(root, name), text);
    return (await bundlePlan(root, join(root, PLAN))).script;
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** A plan whose `run` has this body, which starts on line 2. */
export const planOf = (body: string) => bundle(`export async function run(h) {\n${body}\n}`);

function hostInProcess(wait: () => Promise<void> = async () => {}): Host {
  let session: Session;
  return {
    async ask(request) {
      await wait();
      if ('open' in request) session = openSession(request.open, () => {});
      return JSON.parse(JSON.stringify('open' in request ? session.start() : session.deliver(request.deliver)));
    },
    async stop() {},
  };
}

interface Setting {
  options?: Partial<RunOptions>;
  assertions?: Assertion[];
}

function begin({ options, assertions }: Setting) {
  const files = { plan: { path: PLAN, blob: BLOB }, contract: assertions && { path: 'contract.md', blob: BLOB } };
  const scope = { files, plan: { bundle: BLOB, assertions: assertions ?? [] } };
  return given([], { kind: 'plan', scope, options: { confirmed: true, ...options } });
}

export const rehearse = (script: string, setting: Setting = {}) =>
  preflight(hostInProcess(), PLAN, script, begin(setting).state, 0);

export interface PlanWorld extends World {
  /** What the plan's agents say. An `Error` is a failure, and an object is a structured answer. */
  answer?: (prompt: string) => string | object;
  /** Which of the things that are under way ends next. By default, the oldest. */
  pick?: (count: number) => number;
}

export class PlanRun {
  journal: Buffer;
  /** Each call that reached one of the plan's agents. */
  asked: { name?: string; prompt: string; sample: number }[] = [];
  now = 1_000_000;
  private texts = new Map<string, string>();

  constructor(
    public script: string,
    setting: Setting = {},
  ) {
    const lines = begin(setting).entries.map((entry) => `${JSON.stringify(entry)}\n`);
    this.journal = Buffer.from(lines.join(''));
  }

  private open() {
    const file = {
      name: 'events.jsonl',
      size: () => this.journal.length,
      read: (offset: number, length: number) => this.journal.subarray(offset, offset + length),
      locked: async <T>(action: () => T) => action(),
      append: (bytes: Buffer) => {
        this.journal = Buffer.concat([this.journal, bytes]);
      },
      setAside: (offset: number) => {
        this.journal = this.journal.subarray(0, offset);
      },
      close() {},
    };
    return openLedger(file, { actor: 'tester', secrets: [], now: () => this.now });
  }

  private outcome(effect: Effect, world: PlanWorld) {
    const { input } = effect;
    if (input.kind !== 'agent' || input.role !== 'plan') return outcomeOf(effect, world);
    const prompt = input.prompt.join('');
    this.asked.push({ name: input.name, prompt, sample: input.sample });
    const said = world.answer?.(prompt) ?? `re: ${prompt}\n`;
    const answer = blobIdOf(String(said));
    this.texts.set(answer, String(said));
    const failure = said instanceof Error ? { kind: 'crashed' as const, message: said.message } : undefined;
    const value = typeof said === 'object' && !failure ? (said as never) : undefined;
    return outcomeOf(effect, { agent: () => ({ answer, failure, value }) });
  }

  /** One life of a driver. `orders` are given first. */
  async drive(world: PlanWorld = {}, ...orders: CommandInput[]) {
    const ledger = this.open();
    for (const order of orders) await ledger.submit(order);
    const underWay: (() => void)[] = [];
    const timers = new Set<{ at: number; callback: () => void }>();
    const clock = {
      now: () => this.now,
      after: (ms: number, callback: () => void) => {
        const timer = { at: this.now + ms, callback };
        timers.add(timer);
        return () => void timers.delete(timer);
      },
    };
    const wait = () => new Promise<void>((resolve) => underWay.push(resolve));
    const execute = async (effect: Effect, signal: AbortSignal) => {
      await wait();
      signal.throwIfAborted();
      return this.outcome(effect, world);
    };
    const answers = { keep() {}, forget() {}, find: () => undefined };
    const blobs = { text: async (id: string) => this.texts.get(id) ?? this.script };
    const ports = { ...clock, blobs, startHost: () => hostInProcess(wait) };

    let isOver = false;
    const driving = drive(
      ledger,
      { ...clock, owner: `driver at ${this.journal.length}`, isAlive: () => false, execute, answers },
      { signal: new AbortController().signal, planDriver: (wake) => drivePlan(ledger, ports, wake) },
    ).finally(() => {
      isOver = true;
    });
    while (!isOver) {
      await nextTurn();
      // One past the end lets time pass instead.
      const [next] = underWay.splice(world.pick?.(underWay.length + 1) ?? 0, 1);
      const [timer] = [...timers].sort((a, b) => a.at - b.at);
      if (next) next();
      else if (timer && timers.delete(timer)) {
        this.now = Math.max(this.now, timer.at);
        timer.callback();
      }
    }
    await driving;
    return this;
  }

  resume = (world: PlanWorld = {}) => this.drive(world, { type: 'resume', data: { options: this.state.options } });

  /** Leaves the journal as a crash after this many lines would. */
  crashAfter(lines: number) {
    this.journal = Buffer.from(`${this.journal.toString().split('\n').slice(0, lines).join('\n')}\n`);
    const kept = this.state.last.seq;
    this.journal = Buffer.from(`${this.journal.toString().split('\n').slice(0, kept).join('\n')}\n`);
    this.asked = [];
    return this;
  }

  get state() {
    return this.open().state;
  }
  get events() {
    const lines = this.journal.toString().split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }
  get logs(): string[] {
    return this.events.filter(({ data }) => data.hook === 'log').map(({ data }) => data.args);
  }
  get prompts() {
    return this.asked.map(({ prompt }) => prompt);
  }
  /** How the run ended, or why it halted. */
  get ending() {
    const { outcome, halt } = this.state;
    return halt
      ? `HALTED: ${halt.message}`
      : outcome?.status === 'FAILED'
        ? `FAILED: ${outcome.reason}`
        : outcome?.status;
  }
}

export const play = async (body: string, world?: PlanWorld, setting?: Setting) =>
  new PlanRun(await planOf(body), setting).drive(world);

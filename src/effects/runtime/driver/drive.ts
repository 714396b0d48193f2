import { isRefusal } from '../../../core/base/refusal.js';
import { type Effect, effectOf } from '../../../core/engine/effect-input.js';
import { claimed } from '../../../core/lifecycle/pending/claim.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import type { Claim } from '../../../core/schema/values/claim.js';
import type { PendingEffect } from '../../../core/state/model/effect.js';
import type { State } from '../../../core/state/model/state.js';
import { pendingEffects } from '../../../core/state/selectors/effects.js';
import { isOverspent } from '../../../core/state/selectors/shares.js';
import { journalMeter, type Meter } from '../../executors/agents/adapters/meter.js';
import type { Ledger } from '../../store/journal/ledger.js';
import type { Answers } from '../../store/runs/answers.js';
import { haltFrom } from '../../system/refused.js';

/** Carries an effect out, here or on another machine, and returns its outcome. Rejects once `signal` is aborted. */
export type Executor = (effect: Effect, signal: AbortSignal, meter?: Meter) => Promise<CommandInput>;

/** The loop's only access to the outside world. */
export interface Ports {
  /** This driver's name in its claims. */
  readonly owner: string;
  isAlive(owner: string): boolean;
  readonly execute: Executor;
  readonly answers: Answers;
  now(): number;
  /** Calls back after a while, and returns how to cancel that. */
  after(ms: number, callback: () => void): () => void;
}

/** Submits commands of its own while the run is driven, as the plan host does. */
export interface PlanDriver {
  /** The driver does not stop while this is true. */
  busy(): boolean;
  stop(): Promise<void>;
}

export interface DriveOptions {
  readonly signal: AbortSignal;
  /** Once this holds, no more effects are claimed. */
  readonly until?: (state: State) => boolean;
  /** `wake` tells the driver that `busy()` may have changed. */
  readonly planDriver?: (wake: () => void) => PlanDriver;
}

interface Running {
  readonly abort: AbortController;
  readonly overspend: AbortController;
  readonly epoch: number;
  isClaimed: boolean;
  readonly done: Promise<void>;
}

/** How soon an approval, a cancel or the death of another driver is noticed. */
const POLL_MS = 50;

const failure = (claim: Claim, cause: unknown): CommandInput => ({
  type: 'failEffect',
  data: { ...claim, why: haltFrom(cause) },
});

/**
 * The one loop: claim what is pending, carry it out, and hand the outcome back as a command. It has no state outside
 * the journal, so a resume is just this loop, started again.
 */
export async function drive(ledger: Ledger, ports: Ports, options: DriveOptions): Promise<void> {
  const running = new Map<number, Running>();
  const errors: unknown[] = [];
  let wake = (): void => {};
  const unsubscribe = ledger.subscribe(() => wake());
  const planDriver = options.planDriver?.(() => wake());

  async function carryOut(id: number, epoch: number, signal: AbortSignal): Promise<void> {
    const claim = { effect: id, epoch };
    if (await ledger.submit({ type: 'claim', data: { ...claim, owner: ports.owner } })) return;
    const pending = claimed(ledger.state, claim);
    const entry = running.get(id);
    if (isRefusal(pending) || !entry) return;
    entry.isClaimed = true;
    const effect = effectOf(ledger.state, pending);
    const failed = (cause: unknown): CommandInput | undefined => (signal.aborted ? undefined : failure(claim, cause));
    const meter = journalMeter(ledger, claim, entry.overspend.signal);
    const outcome = isRefusal(effect) ? failed(effect) : await ports.execute(effect, signal, meter).catch(failed);
    if (outcome?.type === 'finishAgent') ports.answers.keep(outcome.data);
    await meter.flushed();
    if (outcome) await report(claim, outcome);
  }

  async function report(claim: Claim, outcome: CommandInput): Promise<void> {
    const refusal = await ledger.submit(outcome);
    // Record a refused outcome as a failure, or the effect would be carried out again and again.
    if (refusal && refusal.refused !== 'stale') await ledger.submit(failure(claim, refusal));
    if (outcome.type === 'finishAgent') ports.answers.forget(claim);
  }

  /** Settles a dead driver's claim on an agent call. That starts nothing, so it needs no budget. */
  function inherit(claim: Claim): Promise<void> {
    const answer = ports.answers.find(claim);
    if (answer) return report(claim, { type: 'finishAgent', data: answer });
    return report(claim, { type: 'loseEffect', data: { ...claim, reason: 'the call was cut short' } });
  }

  function start({ id, epoch, owner, request }: PendingEffect): void {
    const abort = new AbortController();
    const isAbandonedCall = request.kind === 'agent' && owner !== undefined;
    const done = (isAbandonedCall ? inherit({ effect: id, epoch }) : carryOut(id, epoch + 1, abort.signal))
      .catch((error: unknown) => void errors.push(error))
      .finally(() => {
        running.delete(id);
        wake();
      });
    running.set(id, { abort, overspend: new AbortController(), epoch: epoch + 1, isClaimed: false, done });
  }

  /** Returns whether there is anything left to wait for. */
  function step(): boolean {
    ledger.refresh();
    const { state } = ledger;
    for (const [effect, { abort, overspend, epoch, isClaimed }] of running) {
      if (!isClaimed) continue;
      const pending = claimed(state, { effect, epoch });
      if (isRefusal(pending)) abort.abort();
      else if (pending.request.kind === 'agent' && isOverspent(state, pending)) overspend.abort();
    }
    if (options.until?.(state)) return running.size > 0;

    const stopped = state.halt !== undefined || state.outcome !== undefined;
    const pending = stopped ? [] : pendingEffects(state);
    for (const effect of pending) {
      const isTaken = effect.owner !== undefined && effect.owner !== ports.owner && ports.isAlive(effect.owner);
      const isDue = (effect.deferred?.until ?? 0) <= ports.now();
      if (!running.has(effect.id) && !isTaken && isDue) start(effect);
    }
    return running.size > 0 || pending.length > 0 || (!stopped && planDriver?.busy() === true);
  }

  try {
    while (!options.signal.aborted && errors.length === 0 && step()) {
      let cancel = (): void => {};
      await new Promise<void>((resolve) => {
        wake = resolve;
        cancel = ports.after(POLL_MS, resolve);
      });
      cancel();
    }
  } finally {
    unsubscribe();
    for (const { abort } of running.values()) abort.abort();
    await Promise.all([planDriver?.stop(), ...[...running.values()].map(({ done }) => done)]);
  }
  if (errors.length > 0) throw errors[0];
}

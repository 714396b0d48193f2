import { invariant, type Refusal } from '../../../core/base/refusal.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import { allCalls, nextWake, resultsFrom } from '../../../core/state/model/plan.js';
import type { State } from '../../../core/state/model/state.js';
import { holdsWork } from '../../../core/state/selectors/council-hold.js';
import { isStopped } from '../../../core/state/selectors/run-status.js';
import type { SmallBlobs } from '../../store/journal/blobs.js';
import type { Ledger } from '../../store/journal/ledger.js';
import { haltFrom } from '../../system/refused.js';
import type { PlanDriver, Ports } from '../driver/drive.js';
import type { Delivery, Host, Turn } from './host/protocol.js';

export interface PlanPorts extends Pick<Ports, 'now' | 'after'> {
  readonly blobs: Pick<SmallBlobs, 'text'>;
  startHost(plan: string): Host;
}

/** A plan host, and how much of the journal it has been given. */
interface Execution {
  readonly host: Host;
  readonly retries: number;
  calls: number;
  results: number;
}

const mayRun = (state: State): boolean => !isStopped(state) && !state.plan.ending && !holdsWork(state);
const isAsleep = (state: State): boolean => mayRun(state) && Number.isFinite(nextWake(state));

function ofFrozenPlan(fault: Refusal): Refusal {
  if (fault.refused !== 'bad-input') return fault;
  return { ...fault, hint: `${fault.hint}\nAn edited plan is a new run, which reuses this one's cached answers` };
}

/** Runs a run's plan beside the driver: it gives the plan the journal's results, and the journal the plan's calls. */
export function drivePlan(ledger: Ledger, ports: PlanPorts, wake: () => void): PlanDriver {
  const { files, plan: frozen } = ledger.state.scope;
  const name = invariant(files.plan, 'the run has a plan').path;
  let execution: Execution | undefined;
  let working: Promise<void> | undefined;
  let cancelAlarm = (): void => {};
  let isClosed = false;
  let crash: { error: unknown } | undefined;

  const isBehind = ({ plan }: State): boolean =>
    execution?.retries !== plan.retries || execution.results < plan.resultCount;

  const hasWork = (state: State): boolean =>
    !isClosed && mayRun(state) && (isBehind(state) || nextWake(state) <= ports.now());

  async function deliveriesFrom(state: State, position: number): Promise<Delivery[]> {
    const deliveries: Delivery[] = [];
    for (const { ordinal, result } of resultsFrom(state, position)) {
      const readable = 'answer' in result ? { value: (await ports.blobs.text(result.answer)).trimEnd() } : result;
      deliveries.push({ ordinal, ...readable });
    }
    return deliveries;
  }

  async function dismiss(): Promise<void> {
    const host = execution?.host;
    execution = undefined;
    await host?.stop();
  }

  async function replay(state: State): Promise<void> {
    await dismiss();
    if (isClosed) return;
    const { retries, callCount, resultCount } = state.plan;
    const started = { host: ports.startHost(name), retries, calls: callCount, results: resultCount };
    execution = started;
    const open = {
      name,
      script: await ports.blobs.text(invariant(frozen, 'the plan is frozen').bundle),
      recorded: allCalls(state).map(({ fingerprint }) => fingerprint),
      results: await deliveriesFrom(state, 0),
      wasRetried: retries > 0,
    };
    await record(started, await started.host.ask({ open }));
  }

  async function catchUp(current: Execution, state: State): Promise<void> {
    const deliver = await deliveriesFrom(state, current.results);
    current.results = state.plan.resultCount;
    await record(current, await current.host.ask({ deliver }));
  }

  async function faultOf({ fault, mismatch: differing }: Turn): Promise<Refusal | undefined> {
    if (!differing) return fault && ofFrozenPlan(fault);
    const { mismatch } = await import('../../../core/workflows/plans/mismatch.js');
    const { ordinal, made } = differing;
    return mismatch(ordinal, invariant(allCalls(ledger.state)[ordinal - 1], 'the call was recorded'), made);
  }

  async function record(current: Execution, turn: Turn): Promise<void> {
    const { calls, ending } = turn;
    const fault = await faultOf(turn);
    if (fault) return halt(fault);
    if (isClosed || (calls.length === 0 && !ending)) return undefined;
    const command: CommandInput = {
      type: 'stepPlan',
      data: { retries: current.retries, first: current.calls + 1, calls, ending },
    };
    current.calls += calls.length;
    const refusal = await ledger.submit(command);
    if (refusal?.refused === 'stale') return dismiss();
    return refusal && halt(ofFrozenPlan(refusal));
  }

  async function halt(cause: unknown): Promise<void> {
    await dismiss();
    if (!isClosed) await ledger.submit({ type: 'haltPlan', data: { why: haltFrom(cause) } });
  }

  async function work(): Promise<void> {
    while (hasWork(ledger.state)) {
      const { state } = ledger;
      if (execution?.retries !== state.plan.retries) await replay(state).catch(halt);
      else if (isBehind(state)) await catchUp(execution, state).catch(halt);
      else await ledger.submit({ type: 'wakePlan', data: {} });
    }
  }

  function poke(): void {
    if (working || isClosed) return;
    cancelAlarm();
    const { state } = ledger;
    if (hasWork(state)) {
      working = work()
        .catch((error: unknown) => {
          crash = { error };
          isClosed = true;
        })
        .then(() => {
          working = undefined;
          poke();
          wake();
        });
    } else if (isAsleep(state)) {
      cancelAlarm = ports.after(nextWake(state) - ports.now(), poke);
    }
  }

  const unsubscribe = ledger.subscribe(poke);
  poke();
  return {
    busy: () => !isClosed && (working !== undefined || isAsleep(ledger.state)),
    async stop() {
      isClosed = true;
      unsubscribe();
      cancelAlarm();
      await Promise.all([dismiss(), working]);
      if (crash) throw crash.error;
    },
  };
}

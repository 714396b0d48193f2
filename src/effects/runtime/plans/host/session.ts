import { inspect, types } from 'node:util';
import type { Refusal } from '../../../../core/base/refusal.js';
import { head } from '../../../../core/base/text.js';
import type { Hook, PlanFailure } from '../../../../core/schema/events/plans.js';
import {
  at,
  badPlan,
  CLOSED_GLOBALS,
  malformed,
  nonDeterministic,
  SEE_HOOKS,
} from '../../../../core/workflows/plans/faults.js';
import { asJson } from './arguments.js';
import { openCalls } from './calls.js';
import { disableAmbient } from './guest/ambient.js';
import { makeHooks } from './guest/hooks.js';
import { launch } from './guest/launch.js';
import { watchPlaceholder } from './guest/placeholder.js';
import { type Delivery, MAX_CALLS, type Opening, type Turn } from './protocol.js';
import { openRealm } from './realm.js';
import { trackStragglers } from './stragglers.js';

/** One execution of a plan. It is synchronous: the plan runs only within `start` and `deliver`. */
export interface Session {
  /** Runs the plan through its recorded history. */
  start(): Turn;
  deliver(results: readonly Delivery[]): Turn;
  failureOf(thrown: unknown): PlanFailure;
}

const MESSAGE_CHARS = 4000;

function describe(thrown: unknown): string {
  const text = types.isNativeError(thrown) ? `${thrown.name}: ${thrown.message}` : inspect(thrown);
  return head(text, MESSAGE_CHARS);
}

/** `onStep` is called each time the plan is allowed to run. */
export function openSession(opening: Opening, onStep: () => void): Session {
  const { name } = opening;
  const realm = openRealm(opening.script);
  const status: Omit<Turn, 'calls'> = {};
  const calls = openCalls(realm, opening, (ordinal, made) => {
    status.mismatch ??= { ordinal, made };
  });
  const isOver = (): boolean => (status.ending ?? status.fault ?? status.mismatch) !== undefined;
  const here = (): string | undefined => realm.placeOf(new realm.Error());
  const stragglers = trackStragglers();
  let callCount = 0;

  /** The fault stands even if the plan catches the error. */
  function stop(fault: Refusal): never {
    status.fault ??= fault;
    throw new realm.Error(fault.message);
  }

  function misuse(problem: string): never {
    return stop(badPlan(`${problem}${at(here())}`, SEE_HOOKS));
  }

  function make(hook: Hook, args: unknown, site?: Error): number {
    if (++callCount > MAX_CALLS) {
      stop(malformed(name, `made more than ${MAX_CALLS} calls${at(here())}`, 'look for a loop with no end'));
    }
    try {
      return calls.make(hook, asJson(args), site);
    } catch (error) {
      return misuse(`h.${hook}: ${(error as Error).message}`);
    }
  }

  function call(hook: Hook, args: unknown): Promise<unknown> {
    // Capturing a stack is expensive, and these two hooks never fail.
    const site = hook === 'now' || hook === 'random' ? undefined : new realm.Error();
    const ordinal = make(hook, args, site);
    // A sleep that outlives `run` is a timeout that was not needed.
    if (hook !== 'sleep') stragglers.started(ordinal);
    return calls.resultOf(ordinal, site);
  }

  function failureOf(thrown: unknown): PlanFailure {
    const place = at(realm.placeOf(thrown));
    const { message, cause, errors } = Object(thrown);
    const direct = calls.sourceOf(thrown);
    if (direct !== undefined) return { message: `${message}${place}`, cause: direct };
    const wrapped = calls.sourceOf(cause) ?? calls.sourceOf(errors?.[0]);
    return { message: `the plan threw ${describe(thrown)}${place}`, cause: wrapped };
  }

  function load(): void {
    const forbid = (used: string): never => stop(nonDeterministic(name, used, here()));
    realm.adopt(disableAmbient)(Object.keys(CLOSED_GLOBALS), forbid);
    const onLook = (): never => {
      status.readPlaceholder = true;
      throw new realm.Error('the rehearsal ends here');
    };
    if (opening.placeholder) realm.adopt(watchPlaceholder)(opening.placeholder, onLook);
    const note = (hook: Hook, args: unknown): void =>
      void make(hook, args, hook === 'phase' ? new realm.Error() : undefined);
    void realm.adopt(launch)(realm.compile(), realm.adopt(makeHooks)({ call, note, misuse }), {
      loaded(title) {
        status.title = typeof title === 'string' ? title : undefined;
      },
      unloadable(error) {
        const problem = `threw while it was loaded: ${describe(error)}${at(realm.placeOf(error))}`;
        status.fault ??= malformed(name, problem, 'mend that line');
      },
      lacksRun() {
        status.fault ??= malformed(name, 'exports no `run` function', 'add `export async function run(h) { … }`');
      },
      returned: stragglers.returned,
      threw(error) {
        status.ending = { failure: failureOf(error) };
      },
    });
  }

  function step(cause?: number): void {
    onStep();
    realm.drain();
    if (stragglers.endStep(cause)) status.ending = {};
  }

  /** Deliver one result at a time, and let the plan run before the next, so that races replay the same way. */
  function settleAll(results: readonly Delivery[]): void {
    for (const result of results) {
      for (let next: Delivery | undefined = result; next && !isOver(); next = calls.takeOverdue()) {
        calls.settle(next);
        step(next.ordinal);
      }
    }
  }

  function report(): Turn {
    if (!isOver() && !calls.isWaiting()) {
      const hint = 'it awaits a promise that nothing will settle: only the hooks can wake a plan';
      status.fault = malformed(name, `is waiting on nothing, after ${callCount} of its calls`, hint);
    }
    return { ...status, calls: status.fault ? [] : calls.takeNew() };
  }

  return {
    failureOf,
    start() {
      onStep();
      load();
      step();
      settleAll(opening.results);
      if (!status.fault) calls.expect(opening.recorded.length);
      return report();
    },
    deliver(results) {
      settleAll(results);
      return report();
    },
  };
}

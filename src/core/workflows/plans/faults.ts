// Why a plan is stopped, in the same words before it runs and while it does.
import type { Refusal } from '../../base/refusal.js';

const CLOCK = 'use `await h.now()` for the time, and `new Date(await h.now())` for a date';
const RANDOMNESS = 'use `await h.random()`';
const TIMER = 'use `await h.sleep(ms)`';
const OUTSIDE = 'a plan has no I/O: import the data, ask `h.agent`, or run a command as the proof of a unit';
const UNREPEATABLE = 'do without it: its results differ from one replay to the next';

export const SEE_HOOKS = 'fix the call; the type `Hooks` of alembic-engine has the shape of each hook';

/** The globals that a plan may not use, each with what to use instead. */
export const CLOSED_GLOBALS: Readonly<Record<string, string>> = {
  performance: CLOCK,
  Temporal: CLOCK,
  crypto: RANDOMNESS,
  setTimeout: TIMER,
  setInterval: TIMER,
  setImmediate: TIMER,
  process: OUTSIDE,
  require: OUTSIDE,
  fetch: OUTSIDE,
  WebSocket: OUTSIDE,
  XMLHttpRequest: OUTSIDE,
  WeakRef: UNREPEATABLE,
  FinalizationRegistry: UNREPEATABLE,
  Atomics: UNREPEATABLE,
  WebAssembly: UNREPEATABLE,
};

// `refuse` would bring zod into the plan host, and double the time that it takes to start.
export const badPlan = (message: string, hint: string): Refusal => ({ refused: 'bad-input', message, hint });

export const at = (place: string | undefined): string => (place ? ` (${place})` : '');

/** `used` is a closed global, `Math.random()`, a reading of the clock, or a module of Node's. */
export function nonDeterministic(plan: string, used: string, place: string | undefined): Refusal {
  const other = used.startsWith('node:') ? OUTSIDE : used.startsWith('Math') ? RANDOMNESS : CLOCK;
  const message = `plan module ${plan} is non-deterministic: it uses ${used}${at(place)}`;
  return badPlan(message, CLOSED_GLOBALS[used] ?? other);
}

export function malformed(plan: string, problem: string, hint: string): Refusal {
  return badPlan(`plan module ${plan} ${problem}`, hint);
}

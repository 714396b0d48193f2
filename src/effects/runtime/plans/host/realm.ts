import { createContext, runInContext, Script } from 'node:vm';
import type { Loader } from './guest/launch.js';
import { locatorFor } from './places.js';

/** A set of globals with a microtask queue of its own, so that the host decides when the plan runs. */
export interface Realm {
  readonly Promise: PromiseConstructor;
  readonly Error: ErrorConstructor;
  /** Evaluates a function of `guest/` in the realm. */
  adopt<F extends (...args: never[]) => unknown>(guest: F): F;
  compile(): Loader;
  /** So that `instanceof Array` holds for it in the plan. */
  copyIn(value: unknown): unknown;
  /** Runs the plan until it has nothing to do but wait. */
  drain(): void;
  /** The innermost line of the plan's own that led to an error of the realm. */
  placeOf(error: unknown): string | undefined;
}

const FILE_NAME = 'alembic-plan';
const STACK_FRAMES = 30;

/** Not part of the language, but just as deterministic. */
const PURE_GLOBALS = { structuredClone, URL, URLSearchParams, TextEncoder, TextDecoder, atob, btoa };

export function openRealm(script: string): Realm {
  const context = createContext({ ...PURE_GLOBALS }, { microtaskMode: 'afterEvaluate' });
  const globals: typeof globalThis = runInContext('globalThis', context);
  const { parse } = globals.JSON;
  const nothing = new Script('');
  const locate = locatorFor(script);

  // A plan can read a stack, so it holds only the plan's own lines, which are the same on every machine.
  const places = new WeakMap<object, string | undefined>();
  globals.Error.stackTraceLimit = STACK_FRAMES;
  globals.Error.prepareStackTrace = (error, frames) => {
    const own = frames
      .filter((frame) => frame.getFileName() === FILE_NAME)
      .flatMap((frame) => locate(frame.getLineNumber() ?? 1, (frame.getColumnNumber() ?? 1) - 1) ?? []);
    places.set(error, own.find((place) => !place.includes('node_modules/')) ?? own[0]);
    return [`${error.name}: ${error.message}`, ...own].join('\n    at ');
  };

  return {
    Promise: globals.Promise,
    Error: globals.Error,
    adopt: (guest) => runInContext(`'use strict'; (${guest})`, context),
    compile: () => runInContext(script, context, { filename: FILE_NAME }),
    copyIn: (value) => (typeof value === 'object' ? parse(JSON.stringify(value)) : value),
    drain: () => nothing.runInContext(context),
    // Reading the stack is what triggers `prepareStackTrace`.
    placeOf: (error) => ((error as Error | undefined)?.stack ? places.get(error as Error) : undefined),
  };
}

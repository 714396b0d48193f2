/** Evaluates the plan's modules, and hands over what the first exports. */
export type Loader = (receive: (exports: PlanExports) => void) => Promise<void>;

interface PlanExports {
  readonly meta?: { readonly name?: unknown };
  readonly run?: unknown;
  readonly default?: PlanExports;
}

export interface Listener {
  loaded(name: unknown): void;
  unloadable(error: unknown): void;
  lacksRun(): void;
  returned(): void;
  threw(error: unknown): void;
}

export async function launch(load: Loader, hooks: object, listener: Listener): Promise<void> {
  globalThis.queueMicrotask = (task) => void Promise.resolve().then(task);
  let plan: PlanExports = {};
  try {
    await load((exports) => {
      plan = exports;
    });
  } catch (error) {
    return listener.unloadable(error);
  }
  const run = plan.run ?? plan.default?.run ?? plan.default;
  if (typeof run !== 'function') return listener.lacksRun();
  listener.loaded((plan.meta ?? plan.default?.meta)?.name);
  try {
    await run.call(plan.default, hooks);
  } catch (error) {
    return listener.threw(error);
  }
  return listener.returned();
}

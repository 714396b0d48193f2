import type { Hook } from '../../../../../core/schema/events/plans.js';
import type { Hooks } from '../../../../../core/workflows/plans/api.js';

/** The one way out of the plan's realm. */
export interface Port {
  /** Takes the next ordinal at once. */
  call(hook: Hook, args?: unknown): Promise<unknown>;
  /** The same, for a call that has no result. */
  note(hook: 'log' | 'phase', args: unknown): void;
  /** Stops the plan, whatever it catches. */
  misuse(problem: string): never;
}

/** Plans are not type-checked, so each argument may be anything. */
type Unchecked = Record<keyof Hooks, (...args: unknown[]) => unknown>;

export function makeHooks({ call, note, misuse }: Port): Unchecked {
  const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
  const listOf = (value: unknown, what: string): unknown[] =>
    isObject(value) && Symbol.iterator in value ? [...(value as Iterable<unknown>)] : misuse(`${what} is not a list`);
  const functionOf = (value: unknown, what: string): ((...args: unknown[]) => unknown) =>
    typeof value === 'function' ? (value as () => unknown) : misuse(`${what} is not a function`);

  /** As JSON, with what JSON would drop or throw on spelled out. */
  function textOf(value: unknown): string {
    if (!isObject(value) || value instanceof Error) return String(value);
    const owners: unknown[] = [];
    return JSON.stringify(value, function (this: unknown, _, part: unknown) {
      if (typeof part === 'bigint' || part instanceof Error) return String(part);
      owners.splice(owners.lastIndexOf(this) + 1);
      if (owners.includes(part)) return '[circular]';
      const plain = part instanceof Map || part instanceof Set ? [...part] : part;
      if (isObject(part)) owners.push(part, plain);
      return plain;
    });
  }

  // Otherwise a forgotten `await` would put "[object Promise]" into a prompt.
  Reflect.set(Promise.prototype, Symbol.toPrimitive, () =>
    misuse('a promise is used as a value: is an await missing?'),
  );

  /** Unlike `Promise.all`, it lets every branch finish before it throws the first failure. */
  async function together(branches: readonly (() => unknown)[]): Promise<unknown[]> {
    const failures: unknown[] = [];
    const running = branches.map(async (branch) => {
      try {
        return await branch();
      } catch (error) {
        return failures.push(error);
      }
    });
    const results = await Promise.all(running);
    if (failures.length > 0) throw failures[0];
    return results;
  }

  function agent(first: unknown, options: unknown = {}): Promise<unknown> {
    // `prompts.map(h.agent)` passes an index.
    const more = isObject(options)
      ? options
      : typeof options === 'number'
        ? {}
        : misuse('h.agent: the options are not an object');
    const isCall = isObject(first) && !(first instanceof Promise);
    return call('agent', { ...(isCall ? first : { prompt: first }), ...more });
  }

  function swarm(spec: unknown): Promise<unknown[]> {
    const { promptTemplate, items, ...options } = isObject(spec) ? spec : misuse('h.swarm: expected an object');
    const slot = /\{\{\s*item((?:\.[^.\s{}]+)*)\s*\}\}/g;
    const hasSlot = typeof promptTemplate === 'string' && promptTemplate.search(slot) >= 0;
    const template = hasSlot ? promptTemplate : misuse('h.swarm: promptTemplate is not a text with {{item}} in it');
    const prompts = listOf(items, 'h.swarm: items').map((item, index) =>
      template.replace(slot, (_, path: string) => {
        const keys = path.split('.').slice(1);
        const value = keys.reduce((owner, key) => (isObject(owner) ? owner[key] : undefined), item);
        return value === undefined ? misuse(`h.swarm: items[${index}]${path} is undefined`) : textOf(value);
      }),
    );
    return together(prompts.map((prompt) => () => agent(prompt, options)));
  }

  function pipeline(items: unknown, ...rest: unknown[]): Promise<unknown[]> {
    const stages = rest.flat().map((stage, index) => functionOf(stage, `h.pipeline: stage ${index + 1}`));
    const branches = listOf(items, 'h.pipeline: the first argument').map((item, index) => async () => {
      let previous = item;
      for (const stage of stages) previous = await stage(previous, item, index);
      return previous;
    });
    return together(branches);
  }

  function parallel(branches: unknown): Promise<unknown[]> {
    const thunks = listOf(branches, 'h.parallel: the argument').map((branch, index) =>
      branch instanceof Promise ? () => branch : functionOf(branch, `h.parallel: branch ${index + 1}`),
    );
    return together(thunks);
  }

  const log = (...parts: unknown[]): void => note('log', parts.map(textOf).join(' '));
  Object.assign(console, { log, info: log, warn: log, error: log, debug: log, dir: log, table: log });

  return {
    agent,
    swarm,
    pipeline,
    parallel,
    log,
    async phase(name, work) {
      const thunk = work === undefined ? undefined : functionOf(work, 'h.phase: the second argument');
      note('phase', name);
      return thunk?.();
    },
    council: (matter) => call('council', typeof matter === 'string' ? { question: matter } : matter),
    mission: (mission) => call('mission', mission),
    now: () => call('now'),
    random: () => call('random'),
    sleep: (ms) => call('sleep', ms),
  };
}

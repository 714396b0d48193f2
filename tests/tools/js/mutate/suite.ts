import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { format } from '@vitest/pretty-format';
import { stripSnapshotIndentation } from '@vitest/snapshot';
import fc from 'fast-check';
import * as vitest from 'vitest';
import { type Instances, Modules } from './modules.js';

type Body = (...args: unknown[]) => unknown;

export interface Test {
  readonly name: string;
  readonly body: Body;
}

/** Collects and runs tests with vitest's own `expect`, and without its runner. */
export class Suite {
  readonly modules: Modules;
  /** Set when a test tries to start a process, which it is not allowed to. */
  wantedProcess = false;
  private collected: Test[] = [];
  private testsOf = new WeakMap<object, Test[]>();
  private cleanups: Body[] = [];
  private file = '';

  constructor(compiled: ReadonlyMap<string, string>) {
    const refuse = () => {
      this.wantedProcess = true;
      throw new Error('this test starts a process');
    };
    const refusing = (...names: string[]) => Object.fromEntries(names.map((name) => [name, refuse]));
    const it = declarer((name, body) => this.collected.push({ name, body }));
    this.modules = new Modules(compiled, {
      vitest: {
        ...vitest,
        ...refusing('beforeAll'),
        it,
        test: it,
        describe: declarer((_name, body) => body()),
        onTestFinished: (cleanup: Body) => this.cleanups.push(cleanup),
        onTestFailed() {},
      },
      'fast-check': fc,
      execa: refusing('execa', 'execaSync', 'execaNode'),
      'node:child_process': refusing('spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'),
    });

    // That a property fails is enough: nobody reads the smallest case.
    fc.configureGlobal({ endOnFailure: true });
    vitest.expect.extend({
      toMatchInlineSnapshot(actual, snapshot) {
        const text = format(actual, { printBasicPrototype: false, escapeString: false, escapeRegex: true });
        return matches(text.trim(), stripSnapshotIndentation(snapshot).trim());
      },
      toMatchFileSnapshot: (actual, path) => matches(actual, readFileSync(resolve(dirname(this.file), path), 'utf8')),
    });
  }

  collect(file: string, instances: Instances): Test[] {
    this.collected = [];
    const exports = this.modules.load(file, instances) as object;
    if (!this.testsOf.has(exports)) this.testsOf.set(exports, this.collected);
    return this.testsOf.get(exports) ?? [];
  }

  /** Why the test failed, if it did. */
  async run(file: string, index: number, instances: Instances): Promise<string | undefined> {
    this.file = file;
    try {
      await this.collect(file, instances)[index]?.body();
      return undefined;
    } catch (error) {
      return String(error);
    } finally {
      for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
    }
  }
}

const matches = (actual: string, snapshot: string) => ({
  pass: actual === snapshot,
  message: () => 'snapshot differs',
});

/** `it` or `describe`, with the variants that our tests use. */
function declarer(declare: (name: string, body: Body) => void) {
  const plain = (name: string, ...rest: unknown[]) =>
    declare(name, rest.find((arg) => typeof arg === 'function') as Body);
  const table =
    (canSpread: boolean) =>
    (rows: unknown[]) =>
    (name: string, ...rest: unknown[]) => {
      const body = rest.find((arg) => typeof arg === 'function') as Body;
      const spreads = canSpread && rows.every(Array.isArray);
      for (const row of rows) declare(name, () => (spreads ? body(...(row as unknown[])) : body(row)));
    };
  const skip = Object.assign(() => {}, { each: () => () => {} });
  const variants = { each: table(true), for: table(false), skip };
  return Object.assign(plain, variants, { skipIf: (condition: unknown) => (condition ? skip : plain) });
}

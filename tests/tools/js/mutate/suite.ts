import { format } from '@vitest/pretty-format';
import fc from 'fast-check';
import * as vitest from 'vitest';
import { type Instances, Modules } from './modules.js';
import { switches } from './switches.js';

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
  snapshots = new Map<string, string>();
  private collected: Test[] = [];
  private testsOf = new WeakMap<object, Test[]>();
  /** Ends the running test, which might wait for ever for a process that it was refused. */
  private abort: (error: Error) => void = () => {};
  private cleanups: Body[] = [];
  private running = { id: '', snapshots: 0 };

  constructor(compiled: ReadonlyMap<string, string>) {
    const refuse = () => {
      const error = new Error('this test starts a process');
      this.wantedProcess = true;
      this.abort(error);
      throw error;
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
    const compare = (actual: unknown) => this.compareWithSnapshot(actual);
    for (const name of ['toMatchSnapshot', 'toMatchInlineSnapshot', 'toMatchFileSnapshot']) {
      vitest.chai.Assertion.addMethod(name, function () {
        compare(vitest.chai.util.flag(this, 'object'));
      });
    }
  }

  /** `npm test` holds the unmutated code to its snapshots, so what that code gives in the dry run stands for them. */
  private compareWithSnapshot(actual: unknown) {
    const key = `${this.running.id} ${this.running.snapshots++}`;
    const text = format(actual, { printBasicPrototype: false });
    if (!this.snapshots.has(key) && !switches.activeMutant) this.snapshots.set(key, text);
    if (this.snapshots.get(key) !== text) throw new Error('a snapshot differs');
  }

  collect(file: string, instances: Instances): Test[] {
    this.collected = [];
    const exports = this.modules.load(file, instances) as object;
    if (!this.testsOf.has(exports)) this.testsOf.set(exports, this.collected);
    return this.testsOf.get(exports) ?? [];
  }

  /** Why the test failed, if it did. */
  async run(file: string, index: number, instances: Instances): Promise<string | undefined> {
    this.running = { id: `${file}#${index}`, snapshots: 0 };
    try {
      await new Promise((resolve, reject) => {
        this.abort = reject;
        Promise.resolve(this.collect(file, instances)[index]?.body()).then(resolve, reject);
      });
      return undefined;
    } catch (error) {
      return String(error);
    } finally {
      for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
    }
  }
}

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

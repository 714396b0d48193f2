import type { Toolchain } from '../../../../../core/schema/values/toolchain.js';
import { ava } from './ava.js';
import { bun } from './bun.js';
import { cargo } from './cargo.js';
import { go } from './go.js';
import { jestOrVitest } from './jest.js';
import { junit } from './junit.js';
import { mocha } from './mocha.js';
import { withPreload } from './node-preload.js';
import { nodeTest } from './node-test.js';
import { phpunit } from './phpunit.js';
import { pytest } from './pytest.js';
import type { Invocation, Runner, SuiteRun } from './runner.js';
import { tape } from './tape.js';
import { withEveryTask } from './task-runners.js';
import { unittest } from './unittest.js';

const KNOWN: readonly Runner[] = [jestOrVitest, nodeTest, mocha, ava, tape, bun, pytest, unittest, go, cargo, phpunit];

/** A project that names its own report is run exactly as it is written. */
export function runnersFor(toolchain: Toolchain): readonly Runner[] {
  return toolchain.testReport === undefined ? KNOWN : [junit];
}

/** The test command, set up so that each runner under it reports. */
export function invocationFor(run: SuiteRun): Invocation {
  const plain = withEveryTask({ argv: run.toolchain.test, env: {} }, run);
  const start = run.toolchain.testReport === undefined ? withPreload(plain, run) : plain;
  return runnersFor(run.toolchain).reduce((soFar, runner) => runner.prepare?.(soFar, run) ?? soFar, start);
}

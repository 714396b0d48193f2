import type { Toolchain } from '../../../../../core/schema/values/toolchain.js';
import { cargo } from './cargo.js';
import { go } from './go.js';
import { jestOrVitest } from './jest.js';
import { junit } from './junit.js';
import { nodeTest } from './node-test.js';
import { phpunit } from './phpunit.js';
import { pytest } from './pytest.js';
import type { Runner } from './runner.js';

const KNOWN: readonly Runner[] = [jestOrVitest, nodeTest, pytest, go, cargo, phpunit];

/** A project that names its own report is run exactly as it is written. */
export function runnersFor(toolchain: Toolchain): readonly Runner[] {
  return toolchain.testReport === undefined ? KNOWN : [junit];
}

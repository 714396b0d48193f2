import { parseCargoTest, placeRustTests } from '../../../../../core/analysis/suites/formats/cargo.js';
import type { Runner, SuiteRun } from './runner.js';

const WORTH_READING = /^(?:\s+Running |\s+Doc-tests |running \d|test )/;

const isDirect = ({ toolchain }: SuiteRun): boolean => toolchain.test[0] === 'cargo' && toolchain.test[1] === 'test';

export const cargo: Runner = {
  name: 'cargo test',
  prepare(invocation, run) {
    if (!isDirect(run)) return invocation;
    // `--quiet` would drop the names of the tests that pass.
    const flags = invocation.argv.slice(2).filter((flag) => !['--quiet', '-q', '--no-fail-fast'].includes(flag));
    return { ...invocation, argv: ['cargo', 'test', '--no-fail-fast', ...flags] };
  },
  async read(run) {
    if (!run.files.some((path) => path.endsWith('Cargo.toml'))) return [];
    const reading = parseCargoTest(await run.lines(WORTH_READING));
    if (!reading) return isDirect(run) ? [{ tests: [], stopped: 'the tests did not compile' }] : [];
    const sources = await run.sources((path) => path.endsWith('.rs'));
    return [{ ...reading, tests: placeRustTests(reading.tests, sources) }];
  },
};

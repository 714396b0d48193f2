import { parseGoTest, placeGoTests } from '../../../../../core/analysis/suites/formats/go.js';
import { NO_REPORT, type Runner, type SuiteRun, withOptions } from './runner.js';

const WORTH_READING = /--- (?:PASS|FAIL|SKIP): |(?:PASS|FAIL)$|(?:ok {2}|FAIL|\? {3})\t/;

/** Whether the command is `go test` itself, and leaves the form of its output to us. */
function isFramed({ toolchain }: SuiteRun): boolean {
  const [program, verb, ...flags] = toolchain.test;
  return program === 'go' && verb === 'test' && !flags.includes('-json');
}

// Not `-json`: through GOFLAGS it would reach `go vet` too, which then exits with 0 whatever it finds.
export const go: Runner = {
  name: 'go test',
  prepare(invocation, run) {
    if (run.toolchain.language !== 'go' && !/\bgo test\b/.test(run.command)) return invocation;
    if (!isFramed(run)) return withOptions(invocation, 'GOFLAGS', ['-v', '-count=1']);
    const flags = invocation.argv.slice(2).filter((flag) => flag !== '-v');
    return { ...invocation, argv: ['go', 'test', '-v=test2json', '-count=1', ...flags] };
  },
  async read(run) {
    if (!run.files.some((path) => path.endsWith('go.mod')) || /\s-json\b/.test(run.command)) return [];
    const reading = parseGoTest(await run.lines(WORTH_READING), isFramed(run));
    if (!reading) return isFramed(run) ? [NO_REPORT] : [];
    const sources = await run.sources((path) => path.endsWith('_test.go') || path.endsWith('go.mod'));
    return [{ ...reading, tests: placeGoTests(reading.tests, sources) }];
  },
};

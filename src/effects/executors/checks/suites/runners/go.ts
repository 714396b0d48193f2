import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseGoTest, placeGoTests } from '../../../../../core/analysis/suites/formats/go.js';
import { goTestsIn } from '../../../../../core/analysis/suites/go-names.js';
import { quoteForShell } from '../../../../system/shell/shell.js';
import { NO_REPORT, type Runner, type SuiteRun, withOptions } from './runner.js';
import { keepOnlyFlags, withShim } from './shims.js';

const WORTH_READING = /--- (?:PASS|FAIL|SKIP): |(?:PASS|FAIL)$|(?:ok {2}|FAIL|\? {3})\t/;
const FRAMED = ['-v=test2json', '-count=1'];

const goFileOf = ({ focus }: SuiteRun): string | undefined => (focus?.endsWith('.go') ? focus : undefined);

const mayMissShim = ({ scripts }: SuiteRun): boolean => /\bPATH\s*[:?]?=|\/go\b/.test(scripts);
const ownsFlags = ({ scripts }: SuiteRun): boolean => scripts.includes('GOFLAGS');

/** Whether the command is `go test` itself, with no flag that sets the output format. */
function isDirect({ toolchain }: SuiteRun): boolean {
  const [program, verb, ...flags] = toolchain.test;
  return program === 'go' && verb === 'test' && !flags.includes('-json');
}

/** Turns any call of `go test` into one for the tests of this file. */
function onlyFile(path: string, seconds = 0): string {
  const pattern = `^(${goTestsIn(readFileSync(path, 'utf8')).join('|')})$`;
  return `PATH=$own_path
[ "$1 $3" = '-C test' ] && shift 2
[ "$1" = test ] || exec "$real" "$@"
${keepOnlyFlags(['-race', '-trimpath'], ['-tags', '--tags', '-ldflags', '-gcflags', '-mod', '-vet'])}
cd ${quoteForShell(dirname(path))} || exit
set -- test ${FRAMED.join(' ')} -timeout=${seconds}s -run ${quoteForShell(pattern)} "$@" .`;
}

/** Not through GOFLAGS, which make would take for a Makefile's own variable. `-C` must be the first flag. */
const VERBOSE = `PATH=$own_path
case "$1 $2 $3" in
  '-C '*' test') folder=$2; shift 3; set -- -C "$folder" test -v "$@" ;;
  -C=*' test '*) folder=$1; shift 2; set -- "$folder" test -v "$@" ;;
  'test -C '*) folder=$3; shift 3; set -- test -C "$folder" -v "$@" ;;
  'test -C='*) folder=$2; shift 2; set -- test "$folder" -v "$@" ;;
  'test '*) shift; set -- test -v "$@" ;;
esac`;

export const go: Runner = {
  name: 'go test',
  prepare(invocation, run) {
    const file = goFileOf(run);
    if (file) return withShim(invocation, run.folder, 'go', onlyFile(join(run.dir, file), run.testSeconds));
    if (run.toolchain.language !== 'go' && !/\bgo (?:-C[ =]\S+ )?test\b/.test(run.command)) return invocation;
    if (!isDirect(run)) {
      const shimmed = withShim(invocation, run.folder, 'go', VERBOSE);
      return mayMissShim(run) && !ownsFlags(run) ? withOptions(shimmed, 'GOFLAGS', ['-v']) : shimmed;
    }
    const argv = invocation.argv.filter((flag) => flag !== '-v');
    // `-C` must be the first flag.
    const [folderFlag, joined] = /^--?C(=)?/.exec(argv[2] ?? '') ?? [];
    const taken = folderFlag === undefined ? 0 : 2 - Number(joined !== undefined);
    return { ...invocation, argv: argv.toSpliced(2 + taken, 0, ...FRAMED) };
  },
  async read(run) {
    const isFramed = goFileOf(run) !== undefined || isDirect(run);
    if (!run.files.some((path) => path.endsWith('go.mod')) || (!isFramed && /\s-json\b/.test(run.command))) return [];
    const reading = parseGoTest(await run.lines(WORTH_READING), isFramed);
    if (!reading) return isDirect(run) ? [NO_REPORT] : [];
    if (reading.tests.length === 0 && !isFramed && mayMissShim(run) && ownsFlags(run)) return [];
    const sources = await run.sources((path) => path.endsWith('_test.go') || path.endsWith('go.mod'));
    return [{ ...reading, tests: placeGoTests(reading.tests, sources) }];
  },
};

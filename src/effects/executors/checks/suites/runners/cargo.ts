import { join } from 'node:path';
import { packageFolderOf } from '../../../../../core/analysis/suites/file-commands.js';
import { parseCargoTest, placeRustTests } from '../../../../../core/analysis/suites/formats/cargo.js';
import { stemOf } from '../../../../../core/base/paths.js';
import { quoteForShell } from '../../../../system/shell/shell.js';
import type { Runner, SuiteRun } from './runner.js';
import { keepOnlyFlags, withShim } from './shims.js';

const WORTH_READING = /^(?:\s+Running |\s+Doc-tests |running \d|test |ok$|FAILED$)/;

const isDirect = ({ toolchain }: SuiteRun): boolean => toolchain.test[0] === 'cargo' && toolchain.test[1] === 'test';
const rustFileOf = ({ focus }: SuiteRun): string | undefined => (focus?.endsWith('.rs') ? focus : undefined);

/** Turns any call of `cargo test` or nextest into one for the integration test in this file. */
function onlyFile(file: string, { dir, files }: SuiteRun): string {
  const manifest = join(dir, packageFolderOf(file, files, ['Cargo.toml']), 'Cargo.toml');
  const target = stemOf(file.replace(/(?<!tests)\/main\.rs$/, ''));
  const plain = ['--all-features', '--no-default-features', '--release', '--offline', '--locked', '--frozen'];
  return `PATH=$own_path
case $1 in +*) toolchain=$1; shift ;; *) toolchain= ;; esac
case $1 in test|t|nextest) ;; *) exec "$real" $toolchain "$@" ;; esac
${keepOnlyFlags(plain, ['--features', '-F', '--target'])}
set -- $toolchain test --manifest-path ${quoteForShell(manifest)} --test=${quoteForShell(target)} "$@"`;
}

export const cargo: Runner = {
  name: 'cargo test',
  prepare(invocation, run) {
    const file = rustFileOf(run);
    if (file) return withShim(invocation, run.folder, 'cargo', onlyFile(file, run));
    if (!isDirect(run)) return invocation;
    // `--quiet` would drop the names of the tests that pass.
    const flags = invocation.argv.slice(2).filter((flag) => !['--quiet', '-q', '--no-fail-fast'].includes(flag));
    return { ...invocation, argv: ['cargo', 'test', '--no-fail-fast', ...flags] };
  },
  async read(run) {
    if (!run.files.some((path) => path.endsWith('Cargo.toml'))) return [];
    const sources = await run.sources((path) => path.endsWith('.rs'));
    const reading = parseCargoTest(await run.lines(WORTH_READING), sources);
    if (!reading) return isDirect(run) ? [{ tests: [], stopped: 'the tests did not compile' }] : [];
    const only = rustFileOf(run);
    if (!only) return [{ ...reading, tests: placeRustTests(reading.tests, sources) }];
    // Another file may declare tests of the same names.
    const own = reading.tests.filter(({ file }) => `/${only}`.endsWith(`/${file}`));
    return [{ ...reading, tests: own.map((test) => ({ ...test, file: only })) }];
  },
};

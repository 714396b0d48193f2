import { listSome } from '../../base/text.js';
import type { CheckResult } from '../../schema/values/check-result.js';

/** The result of trying a command on a fresh copy of the project. */
export interface Outcome {
  readonly is: 'passes' | 'fails' | 'cannot-run' | 'rewrites' | 'too-slow';
  /** As the end of a sentence about the command. */
  readonly why: string;
  readonly output?: string;
}

const CANNOT_RUN =
  /^.*(?:No module named|Cannot find (?:module|package)|Could not open input file|no such (?:sub)?command|is not installed|No rule to make target|Missing script|unrecognized arguments|Failed to spawn|requires cgo|^make: \S+ No such file).*$/im;
/** As shells and Node spell it. Other text, such as an HTTP status, has the same words. */
const NO_PROGRAM = /^.*(?:\S: \S+: not found|: command not found|\bspawn \S+ ENOENT).*$/m;
const RAN_TESTS =
  /\b[1-9]\d* (?:passed|passing|failed|failing)\b|^\s*(?:passing|failing): +[1-9]|^ok\s|^[#ℹ] pass [1-9]|^Ran (?:[2-9]|\d\d+) tests|^Tests: +\d/m;
/** unittest counts each file that it cannot import as a test that ran. */
const LOADED_NONE = /\bunittest\.loader\._FailedTest\b.*^Ran (\d+) tests? .*^FAILED \(errors=\1\)/ms;
const FOUND_NO_TESTS = /^Ran 0 tests|no tests ran in/m;

/** `output` is the end of what it printed, whether or not it passed. */
export function outcomeOf(result: CheckResult, output: string, rewritten: readonly string[]): Outcome {
  if (rewritten.length > 0) return { is: 'rewrites', why: `rewrites ${listSome(rewritten, 3)}` };
  if (FOUND_NO_TESTS.test(output) && (result.exitCode === 0 || result.exitCode === 5))
    return { is: 'cannot-run', why: 'finds no tests' };
  if (result.status === 'passed') return { is: 'passes', why: 'passes' };
  if (result.status === 'errored') return { is: 'cannot-run', why: `cannot run: ${result.command?.[0]} was not found` };
  if (result.exitCode === 124) return { is: 'too-slow', why: 'timed out', output };
  const ranTests = RAN_TESTS.test(output) && !LOADED_NONE.test(output);
  const complaint = ranTests ? undefined : (NO_PROGRAM.exec(output) ?? CANNOT_RUN.exec(output))?.[0];
  if (complaint) return { is: 'cannot-run', why: `cannot run: ${complaint.trim()}`, output };
  return { is: result.exitCode === 127 ? 'cannot-run' : 'fails', why: `exits with ${result.exitCode}`, output };
}

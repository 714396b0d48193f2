import { stripVTControlCharacters } from 'node:util';
import { failureExcerpt } from '../../../core/analysis/excerpt.js';
import { showCommand, tail } from '../../../core/base/text.js';
import { type CheckResult, SHOWN_OUTPUT_CHARS } from '../../../core/schema/values/check-result.js';
import { readEnd } from '../../system/files.js';
import { type Exit, endingOf } from '../../system/process/processes.js';
import type { Blobs } from '../journal/blobs.js';

/** The end of a stored log, as it is shown. Cut after redaction, so that no half of a secret is left. */
export async function shownOutput(blobs: Blobs, log: string): Promise<string> {
  const end = await readEnd(blobs.path(log), SHOWN_OUTPUT_CHARS * 16);
  return tail(stripVTControlCharacters(end).trimEnd(), SHOWN_OUTPUT_CHARS);
}

const SEARCHED_BYTES = 8_000_000;

/** A stored log as plain text. Of a very long one, only the end. */
export async function plainLog(blobs: Blobs, log: string): Promise<string> {
  return stripVTControlCharacters(await readEnd(blobs.path(log), SEARCHED_BYTES)).trimEnd();
}

// A script of the project's own is part of the tree, so its absence is the tree's fault.
const PROJECT_SCRIPT = /^(?!\/|(?:\.\/)?(?:vendor|node_modules|\.venv)\/).*\//;

/** Only exit code 0 passes. */
export async function gateResult(argv: readonly string[], exit: Exit, blobs: Blobs): Promise<CheckResult> {
  const log = await blobs.putFiles([exit.logFile]);
  const facts = { command: [...argv], exitCode: exit.code, log };
  const shown = showCommand(argv);
  if (exit.code === 0) return { status: 'passed', summary: shown, ...facts };

  const [program = ''] = argv;
  if (exit.missing && !PROJECT_SCRIPT.test(program)) {
    const hint = `install ${program}, or name another command under "gates" in the config and run \`alembic amend\``;
    return { status: 'errored', summary: `${program} was not found, so \`${shown}\` could not run`, hint, ...facts };
  }
  const output = failureExcerpt(await plainLog(blobs, log), SHOWN_OUTPUT_CHARS);
  if (exit.timedOut) {
    const noted = tail(`${output}\n[Ralph Loop] timed out`, SHOWN_OUTPUT_CHARS);
    return { status: 'failed', summary: `\`${shown}\` timed out (code 124)`, output: noted, ...facts };
  }
  return { status: 'failed', summary: `\`${shown}\` ${endingOf(exit)}`, output, signal: exit.signal, ...facts };
}

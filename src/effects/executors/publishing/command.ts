import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { oneLine, showCommand, tail } from '../../../core/base/text.js';
import type { Delivery } from '../../../core/engine/workflow-input.js';
import type { PublishOutcome } from '../../../core/schema/events/publishing.js';
import { type EffectContext, processesFor } from '../../store/site/site.js';
import { shownOutput } from '../../store/workspaces/command-result.js';
import { readEnd } from '../../system/files.js';
import { type Exit, endingOf } from '../../system/process/processes.js';

const READ_BYTES = 16_384;
const SAID_CHARS = 500;

interface Reply {
  readonly exit: Exit;
  /** The last line of its stdout. */
  readonly location: string;
  /** How the command ended, for the error message. */
  readonly trouble: string;
}

/** The user's own command, so it runs in their project, unconfined and with their credentials. */
async function run(context: EffectContext, name: string, argv: readonly string[], key: string): Promise<Reply> {
  const { root, runId, blobs } = context.site;
  const env = { ALEMBIC_RUN_ID: runId, ALEMBIC_PUBLISH_KEY: key };
  const stdoutFile = join(context.tempDir, `${name}.stdout`);
  await writeFile(stdoutFile, '');
  const launch = { argv, cwd: root, stdoutFile, timeoutSeconds: context.terms.timeoutSeconds, unconfined: true };
  const exit = await processesFor(context, { writable: [], secrets: true, env }).run(launch);

  const printed = stripVTControlCharacters(await readEnd(stdoutFile, READ_BYTES)).trim();
  const said = await shownOutput(blobs, await blobs.putFiles([stdoutFile, exit.logFile]));
  const trouble = [`\`${showCommand(argv)}\` ${endingOf(exit)}`, oneLine(tail(said, SAID_CHARS), SAID_CHARS)];
  return { exit, location: printed.split('\n').at(-1) ?? '', trouble: trouble.filter(Boolean).join(': ') };
}

/** Never runs the command a second time unless the first is known to have published nothing. */
export async function publishByCommand(context: EffectContext, delivery: Delivery<'command'>): Promise<PublishOutcome> {
  const { command, lookup, course, key, wasCutShort } = delivery;
  // Named for the key, so that a target which keeps the file's name can be searched for it.
  const file = join(context.tempDir, `${key}.html`);
  const filledIn = (argv: readonly string[]): string[] =>
    argv.map((word) => word.replace(/\{(file|key)\}/g, (_, name) => (name === 'file' ? file : key)));

  const found = lookup && (await run(context, 'lookup', filledIn(lookup), key));
  const hasAnswered = found?.exit.code === 0;
  if (hasAnswered && found.location) return { is: 'published', course, location: found.location };
  if (wasCutShort && !hasAnswered) {
    const why = found ? found.trouble : 'there is no publish.lookup to ask';
    return { is: 'unknown', reason: `\`${showCommand(command)}\` was cut short and may have published, and ${why}` };
  }

  await writeFile(file, await context.site.blobs.bytes(course));
  const namesFile = command.some((word) => word.includes('{file}'));
  const { exit, location, trouble } = await run(
    context,
    'command',
    filledIn(namesFile ? command : [...command, '{file}']),
    key,
  );
  if (exit.code === 0) return { is: 'published', course, location: location || `\`${showCommand(command)}\`` };
  if (exit.timedOut || exit.signal) return { is: 'unknown', reason: `the course may have been published: ${trouble}` };
  const hint = 'fix the cause and resume, or resume with --offline to keep the course in the folder';
  return { is: 'failed', reason: trouble, hint };
}

import { stripVTControlCharacters } from 'node:util';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import { oneLine, tail } from '../../../../core/base/text.js';
import { childEnvironment } from '../../../system/child-environment.js';
import { findProgram } from '../../../system/process/find-program.js';
import { Refused } from '../../../system/refused.js';

const SAID_CHARS = 500;

/** The user's checkout and environment: `git push` and `gh` need their credentials, hooks and settings. */
export interface Caller {
  readonly root: string;
  readonly env: Environment;
  readonly signal: AbortSignal;
  readonly timeoutSeconds: number;
}

const HINTS = {
  git: 'see that you may push there and that nobody else has pushed to that branch, then try again',
  gh: 'see `gh auth status`, then try again; a pull request that was opened meanwhile is found and updated',
};

/** Returns its stdout. */
export async function callAsUser(
  { root, env, signal, timeoutSeconds }: Caller,
  program: keyof typeof HINTS,
  args: readonly string[],
  input = '',
): Promise<string> {
  if (!findProgram(program, env.PATH, root)) {
    const hint = 'install it and log in, or push the branch yourself and paste what `alembic summary` prints';
    throw new Refused('environment', `${program} is not on the PATH`, hint);
  }
  const { execa } = await import('execa');
  const { failed, timedOut, stdout, stderr, exitCode } = await execa(program, args, {
    cwd: root,
    env: {
      ...childEnvironment(env),
      GH_PROMPT_DISABLED: '1',
      NO_COLOR: '1',
      GH_FORCE_TTY: undefined,
      CLICOLOR_FORCE: undefined,
    },
    extendEnv: false,
    input,
    cancelSignal: signal,
    timeout: timeoutSeconds * 1000,
    reject: false,
  });
  signal.throwIfAborted();
  if (!failed) return stdout;
  const said = oneLine(tail(stripVTControlCharacters(stderr || stdout), SAID_CHARS), SAID_CHARS);
  const name = [program, ...args.slice(0, program === 'gh' ? 2 : 1)].join(' ');
  const why = timedOut ? `took over ${timeoutSeconds} seconds` : `failed: ${said || `it ended with ${exitCode}`}`;
  throw new Refused('environment', `\`${name}\` ${why}`, HINTS[program]);
}

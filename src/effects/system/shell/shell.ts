import { randomUUID } from 'node:crypto';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { coprocesses } from './coprocesses.js';

export interface ShortCommand {
  readonly argv: readonly string[];
  readonly cwd: string;
  /** Changes to the shell's environment. `undefined` removes a variable. */
  readonly env: Environment;
  readonly input?: string | Uint8Array;
}

export interface Ended {
  readonly code: number;
  readonly stdout: Buffer;
  readonly stderr: string;
}

export const quoteForShell = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** No answer of git's. Bash would exit with 1, which is one. */
const NO_FOLDER = 125;

const asOctal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;

function scriptFor({ argv, cwd, env, input }: ShortCommand): string {
  const variables = Object.entries(env).map(([name, value]) =>
    value === undefined ? `unset ${name}` : `export ${name}=${quoteForShell(value)}`,
  );
  // Any bytes survive as a format of printf.
  const format =
    input &&
    Buffer.from(input)
      .toString('latin1')
      .replace(/[^\w ./:]/g, asOctal);
  const program = `exec ${argv.map(quoteForShell).join(' ')}`;
  const run = format ? `printf '${format}' | ${program}` : `${program} </dev/null`;
  return [`cd -P ${quoteForShell(cwd)} || exit ${NO_FOLDER}`, ...variables, run].join('; ');
}

/** Runs short commands from shells that stay alive, at half the cost of starting each from Node. */
export function openShells(env: Environment): (command: ShortCommand) => Promise<Ended> {
  const ask = coprocesses(['/bin/sh'], env);
  const mark = randomUUID();
  return async (command) => {
    const request = `{ said=$({ ${scriptFor(command)}; } 2>&1 >&3 3>&-); } 3>&1; printf '${mark}%03d%s${mark}.' $? "$said"\n`;
    const output = await ask(request, `${mark}.`);
    const end = output.lastIndexOf(mark);
    const rest = output.toString('utf8', end + mark.length);
    return { code: Number(rest.slice(0, 3)), stdout: output.subarray(0, end), stderr: rest.slice(3) };
  };
}

import type { Command } from 'commander';
import colors from 'picocolors';
import type { Environment } from '../../core/base/secrets/secrets.js';
import { printable } from '../../core/base/text.js';
import { openProject, type Project } from '../../effects/store/project/project.js';
import { reconcileBackups } from '../../effects/store/runs/backup.js';
import { outlivesTerminal } from './hangup.js';

/** A command's access to the process: the project, output, signals and the exit code. */
export interface Cli {
  readonly project: Project;
  readonly json: boolean;
  /** Where `say` writes. */
  readonly screen: NodeJS.WriteStream;
  readonly paint: Pick<ReturnType<typeof colors.createColors>, 'bold' | 'dim' | 'red' | 'green' | 'yellow'>;
  /** Aborted by Ctrl-C. Reading this installs the handler, so the command must then stop by itself. */
  readonly signal: AbortSignal;
  /** Prints text for a person: on stdout, or on stderr under `--json`. Control characters are made harmless. */
  say(text: string): void;
  warn(text: string): void;
  /** The command's result: the document under `--json`, and else its text. */
  print(document: unknown, text: () => string): void;
  /** Writes a line to stdout unchanged. */
  write(line: string): void;
  /** Asks on the terminal. `undefined` means that there is none. */
  ask(question: string): Promise<string | undefined>;
  exitWith(code: number): void;
}

/** Each file in commands/ exports one of these, named `define`. */
export type Define = (command: Command, cli: Cli) => void;

export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: the few colours that `paint` uses
const OUR_COLOURS = /(\x1b\[(?:1|2|22|31|32|33|39)m)/;

function interruption(signals: readonly NodeJS.Signals[]): AbortSignal {
  const controller = new AbortController();
  // Only once, so that a second Ctrl-C ends the process outright.
  for (const name of signals) process.once(name, () => controller.abort());
  return controller.signal;
}

export function openCli(json: boolean, env: Environment, exitWith: (code: number) => void): Cli {
  const screen = json ? process.stderr : process.stdout;
  const coloured = screen.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb';
  const clean = (text: string): string =>
    coloured
      ? text
          .split(OUR_COLOURS)
          .map((part, index) => (index % 2 === 1 ? part : printable(part)))
          .join('')
      : printable(text);
  const say = (text: string): void => void screen.write(`${clean(text)}\n`);
  const write = (line: string): void => void process.stdout.write(`${line}\n`);
  const stopping: NodeJS.Signals[] = ['SIGINT', 'SIGTERM'];
  if (outlivesTerminal()) process.on('SIGHUP', () => {});
  else stopping.push('SIGHUP');
  let project: Project | undefined;
  let signal: AbortSignal | undefined;
  return {
    json,
    screen,
    paint: colors.createColors(coloured),
    get project() {
      if (project) return project;
      project = openProject(process.cwd(), env);
      reconcileBackups(project.root);
      return project;
    },
    get signal() {
      signal ??= interruption(stopping);
      return signal;
    },
    say,
    warn: (text) => void process.stderr.write(`warning: ${printable(text)}\n`),
    print: (document, text) => (json ? write(JSON.stringify(document)) : say(text())),
    write,
    async ask(question) {
      if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
      const { createInterface } = await import('node:readline/promises');
      const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
      // Ctrl-C must unwind the command, which may hold a temporary folder.
      signal ??= interruption(stopping);
      const answer = terminal.question(printable(question), { signal });
      const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
      return Promise.race([answer, closed]).finally(() => terminal.close());
    },
    exitWith,
  };
}

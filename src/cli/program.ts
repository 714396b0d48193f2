import { Command, CommanderError } from 'commander';
import type { Environment } from '../core/base/secrets/secrets.js';
import { printable } from '../core/base/text.js';
import type { Halt } from '../core/schema/events/runs.js';
import { readManifest } from '../effects/system/assets.js';
import { haltFrom } from '../effects/system/refused.js';
import { type Cli, type Define, examples, openCli } from './context/cli.js';
import { EXIT, EXIT_BY_REFUSAL } from './context/exit-codes.js';

/** In the order of the help. Only the one asked for is loaded. */
const COMMANDS: Readonly<Record<string, () => Promise<{ define: Define }>>> = {
  init: () => import('./commands/init.js'),
  doctor: () => import('./commands/doctor.js'),
  import: () => import('./commands/import.js'),
  validate: () => import('./commands/validate.js'),
  execute: () => import('./commands/execute.js'),
  run: () => import('./commands/run.js'),
  forge: () => import('./commands/forge.js'),
  check: () => import('./commands/check.js'),
  review: () => import('./commands/review.js'),
  bench: () => import('./commands/bench.js'),
  status: () => import('./commands/status.js'),
  runs: () => import('./commands/runs.js'),
  log: () => import('./commands/log.js'),
  why: () => import('./commands/why.js'),
  replay: () => import('./commands/replay.js'),
  amend: () => import('./commands/amend.js'),
  note: () => import('./commands/note.js'),
  rework: () => import('./commands/rework.js'),
  cancel: () => import('./commands/cancel.js'),
  clean: () => import('./commands/clean.js'),
  propose: () => import('./commands/propose.js'),
  approve: () => import('./commands/approve.js'),
  reject: () => import('./commands/reject.js'),
  sync: () => import('./commands/sync.js'),
  summary: () => import('./commands/summary.js'),
  pr: () => import('./commands/pr.js'),
  audit: () => import('./commands/audit.js'),
  export: () => import('./commands/export.js'),
  diff: () => import('./commands/diff.js'),
  fork: () => import('./commands/fork.js'),
  graph: () => import('./commands/graph.js'),
  serve: () => import('./commands/serve.js'),
  mcp: () => import('./commands/mcp.js'),
  worker: () => import('./commands/worker.js'),
};

/** The help's headings, keyed by the first command under each. */
const HEADINGS: Readonly<Record<string, string>> = {
  init: 'Set up:',
  execute: 'Have work done and checked:',
  status: 'Follow a run:',
  amend: 'Steer a run:',
  sync: 'Deliver a run:',
  audit: 'Examine the evidence:',
  serve: 'Serve:',
};

const isCommand = (name: string | undefined): boolean => name !== undefined && Object.hasOwn(COMMANDS, name);

export async function buildProgram(cli: Cli, only?: string): Promise<Command> {
  const { version } = readManifest();
  const program = new Command('alembic')
    .description('Runs task graphs and plans through coding agents and gates, with a journal that replays exactly.')
    .version(version)
    .enablePositionalOptions()
    .option('--json', 'put one JSON document on stdout, and all else on stderr')
    .addHelpText('after', examples('alembic init', 'alembic run --yes', 'alembic execute --help'))
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (isCommand(only) && name !== only) continue;
    const { define } = await load();
    if (HEADINGS[name]) program.commandsGroup(HEADINGS[name]);
    const command = program.command(name);
    define(command, cli);
    if (command.options.some(({ long }) => long === '--json')) continue;
    command.option('--json', 'put one JSON document on stdout, and all else on stderr');
  }
  return program.commandsGroup('Learn more:').helpCommand(true);
}

/** Commander also throws when it has printed the help or the version that was asked for. */
function isHelpOrVersion({ code, exitCode }: CommanderError, args: readonly string[]): boolean {
  const [first, topic] = args.filter((arg) => !arg.startsWith('-'));
  if (code === 'commander.help') return first === 'help' && (topic === undefined || isCommand(topic));
  return exitCode === 0;
}

function usageError(error: CommanderError, command: string | undefined): Halt {
  if (error.code === 'commander.help')
    return { code: 'bad-input', message: 'name one of the commands above', hint: 'see `alembic --help`' };
  const [message = '', suggestion] = error.message.replace(/^error: /, '').split('\n');
  const help = `see \`alembic ${isCommand(command) ? `${command} ` : ''}--help\``;
  return { code: 'bad-input', message, hint: suggestion?.replace(/^\(D(.*)\)$/, 'd$1') ?? help };
}

/** Returns the exit code. */
export async function runProgram(args: readonly string[], env: Environment): Promise<number> {
  let exitCode: number = EXIT.ok;
  const cli = openCli(args.includes('--json'), env, (code) => {
    exitCode = code;
  });
  const name = args.find((arg) => !arg.startsWith('-'));
  try {
    await (await buildProgram(cli, name)).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && isHelpOrVersion(error, args)) return EXIT.ok;
    if (error instanceof Error && error.name === 'AbortError') return EXIT.interrupted;
    const halt = error instanceof CommanderError ? usageError(error, name) : haltFrom(error);
    if (env.ALEMBIC_DEBUG) console.error(error);
    process.stderr.write(printable(`error: ${halt.message}\nhint: ${halt.hint}\n`));
    if (cli.json) cli.write(JSON.stringify({ error: halt }));
    return EXIT_BY_REFUSAL[halt.code];
  }
}

import { Option } from 'commander';
import { listSome, plural } from '../../core/base/text.js';
import { DEFAULT_OPTIONS, type RunOptions } from '../../core/schema/values/scope.js';
import { startForge } from '../../effects/actions/forge/start.js';
import { openRun } from '../../effects/store/runs/store.js';
import { Refused } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { addRunBudgetFlags, type BudgetFlags, budgetOf } from '../context/flags.js';
import { promptText } from '../context/prompt-text.js';
import { driveForge } from '../unattended/forge.js';

interface Flags extends BudgetFlags {
  out?: string;
  offline?: boolean;
  agent?: string;
  cache: boolean;
  resume?: string;
}

/** A flag that is not given keeps what the run had. */
function optionsOf({ agent, cache, offline }: Flags, before: RunOptions): RunOptions {
  return { ...before, agent: agent ?? before.agent, cache: cache && before.cache, offline: offline ?? before.offline };
}

async function start(cli: Cli, typed: string, flags: Flags): Promise<void> {
  const prompt = await promptText(typed, cli.project.cwd);
  const request = { prompt, out: flags.out, options: optionsOf(flags, DEFAULT_OPTIONS), budget: budgetOf(flags) };
  const { run, uncommitted } = await startForge(cli.project, request);
  if (uncommitted.length > 0)
    cli.warn(
      `forge reads HEAD, without your ${plural(uncommitted.length, 'uncommitted change')}: ${listSome(uncommitted, 3)}`,
    );
  cli.say(`forge ${run.state.id}${flags.offline ? '' : '\n1/7 grill'}`);
  return driveForge(cli, run);
}

function resume(cli: Cli, id: string, prompt: string, flags: Flags): Promise<void> {
  if (prompt) throw new Refused('bad-input', 'a resumed run keeps its prompt', 'give --resume with the id alone');
  const run = openRun(cli.project, id);
  const { kind, options } = run.state;
  if (kind !== 'forge')
    throw new Refused('bad-input', `run ${run.state.id} is not a forge run`, '`alembic runs` lists the runs');
  return driveForge(cli, run, { options: optionsOf(flags, options), budget: budgetOf(flags) });
}

export const define: Define = (command, cli) => {
  command
    .description('turn a request into a goal, a contract and a plan that `run` accepts')
    .argument('[prompt...]', 'what you want built: in words, as a file, or `-` for stdin')
    .option('--out <folder>', 'where to write them (default: scopes/<the first words of the prompt>)')
    .option('--agent <name>', 'an agent of the config, or claude, codex, gemini or opencode')
    .addOption(
      new Option('--offline', 'ask no agent: write a scaffold from facts about the repository').conflicts('agent'),
    )
    .addOption(new Option('--resume <run>', 'go on with a forge run').conflicts(['out', 'offline']))
    .option('--no-cache', 'neither read nor write the agent cache');
  addRunBudgetFlags(command)
    .addHelpText(
      'after',
      examples(
        'alembic forge "Let users export their notes as CSV"',
        'alembic forge request.md',
        'alembic forge --resume latest',
      ),
    )
    .action((words: string[], flags: Flags) => {
      const prompt = words.join(' ');
      return flags.resume === undefined ? start(cli, prompt, flags) : resume(cli, flags.resume, prompt, flags);
    });
};

import { expect, it } from 'vitest';
import { openCli } from '../../src/cli/context/cli.js';
import { overridesOf } from '../../src/cli/context/flags.js';
import { buildProgram } from '../../src/cli/program.js';
import { cliReference, helpOf, wholeProgram } from './cli-reference.js';
import { configReference, configSchema } from './config-reference.js';

it('keeps the reference pages and the schema as the code has them (`npm run docs` rewrites them)', async () => {
  await expect(await cliReference()).toMatchFileSnapshot('../../docs/cli.md');
  await expect(configReference()).toMatchFileSnapshot('../../docs/config.md');
  await expect(configSchema()).toMatchFileSnapshot('../../docs/config.schema.json');
});

it('gives an example in the help of every command', async () => {
  const { commands } = await wholeProgram();
  const without = commands.filter((command) => !/Examples?:\n/.test(helpOf(command)));
  expect(without.map((command) => command.name())).toEqual([]);
});

it.each([
  ['audit --yes', '--yes goes with --rerun'],
  ['audit --pass-env A', '--pass-env goes with --rerun'],
  ['bench --fail-on-regression 3', '--fail-on-regression goes with --baseline'],
  ['check --base HEAD --no-verify --full-mutation', '--full-mutation and --no-verify cannot'],
  ['check --base HEAD --no-verify --require-fail-to-pass', '--require-fail-to-pass and --no-verify cannot'],
  ['check --base HEAD --no-verify --held-out more', '--held-out and --no-verify cannot'],
  ['check --base HEAD --format text --json', '--json and --format text cannot'],
  ['check --base HEAD --format json --sarif', '--sarif without a file and --format json cannot'],
  ['execute --complete a --no-verify --formal', '--formal and --no-verify cannot'],
  ['check --base HEAD --no-formal --formal-backend lean', '--formal-backend goes with --formal'],
  ['execute --block b', '--block needs --reason'],
  ['execute --next --status', '--next and --status cannot be given together'],
  ['execute --next --tokens 3', '--tokens goes with --complete'],
  ['mcp --json', 'mcp has no --json'],
  ['review --dag a.yaml', "--dag goes with a task's id"],
  ['run a.yaml --dag b.yaml', 'both a.yaml and --dag b.yaml'],
  ['validate --dag a.yaml --agent codex', '--agent goes with a plan'],
])('refuses flags that do not go together, before it looks at the project: %s', async (line, message) => {
  const args = line.split(' ');
  const cli = openCli(args.includes('--json'), {}, () => {});
  const program = await buildProgram(cli, args[0]);
  await expect(program.parseAsync(args, { from: 'user' })).rejects.toThrow(message);
});

it('takes the choice of a prover as asking for the formal gate', () => {
  expect(overridesOf({ formalBackend: 'lean' })).toEqual({ formal: true, formalBackend: 'lean' });
});

it('says of every value whether it names a run or a task', async () => {
  const { commands } = await wholeProgram();
  const usages = commands.flatMap((command) => [command.usage(), ...command.options.map(({ flags }) => flags)]);
  expect(usages.filter((usage) => /[<[]id\b/.test(usage))).toEqual([]);
});

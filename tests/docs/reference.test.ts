import { expect, it } from 'vitest';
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

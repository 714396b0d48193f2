import { statSync } from 'node:fs';
import { Option } from 'commander';
import { LIMITS } from '../../core/base/limits.js';
import { openProject, type Project } from '../../effects/store/project/project.js';
import { Refused } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { wholeNumber } from '../context/flags.js';
import { DEFAULT_WAIT_SECONDS, openLongCalls } from '../mcp/long-calls.js';

function projectAt(cli: Cli, folder: string | undefined): Project {
  if (folder === undefined) return cli.project;
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return openProject(folder, cli.project.env);
  throw new Refused('bad-input', `${folder} is not a folder`, 'give --project the folder that holds the config');
}

export const define: Define = (command, cli) => {
  command
    .description("serve the `execute` loop to an editor's agent, as MCP tools on stdin and stdout")
    .option('--dag <file>', 'the DAG (default: alembic.dag.yaml, then DARE/dare-dag.yaml)')
    .option('--project <folder>', 'for an editor that starts its servers in another folder')
    .option(
      '--wait <seconds>',
      `answer CHECKING after this long, for an editor that ends long calls (default: ${DEFAULT_WAIT_SECONDS})`,
      wholeNumber(1, LIMITS.timeoutSeconds),
    )
    .addOption(new Option('--json').hideHelp())
    .addHelpText('after', examples('claude mcp add alembic -- alembic mcp', 'codex mcp add alembic -- alembic mcp'))
    .action(async (flags: { dag?: string; project?: string; wait?: number }) => {
      if (cli.json)
        throw new Refused('bad-input', 'stdout belongs to the protocol, so mcp has no --json', 'leave it out');
      const longCalls = openLongCalls(flags.wait ?? DEFAULT_WAIT_SECONDS);
      process.stdin.once('close', longCalls.cancelAll);
      const toolContext = { cli, longCalls, project: projectAt(cli, flags.project), dag: flags.dag };
      const [{ serveStdio }, { buildServer }, { stdioTransport }] = await Promise.all([
        import('@modelcontextprotocol/server/stdio'),
        import('../mcp/server.js'),
        import('../mcp/transport.js'),
      ]);
      const version = command.parent?.version() ?? '';
      // The process lives for as long as stdin is open.
      const server = serveStdio(() => buildServer(toolContext, version), {
        transport: stdioTransport(),
        onerror: (error) => cli.warn(error.message),
      });
      cli.signal.addEventListener('abort', () => void server.close());
    });
};

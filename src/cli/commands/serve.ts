import { once } from 'node:events';
import { listen } from '../cockpit/server/listen.js';
import { type Define, examples } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { wholeNumber } from '../context/flags.js';

export const define: Define = (command, cli) => {
  command
    .description("watch the project's runs in a browser, and approve or reject what waits")
    .option('--port <n>', 'the port on 127.0.0.1 (default: a free one)', wholeNumber(0, 65_535))
    .addHelpText('after', examples('alembic serve', 'alembic serve --port 4700 --json'))
    .action(async (flags: { port?: number }) => {
      const stopped = once(cli.signal, 'abort');
      const { url, port, token, close } = await listen(cli.project, flags.port ?? 0);
      const warning = 'Whoever has this link can approve in your name. Ctrl-C stops the server.';
      cli.print({ url, port, token }, () => `The cockpit is at ${url}\n${warning}`);
      await stopped;
      close();
      cli.exitWith(EXIT.interrupted);
    });
};

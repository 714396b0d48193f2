import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Project } from '../../../effects/store/project/project.js';
import { errorCode } from '../../../effects/system/files.js';
import { Refused } from '../../../effects/system/refused.js';
import { cockpitRoutes } from './routes.js';

const LOOPBACK = '127.0.0.1';

export interface Cockpit {
  /** Includes the token. */
  readonly url: string;
  readonly port: number;
  /** Never put in a file, an argument or a variable, where an agent could find it. */
  readonly token: string;
  close(): void;
}

/** Port 0 is any free one. */
export async function listen(project: Project, wantedPort: number): Promise<Cockpit> {
  const token = randomBytes(24).toString('hex');
  const server = createServer(getRequestListener(cockpitRoutes(project, token).fetch));
  try {
    await once(server.listen(wantedPort, LOOPBACK), 'listening');
  } catch (error) {
    const trouble = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${errorCode(error)})`;
    throw new Refused('bad-input', `port ${wantedPort} ${trouble}`, 'name another, or leave --port out for a free one');
  }
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${LOOPBACK}:${port}/?token=${token}`,
    port,
    token,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

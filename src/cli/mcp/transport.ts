import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { LIMITS } from '../../core/base/limits.js';
import { dropOversized } from './oversized.js';

const INVALID_REQUEST = -32600;

/** Stdin and stdout. The library's own transport closes at an oversized request, where this one answers and goes on. */
export function stdioTransport(): StdioServerTransport {
  const maxBufferSize = LIMITS.mcpRequestBytes;
  const message = `a request may be at most ${maxBufferSize / 2 ** 20} MiB: send a summary, and leave long text in files`;
  const lines = dropOversized(maxBufferSize, (id) => {
    // JSON-RPC's id is null where it cannot be read, which the library's type leaves out.
    const reply = { jsonrpc: '2.0', id, error: { code: INVALID_REQUEST, message } } as JSONRPCMessage;
    transport.send(reply).catch((error: Error) => transport.onerror?.(error));
  });
  // The transport pauses its input when it closes, and an open stdin would keep the process alive.
  lines.once('pause', () => process.stdin.destroy());
  process.stdin.on('error', (error) => lines.destroy(error));
  const transport = new StdioServerTransport(process.stdin.pipe(lines), process.stdout, { maxBufferSize });
  return transport;
}

import type { Session } from '../../../core/agents/outcome.js';
import { readClaudeEvent } from '../../../core/agents/streams/claude.js';
import { objectSchema } from '../../../core/agents/streams/schemas.js';
import type { Reply, Turn } from '../adapter.js';
import { ADVICE } from './advice.js';
import { streamTurn } from './streaming.js';

const BUILD = ['--permission-mode', 'acceptEdits'];
// Without the last flag, the `.mcp.json` of the tree under review would be loaded with no question asked.
const READ_ONLY = ['--permission-mode', 'dontAsk', '--tools', 'Read,Grep,Glob', '--strict-mcp-config'];
/** Linux takes 128 KiB in one argument, and a character may be three bytes. */
const LONGEST_SCHEMA_CHARS = 40_000;

export function claudeAdapter(turn: Turn): Promise<Reply> {
  return streamTurn(turn, { advice: ADVICE.claude, read: readClaudeEvent, argv: (resumed) => argv(turn, resumed) });
}

function argv({ profile, model, mode, schema }: Turn, resumed: Session | undefined): string[] {
  const { command = ['claude'], args = [] } = profile;
  const enforced = JSON.stringify(objectSchema(schema)) as string | undefined;
  return [
    ...command,
    ...['-p', '--output-format', 'stream-json', '--verbose'],
    ...(model === undefined ? [] : ['--model', model]),
    ...(resumed === undefined ? [] : ['--resume', resumed.id]),
    ...(enforced === undefined || enforced.length > LONGEST_SCHEMA_CHARS ? [] : ['--json-schema', enforced]),
    // The last mode wins: `args` may widen a builder's, and never a reviewer's.
    ...(mode === 'build' ? [...BUILD, ...args] : [...args, ...READ_ONLY]),
  ];
}

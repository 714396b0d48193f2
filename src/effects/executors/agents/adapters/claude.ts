import { readClaudeEvent } from '../../../../core/formats/streams/claude.js';
import { objectSchema } from '../../../../core/formats/streams/schemas.js';
import type { Session } from '../../../../core/schema/values/agent-outcome.js';
import type { Reply, Turn } from './adapter.js';
import { ADVICE } from './advice.js';
import { permissionOptions } from './claude-permissions.js';
import { withoutOptions } from './options.js';
import { streamTurn } from './streaming.js';

const BUILD = ['--permission-mode', 'acceptEdits'];
// Without the last flag, the `.mcp.json` of the tree under review would be loaded with no question asked.
const READ_ONLY = ['--permission-mode', 'dontAsk', '--tools', 'Read,Grep,Glob', '--strict-mcp-config'];
/** Linux takes 128 KiB in one argument, and a character may be three bytes. */
const LONGEST_SCHEMA_CHARS = 40_000;

const LIMIT = '--max-budget-usd';

export function claudeAdapter(given: Turn): Promise<Reply> {
  // A lower limit in `args` is the user's bound on one call, and to reach it is a failure of the agent.
  const isBoundByArgs = limitIn(given.profile.args ?? []) <= (given.shareUsd ?? 0);
  const turn = isBoundByArgs ? { ...given, shareUsd: undefined } : given;
  return streamTurn(turn, {
    advice: ADVICE.claude,
    read: readClaudeEvent,
    unlogged: '{"type":"stream_event"',
    argv: (resumed) => argv(turn, resumed),
  });
}

function limitIn(args: readonly string[]): number {
  const words = args.flatMap((arg) => (arg.startsWith(`${LIMIT}=`) ? arg.split('=') : [arg]));
  return words.includes(LIMIT) ? Number(words[words.lastIndexOf(LIMIT) + 1]) : Infinity;
}

function argv({ profile, model, mode, schema, shareUsd, reach }: Turn, resumed: Session | undefined): string[] {
  const { command = ['claude'], args: own = [] } = profile;
  const args = shareUsd === undefined ? own : withoutOptions(own, { valued: [LIMIT], bare: [] });
  const enforced = JSON.stringify(objectSchema(schema)) as string | undefined;
  return [
    ...command,
    ...['-p', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'],
    ...(shareUsd === undefined ? [] : [LIMIT, String(shareUsd)]),
    ...(model === undefined ? [] : ['--model', model]),
    ...(resumed === undefined ? [] : ['--resume', resumed.id]),
    ...(enforced === undefined || enforced.length > LONGEST_SCHEMA_CHARS ? [] : ['--json-schema', enforced]),
    // The last permission mode wins, so `args` can widen a builder's permissions but never a reviewer's.
    ...(mode === 'build' ? [...(reach ? permissionOptions(reach) : []), ...BUILD, ...args] : [...args, ...READ_ONLY]),
  ];
}

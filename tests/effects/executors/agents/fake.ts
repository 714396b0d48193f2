import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentProfile, AgentType } from '../../../../src/core/schema/values/agent-profile.js';
import { tempFolder } from './turn.js';

/** What one start of the fake program does. */
export interface Act {
  /** Printed one a line. A string is printed as it is. */
  readonly events?: readonly unknown[];
  /** An ACP conversation, in the form of the recordings. */
  readonly acp?: readonly object[];
  readonly files?: Record<string, string>;
  readonly stderr?: string;
  readonly code?: number;
  readonly signal?: string;
  /** Never exits, and ignores SIGTERM. */
  readonly hang?: boolean;
  /** Keeps printing while it hangs. */
  readonly chatter?: boolean;
  /** Leaves a process behind in a group of its own. */
  readonly child?: boolean;
}

export interface Call {
  readonly argv: string[];
  readonly env: Record<string, string>;
  readonly cwd: string;
  readonly pid: number;
  readonly childPid: number;
  readonly prompt: string;
  readonly received: { method?: string; params?: Record<string, unknown>; result?: unknown }[];
}

function readLines<T>(path: string): T[] {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}

export function recording(name: string): Record<string, unknown>[] {
  return readLines(join(process.cwd(), 'tests/recordings/agents', `${name}.jsonl`));
}

/** A recorded turn of Claude Code with another ending. `usd` is the conversation's total, as the program gives it. */
export function claudeTurn({ usd = 0.005, answer = 'DONE', from = 'write' } = {}): Record<string, unknown>[] {
  const events = recording(`claude/${from}`);
  return [...events.slice(0, -1), { ...events.at(-1), total_cost_usd: usd, result: answer }];
}

export function fakeAgent(type: AgentType, acts: readonly Act[], more: Partial<AgentProfile> = {}) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'acts.json'), JSON.stringify(acts));
  const callsFile = join(folder, 'calls.jsonl');
  const command = [process.execPath, join(import.meta.dirname, 'fake-program.mjs'), folder];
  return {
    profile: { type, command, ...more } satisfies AgentProfile,
    calls: (): Call[] => (existsSync(callsFile) ? readLines(callsFile) : []),
  };
}

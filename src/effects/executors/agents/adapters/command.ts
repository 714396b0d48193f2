import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../../../../core/base/limits.js';
import { showCommand } from '../../../../core/base/text.js';
import type { AgentFailure } from '../../../../core/schema/values/agent-outcome.js';
import { readEnd } from '../../../system/files.js';
import { type Exit, endingOf } from '../../../system/process/processes.js';
import type { Adapter, Turn } from './adapter.js';
import { stopWhenIdle } from './idle.js';

const SHOWN_STDERR_BYTES = 1000;

/** Any program: the prompt is its stdin, and its stdout is its answer. It cannot say what it cost. */
export const commandAdapter: Adapter = async (turn) => {
  const argv = [...(turn.profile.command ?? []), ...(turn.profile.args ?? [])];
  const env: Record<string, string> = turn.model ? { ALEMBIC_MODEL: turn.model } : {};
  const child = await turn.processes.start({
    argv,
    cwd: turn.cwd,
    env,
    input: turn.prompt,
    timeoutSeconds: turn.timeoutSeconds,
  });
  const idle = stopWhenIdle(child, turn.profile.idleSeconds);
  const stdoutFile = join(turn.tempDir, `${crypto.randomUUID()}.stdout`);
  const copy = createWriteStream(stdoutFile);
  child.stdout.on('data', (chunk: Buffer) => {
    idle.touch();
    turn.report(chunk.subarray(-1000).toString().trimEnd().split('\n').at(-1) ?? '');
    if (copy.bytesWritten > LIMITS.outputBytes) child.stop();
  });
  const [exit] = await Promise.all([child.exited, pipeline(child.stdout, copy)]);
  return {
    answer: await readEnd(stdoutFile, LIMITS.answerBytes),
    usage: exit.missing ? { usd: 0, tokens: 0 } : { usd: null, tokens: null },
    failure: idle.fired() ? silence(turn) : await failureOf(argv, exit, turn),
    logFiles: [stdoutFile, exit.logFile],
  };
};

function silence(turn: Turn): AgentFailure {
  return { kind: 'idle', message: `the agent printed nothing for ${turn.profile.idleSeconds} s` };
}

async function failureOf(argv: readonly string[], exit: Exit, turn: Turn): Promise<AgentFailure | undefined> {
  if (exit.code === 0) return undefined;
  if (exit.missing) {
    const hint = 'install it, or correct "agents" in the config and run `alembic amend`';
    return { kind: 'unavailable', message: `the agent's program was not found: ${showCommand(argv)}`, hint };
  }
  if (exit.timedOut) return { kind: 'timeout', message: `the agent timed out after ${turn.timeoutSeconds} s` };
  const stderr = (await readEnd(exit.logFile, SHOWN_STDERR_BYTES)).trim();
  return { kind: 'crashed', message: `the agent ${endingOf(exit)}${stderr && `\n${stderr}`}` };
}

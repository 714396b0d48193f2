import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { GitCall } from '../../../../core/analysis/git-calls.js';
import { parseJson } from '../../../../core/base/json.js';
import type { Launch } from '../../../system/process/processes.js';
import type { CheckContext } from './context.js';

/** A line of git's own trace. `sid` is the same for the lines of one command. */
const TraceEvent = z.object({
  sid: z.string(),
  argv: z.array(z.string()).optional(),
  worktree: z.string().optional(),
  name: z.string().optional(),
});

/** Runs `use`, and returns the git commands that its programs ran in the subject's worktree. */
export async function watchGit<T>(
  context: CheckContext,
  use: (context: CheckContext) => Promise<T>,
): Promise<{ result: T; calls: GitCall[] }> {
  const trace = join(context.tempDir, `git-${randomUUID()}`);
  const run = (launch: Launch): ReturnType<CheckContext['processes']['run']> =>
    context.processes.run({ ...launch, env: { GIT_TRACE2_EVENT: trace, ...launch.env } });
  const result = await use({ ...context, processes: { ...context.processes, run } });
  return { result, calls: existsSync(trace) ? await readCalls(trace, realpathSync(context.dir)) : [] };
}

async function readCalls(trace: string, dir: string): Promise<GitCall[]> {
  const commands = new Map<string, z.infer<typeof TraceEvent>>();
  for await (const line of createInterface({ input: createReadStream(trace), crlfDelay: Infinity })) {
    const event = /^\{"event":"(?:start|def_repo|cmd_name)"/.test(line) ? parseJson(TraceEvent, line) : undefined;
    // A command names its own repository before those of its submodules.
    if (event) commands.set(event.sid, { ...event, ...commands.get(event.sid) });
  }
  return [...commands.values()].flatMap(({ argv = [], worktree, name }) =>
    name && worktree && `${dir}/`.startsWith(`${worktree}/`)
      ? [{ name, args: argv.slice(argv.indexOf(name) + 1) }]
      : [],
  );
}

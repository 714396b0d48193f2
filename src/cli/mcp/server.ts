import { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { refusal } from './answers.js';
import { withProgress } from './progress.js';
import { complete, evidence, giveUp, next, status, type ToolContext } from './tools.js';

const INSTRUCTIONS = `alembic hands out the tasks of this project's DAG, and decides whether each is done by running its gates on the working tree.
Call \`next\` before you edit anything, do one task, then call \`complete\`. Go on until no task is left.
Where a prompt says \`alembic execute --complete\` or \`--block\`, call the tool of that name.
Never weaken, skip or delete a test to get through a gate. Only the user can approve a parked task.`;

const id = z.string().describe('The id of the task.');
const reason = z.string().trim().min(1).describe('Why, for the person who will read it.');

const READS = { readOnlyHint: true, openWorldHint: false };
const APPENDS = { destructiveHint: false, openWorldHint: false };

/** There is no tool to approve, amend, reset or skip a check: those are for a person. */
export function buildServer(toolContext: ToolContext, version: string): McpServer {
  const { longCalls } = toolContext;
  const server = new McpServer({ name: 'alembic', version }, { instructions: INSTRUCTIONS });
  server.registerTool(
    'next',
    { description: 'The tasks that are ready, each with its prompt. Call it before you edit.', annotations: APPENDS },
    (context) => longCalls.wait('`next`', context.mcpReq.signal, (signal) => next(toolContext, signal)),
  );
  server.registerTool(
    'complete',
    {
      description:
        'Submits the working tree as the work of a task, and runs its gates. The task is DONE only if they pass. ' +
        'This can take minutes: change no file until it gives a verdict. If it answers CHECKING, call it again.',
      inputSchema: z.object({
        id,
        output: z.string().optional().describe('What you did, for the tasks that follow.'),
        noBehaviourChange: z
          .string()
          .optional()
          .describe('Why the work needs no failing test. It holds only if no source changed, and is disclosed.'),
      }),
      annotations: APPENDS,
    },
    (input, context) =>
      withProgress(context, (report) =>
        longCalls.wait(`\`complete\` for ${input.id}`, context.mcpReq.signal, (signal) =>
          complete(toolContext, input, signal, report),
        ),
      ),
  );
  server.registerTool(
    'fail',
    {
      description: 'Says that you tried a task and failed. The tasks that depend on it are skipped.',
      inputSchema: z.object({ id, reason }),
      annotations: APPENDS,
    },
    (input) => giveUp(toolContext, 'fail', input.id, input.reason).catch(refusal),
  );
  server.registerTool(
    'block',
    {
      description: 'Says that a task cannot be done as specified, and parks it for a person. Prefer this to faking it.',
      inputSchema: z.object({ id, reason }),
      annotations: APPENDS,
    },
    (input) => giveUp(toolContext, 'block', input.id, input.reason).catch(refusal),
  );
  server.registerTool('status', { description: 'How every task stands.', annotations: READS }, () =>
    status(toolContext).catch(refusal),
  );
  server.registerTool(
    'evidence',
    {
      description: "The checks behind a task's last verdict, with the git tree that they ran on.",
      inputSchema: z.object({ id }),
      annotations: READS,
    },
    (input) => evidence(toolContext, input.id).catch(refusal),
  );
  return server;
}

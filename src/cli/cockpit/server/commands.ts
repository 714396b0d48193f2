import * as z from 'zod';
import type { RunReport } from '../../../core/reports/views/report.js';
import { orderSync } from '../../../effects/actions/runs/sync.js';
import type { Project } from '../../../effects/store/project/project.js';
import { type Run, submitCommand } from '../../../effects/store/runs/run.js';
import { openRun } from '../../../effects/store/runs/store.js';
import { writeViews } from '../../../effects/store/runs/views.js';
import { Refused } from '../../../effects/system/refused.js';

const Ruling = z.strictObject({
  action: z.enum(['approve', 'reject']),
  subject: z.string(),
  /** The digest of the approval that the person saw. */
  digest: z.string(),
  reason: z.string().optional(),
});
export type Ruling = z.infer<typeof Ruling>;

const Note = z.strictObject({ task: z.string().optional(), text: z.string() });
const Rework = z.strictObject({ task: z.string(), reason: z.string() });

function parse<T>(schema: z.ZodType<T>, body: unknown, what: string, fields: string): T {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new Refused('bad-input', `that is not ${what}`, `send JSON with ${fields}`);
}

/** Each does what the CLI's command of that name does, under the same guards. */
const COMMANDS = {
  rulings(run: Run, body: unknown): Promise<void> {
    const fields = '"action" (approve or reject), "subject", "digest" and, if you like, "reason"';
    const { action, ...data } = parse(Ruling, body, 'a ruling', fields);
    return submitCommand(run, { type: action, data });
  },
  note: (run: Run, body: unknown): Promise<void> =>
    submitCommand(run, { type: 'note', data: parse(Note, body, 'a note', '"text" and, if you like, "task"') }),
  rework: (run: Run, body: unknown): Promise<void> =>
    submitCommand(run, { type: 'rework', data: parse(Rework, body, 'a request for rework', '"task" and "reason"') }),
  async sync(run: Run): Promise<void> {
    const needless = await orderSync(run, undefined);
    if (needless) throw new Refused('refused', needless, 'there is nothing to merge');
  },
};

export type CommandName = keyof typeof COMMANDS;
export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export async function withRun<T>(project: Project, id: string, use: (run: Run) => Promise<T>): Promise<T> {
  const run = openRun(project, id);
  try {
    return await use(run);
  } finally {
    run.close();
  }
}

export function submit(project: Project, id: string, name: CommandName, body: unknown): Promise<RunReport> {
  return withRun(project, id, async (run) => {
    await COMMANDS[name](run, body);
    return writeViews(run);
  });
}

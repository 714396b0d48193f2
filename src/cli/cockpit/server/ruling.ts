import * as z from 'zod';
import type { RunReport } from '../../../core/reports/views/report.js';
import type { Project } from '../../../effects/store/project/project.js';
import { submitCommand } from '../../../effects/store/runs/run.js';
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

/** Submits the same command as `alembic approve` or `alembic reject`. */
export async function rule(project: Project, id: string, body: unknown): Promise<RunReport> {
  const ruling = Ruling.safeParse(body).data;
  if (!ruling) {
    const hint = 'send JSON with "action" (approve or reject), "subject", "digest" and, if you like, "reason"';
    throw new Refused('bad-input', 'that is not a ruling', hint);
  }
  const { action, ...data } = ruling;
  const run = openRun(project, id);
  try {
    await submitCommand(run, { type: action, data });
    return writeViews(run);
  } finally {
    run.close();
  }
}

import * as z from 'zod';
import type { Refusal } from '../../base/refusal.js';
import type { ImportedTask } from '../../schema/events/tasks.js';
import { parseJsonc } from '../syntax/jsonc.js';
import { fault, type Path, reading } from '../syntax/source.js';

const Amount = z.number().min(0).transform(Math.round).optional();

const DareState = z.object({
  tasks: z.record(
    z.string(),
    z.object({
      status: z.string(),
      output: z.string().optional(),
      error: z.string().optional(),
      tokens: Amount,
      duration: Amount,
    }),
  ),
});

/** What DARE's state.json says of these tasks. RUNNING and SKIPPED become PENDING, as neither is a result. */
export function parseDareState(name: string, text: string, ids: ReadonlySet<string>): ImportedTask[] | Refusal {
  return reading(() => {
    const source = parseJsonc(name, text);
    const { data, error } = DareState.safeParse(source.value);
    if (!data) {
      const [issue] = error.issues;
      fault(
        source,
        issue?.path as Path,
        `${issue?.path.join('.')}: ${issue?.message}`,
        'repair the file, or move it away to begin with every task PENDING',
      );
    }
    return Object.entries(data.tasks).flatMap(([task, { status: typed, duration, ...rest }]) => {
      const status = typed.toUpperCase();
      return ids.has(task) && (status === 'DONE' || status === 'FAILED')
        ? [{ task, status, durationMs: duration, ...rest }]
        : [];
    });
  });
}

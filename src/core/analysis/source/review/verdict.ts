import * as z from 'zod';
import { isRefusal } from '../../../base/refusal.js';
import { parseJsonc } from '../../../formats/syntax/jsonc.js';
import { reading } from '../../../formats/syntax/source.js';
import type { Finding } from '../../../schema/values/check-result.js';

/** What a reviewing agent writes, in DARE's format. */
export const AgentVerdict = z.object({
  passed: z.boolean(),
  unmetCriteria: z.array(z.string()),
  notes: z.string().optional(),
});
export type AgentVerdict = z.infer<typeof AgentVerdict>;

const FORMAT = '{"passed": true, "unmetCriteria": []}';

/** A file that is missing or invalid counts as a failing verdict. */
export function readVerdict(path: string, text: string | undefined): AgentVerdict {
  const against = (why: string): AgentVerdict => ({
    passed: false,
    unmetCriteria: [`the verdict file ${path} ${why}; the reviewer must write ${FORMAT} there`],
  });
  if (text === undefined) return against('does not exist');
  const source = reading(() => parseJsonc(path, text.trim()));
  if (isRefusal(source)) return against(`is not JSON: ${source.message}, so ${source.hint}`);
  const { data: verdict, error } = AgentVerdict.safeParse(source.value);
  if (verdict) return { ...verdict, passed: verdict.passed && verdict.unmetCriteria.length === 0 };
  const [issue] = error.issues;
  return against(`is not a verdict (${issue?.path.join('.') || 'top level'}: ${issue?.message})`);
}

export function verdictFindings({ passed, unmetCriteria, notes }: AgentVerdict): Finding[] {
  if (passed) return [];
  const reasons = unmetCriteria.length > 0 ? unmetCriteria : [notes ?? 'the reviewer gave no reason'];
  return reasons.map((reason) => ({ rule: 'unmet-criterion', severity: 'error', message: `not met: ${reason}` }));
}

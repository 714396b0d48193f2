import * as z from 'zod';
import type { BlobId } from '../../base/primitives.js';
import { head } from '../../base/text.js';
import { section } from '../../lifecycle/pending/prompt.js';
import { type LensReport, type RiskTier, Severity } from '../../schema/events/coordinated.js';
import type { PromptPart } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { JUDGE_RULES, readAnswer } from '../judges/judges.js';

const PATCH_CHARS = 100_000;
const KEPT_FINDINGS = 20;
const MESSAGE_CHARS = 1000;

const LENSES = {
  general: 'anything that a careful reviewer would raise',
  correctness: 'wrong results, unhandled cases, races and leaks',
  faithfulness: 'what was asked and not done, and what was done and not asked',
  tests: 'behaviour that no test pins, and tests that cannot fail',
  security: 'injection, missing checks of authority, exposed secrets and unsafe defaults',
  performance: 'work that grows faster than its input, and I/O in loops',
  maintainability: 'duplication, misleading names, dead code and stale documentation',
};
export type Lens = keyof typeof LENSES;

export const LENSES_BY_TIER: Readonly<Record<RiskTier, readonly Lens[]>> = {
  trivial: ['general'],
  lite: ['correctness', 'faithfulness', 'tests'],
  full: ['correctness', 'faithfulness', 'tests', 'security', 'performance', 'maintainability'],
};

export const LensAnswer = z.object({
  findings: z.array(
    z.object({
      severity: Severity,
      message: z.string(),
      file: z.string().nullish(),
      line: z.int().min(0).nullish(),
    }),
  ),
});

export function lensPrompt({ id, title, prompt }: TaskDefinition, patch: BlobId, lens: Lens): PromptPart[] {
  return [
    `# Review ${id} through the ${lens} lens\n\nLook only for ${LENSES[lens]}. `,
    `The changed project is in the current folder. ${JUDGE_RULES}`,
    ...section('What was asked', prompt?.trim() || title),
    ...section('The change', { blob: patch, tail: PATCH_CHARS }),
    ...section(
      'Your findings',
      'A finding is "critical" if it breaks something or can be exploited, a "warning" if it is a concrete risk, ',
      'and else a "suggestion". Report only what this change brought in. An empty list is a good answer.',
    ),
  ];
}

export function lensReport(lens: string, outcome: AgentOutcome): LensReport {
  const answer = readAnswer(outcome, LensAnswer);
  if ('problem' in answer) return { lens, findings: [], ...answer };
  const gravestFirst = Severity.options.flatMap((level) =>
    answer.value.findings.filter(({ severity }) => severity === level),
  );
  const findings = gravestFirst.slice(0, KEPT_FINDINGS).map(({ severity, message, file, line }) => ({
    severity,
    message: head(message.trim(), MESSAGE_CHARS),
    file: file ? head(file, MESSAGE_CHARS) : undefined,
    line: line || undefined,
    sources: [lens],
  }));
  return { lens, findings };
}

import * as z from 'zod';
import { head } from '../../base/text.js';
import type { Opinion, ValidationVerdict, Validator } from '../../schema/events/missions.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { readAnswer } from '../judges/judges.js';

export const PASS_SCORE = 0.5;
const KEPT_FINDINGS = 20;
const FINDING_CHARS = 1000;

export const ValidatorAnswer = z.object({
  verdict: z.enum(['pass', 'fail']),
  score: z.number().min(0).max(1),
  findings: z.array(z.string()).optional(),
});

/** A pass with a failing score is invalid. A rejection counts whatever its score. */
export function contradictsItself(value: unknown): boolean {
  const { data } = ValidatorAnswer.safeParse(value);
  return data?.verdict === 'pass' && data.score < PASS_SCORE;
}

export function opinionOf(validator: Validator, outcome: AgentOutcome): Opinion {
  const answer = readAnswer(outcome, ValidatorAnswer);
  if ('problem' in answer) return { validator, verdict: 'invalid', ...answer };
  const { verdict, score, findings = [] } = answer.value;
  if (contradictsItself(answer.value)) {
    return { validator, verdict: 'invalid', problem: `it says "pass" with a score of ${score}` };
  }
  const said = findings.map((finding) => head(finding.trim(), FINDING_CHARS)).filter(Boolean);
  return { validator, verdict, score, findings: said.slice(0, KEPT_FINDINGS) };
}

/** One rejection vetoes, and a milestone passes only if every validator said so. */
export function verdictOf(opinions: readonly Opinion[]): ValidationVerdict {
  if (opinions.some(({ verdict }) => verdict === 'fail')) return 'rejected';
  return opinions.every(({ verdict }) => verdict === 'pass') ? 'passed' : 'inconclusive';
}

/** The objections to the milestone, in an order that does not depend on who answered first. */
export function objectionsIn(opinions: readonly Opinion[]): string[] {
  const isRejected = verdictOf(opinions) === 'rejected';
  const inOrder = opinions.toSorted((a, b) => (a.validator < b.validator ? -1 : 1));
  return inOrder.flatMap((opinion) => {
    if (opinion.verdict === 'invalid') return isRejected ? [] : [`${opinion.validator}: ${opinion.problem}`];
    if (opinion.verdict === 'pass') return [];
    const findings = opinion.findings.length > 0 ? opinion.findings : ['rejected it without saying why'];
    return findings.map((finding) => `${opinion.validator}: ${finding}`);
  });
}

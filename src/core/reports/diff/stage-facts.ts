import type { Step } from '../../engine/steps.js';
import type { Fact } from './facts.js';
import { steadyName } from './steady-name.js';

/** What the run's stages decided. The published location is left out, since it differs between any two runs. */
export function stageFacts({ entry, before }: Step): Fact[] {
  const verdict = (what: string, value: string, more: Pick<Fact, 'call' | 'task'> = {}): Fact[] => [
    { aspect: 'verdict', seq: entry.seq, what, value, ...more },
  ];
  switch (entry.type) {
    case 'council.decided': {
      const { label, call } = steadyName(before, entry.data.sitting);
      return verdict(`council ${label}`, entry.data.tally.decision, { call });
    }
    case 'validation.finished': {
      const { call } = steadyName(before, entry.data.mission);
      return verdict(`validation of milestone ${entry.data.milestone}`, entry.data.verdict, { call });
    }
    case 'milestone.passed': {
      const { mission, milestone, unjudged } = entry.data;
      const { call } = steadyName(before, mission);
      return verdict(`milestone ${milestone}`, unjudged ? `passed unjudged: ${unjudged}` : 'passed', { call });
    }
    case 'review.graded':
      return verdict('coordinated review', entry.data.grading.grade, { task: entry.data.task });
    case 'publish.finished':
      return verdict('publishing', entry.data.outcome.is);
    default:
      return [];
  }
}

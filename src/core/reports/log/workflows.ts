import { listSome, plural } from '../../base/text.js';
import { isProbe } from '../../lifecycle/clean-check/bisect.js';
import type { Opinion } from '../../schema/events/missions.js';
import type { Destination, PublishOutcome } from '../../schema/events/publishing.js';
import type { Entry } from '../../schema/events/table.js';
import { BASE_CHECK } from '../../state/selectors/base-check.js';
import { CLEAN_CHECK, FINAL_PROOFS } from '../../state/selectors/clean-check.js';
import { describeTally, showScore } from '../../workflows/council/tally.js';

export const BASE_CHECK_BEGUN = 'base check: the gates run on the untouched tree, in a fresh copy';

function describeOpinion(opinion: Opinion): string {
  if (opinion.verdict === 'invalid') return `gave no valid verdict: ${opinion.problem}`;
  const findings = opinion.findings.length > 0 ? `: ${listSome(opinion.findings, 2)}` : '';
  return `says ${opinion.verdict}, with a score of ${showScore(opinion.score)}${findings}`;
}

function describeDestination(destination: Destination): string | undefined {
  if (destination.target === 'folder') return undefined;
  if (destination.target === 'pull-request') return 'pushing the branch for a pull request';
  return `publishing ${destination.target === 'branch' ? `to the branch ${destination.branch}` : `with ${destination.command[0]}`}`;
}

function describePublished(outcome: PublishOutcome): string {
  if (outcome.is === 'published') return `published the course: ${outcome.location}`;
  return `${outcome.is === 'failed' ? 'publishing failed' : 'publishing is in doubt'}: ${outcome.reason}`;
}

/** The sentences for the events of the workflows. */
export function describeWorkflowEvent(entry: Entry): string | undefined {
  switch (entry.type) {
    case 'council.convened':
      return `a council of ${entry.data.board.members.length} sits: ${entry.data.question}`;
    case 'council.voted': {
      const { vote } = entry.data;
      if ('problem' in vote) return `council: the vote of ${vote.member} is invalid: ${vote.problem}`;
      return `council: ${vote.member} scores ${showScore(vote.score)}${vote.rationale && `: ${vote.rationale}`}`;
    }
    case 'council.decided':
      return `the council says ${describeTally(entry.data.tally)}`;
    case 'mission.opened': {
      const { title, milestones } = entry.data;
      const units = milestones.reduce((sum, { units: own }) => sum + own.length, 0);
      return `mission${title ? ` "${title}"` : ''}: ${plural(units, 'unit')} in ${plural(milestones.length, 'milestone')}`;
    }
    case 'milestone.started':
      return `milestone ${entry.data.milestone} began`;
    case 'validation.started':
      return `milestone ${entry.data.milestone} goes to its validators`;
    case 'validator.answered':
      return `milestone ${entry.data.milestone}: ${entry.data.opinion.validator} ${describeOpinion(entry.data.opinion)}`;
    case 'validation.finished':
      return entry.data.verdict === 'passed' ? undefined : `milestone ${entry.data.milestone} is ${entry.data.verdict}`;
    case 'milestone.reworked':
      return `milestone ${entry.data.milestone}: ${entry.data.unit} will fix what was found`;
    case 'milestone.passed': {
      const { milestone, unjudged } = entry.data;
      return `milestone ${milestone} passed${unjudged ? `, with no validator, because ${unjudged}` : ''}`;
    }
    case 'mission.finished':
      return entry.data.failure === undefined ? 'the mission is done' : `the mission failed: ${entry.data.failure}`;
    case 'checks.requested':
      if (entry.data.name === BASE_CHECK) return BASE_CHECK_BEGUN;
      if (entry.data.purpose === 'unmerged') return 'checking whether it passed before it was merged';
      if (entry.data.name === CLEAN_CHECK) return 'clean check: the final tree must pass in a fresh copy';
      if (isProbe(entry.data)) return `clean check of ${entry.data.subject.commit.slice(0, 8)}, to find where it broke`;
      if (entry.data.clean) return 'checking in a fresh copy';
      return entry.data.name === FINAL_PROOFS ? 'every proof must hold on the final tree' : undefined;
    case 'review.widened':
      return `coordinated review through ${listSome(entry.data.lenses, 6)}`;
    case 'lens.reported': {
      const { lens, problem } = entry.data.report;
      return problem && `the ${lens} lens failed to run, which changes nothing: ${problem}`;
    }
    case 'review.graded': {
      const { grade, verdict, findings } = entry.data.grading;
      return `coordinated verdict: ${verdict} (${grade}, ${plural(findings.length, 'finding')})`;
    }
    case 'publish.requested':
      return describeDestination(entry.data.destination);
    case 'publish.finished':
      return describePublished(entry.data.outcome);
    default:
      return undefined;
  }
}

import { listSome, oneLine, plural } from '../../base/text.js';
import type { Decision } from '../../lifecycle/decision.js';
import { declareTasks } from '../../lifecycle/tasks/declare.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import { Validator } from '../../schema/events/missions.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import {
  fixesOf,
  lastValidation,
  type Mission,
  milestoneOf,
  missionNamed,
  type Validation,
} from '../../state/model/mission.js';
import { askJudge, seatOf, whyNoJudge } from '../judges/judges.js';
import { fixUnit } from './fix.js';
import { objectionsIn, opinionOf, ValidatorAnswer, verdictOf } from './opinion.js';
import { isOutdated } from './revalidate.js';
import { validatorPrompt } from './validator-prompt.js';

const about = (mission: Mission): { mission: string; milestone: string } => ({
  mission: mission.name,
  milestone: milestoneOf(mission).id,
});

function stageFailure(mission: Mission, what: string, { opinions }: Validation): string {
  const objections = objectionsIn(opinions).map((objection) => oneLine(objection));
  return `Validator Gate failed: milestone=${milestoneOf(mission).id} ${what}: ${listSome(objections, 3)}`;
}

/** For a milestone whose units are all DONE. Returns why the mission fails, if it does. */
export function advanceValidation(decision: Decision, mission: Mission): string | undefined {
  const { state } = decision;
  const { units, validators, validations } = milestoneOf(mission);
  const last = validations.at(-1);
  const obstacle = whyNoJudge(state);

  if (last?.verdict === 'inconclusive' && last.seq > mission.reopenedAt) {
    return stageFailure(mission, 'has no valid verdict', last);
  }
  // A veto is final for its tree. Asking again until someone says yes would defeat the validation.
  const vetoes = validations.filter(({ verdict }) => verdict === 'rejected');
  const isVetoed = vetoes.some(({ rev }) => rev.tree === state.head.tree);
  if (last?.verdict === 'rejected' && (last.fixes.length === 0 || isVetoed)) {
    return rework(decision, mission, last);
  }
  const veto = last?.verdict === 'passed' ? undefined : vetoes.at(-1);
  if (last?.verdict === 'passed' && !isOutdated(state, milestoneOf(mission))) {
    decision.emit('milestone.passed', about(mission));
  } else if (validators.length === 0 || units.length === 0) {
    decision.emit('milestone.passed', { ...about(mission), unjudged: 'the plan asks for none' });
  } else if (!obstacle) {
    askValidators(decision, mission);
  } else if (veto) {
    return stageFailure(mission, `was rejected, and cannot be judged again because ${obstacle}`, veto);
  } else {
    decision.emit('milestone.passed', { ...about(mission), unjudged: obstacle });
  }
  return undefined;
}

function askValidators(decision: Decision, mission: Mission): void {
  const { state } = decision;
  const milestone = milestoneOf(mission);
  decision.emit('validation.started', { ...about(mission), rev: state.head });
  for (const [place, validator] of milestone.validators.entries()) {
    askJudge(decision, {
      role: 'validator',
      subject: mission.name,
      seat: validator,
      rev: state.head,
      // New for each round, or the cache would repeat an answer that did not count.
      sample: milestone.validations.length * Validator.options.length + place,
      prompt: validatorPrompt(state, milestone, validator),
      answer: ValidatorAnswer,
      runsIt: validator === 'user-testing',
    });
  }
}

function rework(decision: Decision, mission: Mission, validation: Validation): string | undefined {
  const milestone = milestoneOf(mission);
  const rounds = fixesOf(milestone).length;
  if (rounds >= decision.state.scope.settings.validator.maxFixRounds) {
    return stageFailure(mission, `is rejected after ${plural(rounds, 'round')} of fixes`, validation);
  }
  const unit = fixUnit(decision.state, milestone, objectionsIn(validation.opinions));
  const refusal = declareTasks(decision, [unit]);
  if (refusal) return stageFailure(mission, `cannot be mended (${refusal.message})`, validation);
  decision.emit('milestone.reworked', { ...about(mission), unit: unit.id });
  return undefined;
}

export function onValidatorAnswered(
  decision: Decision,
  request: AgentRequestOf<'validator'>,
  outcome: AgentOutcome,
): void {
  const { subject, seat } = seatOf(request);
  const mission = missionNamed(decision.state, subject);
  const milestone = milestoneOf(mission);
  const opinion = opinionOf(Validator.parse(seat), outcome);
  decision.emit('validator.answered', { ...about(mission), opinion });
  const opinions = [...lastValidation(milestone).opinions, opinion];
  if (opinions.length < milestone.validators.length) return;
  decision.emit('validation.finished', { ...about(mission), verdict: verdictOf(opinions) });
}

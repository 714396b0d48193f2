import type { PromptPart } from '../../schema/events/effects.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { baseObstacle, trialOfHead } from '../../state/selectors/base-check.js';
import { knownFailuresOf } from '../../state/selectors/trials.js';
import { bullets, section } from '../pending/prompt.js';

const KNOWN = `Leave these alone unless your task is about them. They are the one exception to the rule below: nothing \
else may fail, and no new complaint may appear.`;

/** What fails before the builder has done anything. Output is left out, as it differs from one run to the next. */
export function baseFailures(state: State, task: Task): PromptPart[] {
  const title = 'What fails before your work';
  const obstacle = baseObstacle(state);
  if (obstacle) {
    const { summary, log } = obstacle.result;
    const advice = `${summary}. Your work lands only once that passes. If your task cannot bring that about, say so: it is blocked.`;
    // After a failure, the one log that an agent is given is that attempt's.
    const whole: PromptPart[] = log && !task.verdict?.failure ? [' The log is in ', { blob: log, asFile: true }] : [];
    return section(title, advice, ...whole);
  }
  const trial = trialOfHead(state);
  const known = trial ? knownFailuresOf(trial) : [];
  return known.length > 0
    ? section(title, `${bullets(known, known.length, ({ message }) => message)}\n\n${KNOWN}`)
    : [];
}

import { fenced, oneLine } from '../../base/text.js';
import { bullets, fileSection, section } from '../../lifecycle/pending/prompt.js';
import type { PromptPart } from '../../schema/events/effects.js';
import type { Member } from '../../schema/values/board.js';
import { type CouncilSession, RUN_SESSION } from '../../state/model/council.js';
import type { State } from '../../state/model/state.js';
import { allTasks, findTask } from '../../state/selectors/tasks.js';
import { JUDGE_RULES } from '../judges/judges.js';
import { GO_SCORE, PIVOT_SCORE, showScore } from './tally.js';

const SHOWN_TASKS = 100;

const STANCES = new Map([
  ['optimist', 'Make the best honest case for it: what does it gain if it goes well?'],
  ['pragmatist', 'Ask what it takes in this repository, and whether that is worth it.'],
  ['contrarian', 'Look for what the others missed, and for the likeliest way in which it fails.'],
]);

const MEANINGS = new Map([
  ['feasibility', 'it can be done and tested in this repository, as described'],
  ['revenue', 'the value that it brings; for work that is not sold, its use to the project'],
  ['customerExperience', 'those who use or maintain the result get what was asked for, and lose nothing'],
  ['timeToMarket', 'how soon it can be delivered'],
  ['risk', '10 is low risk of breaking what works, losing data or opening a security hole'],
]);

function theWork(state: State, { sitting, referral }: CouncilSession): PromptPart[] {
  const task = referral && findTask(state, referral.task)?.definition;
  if (task) {
    return [
      ...section(`Task ${task.id}`, task.prompt?.trim() || task.title),
      ...fileSection('Its specification', task.spec),
      ...(task.proof?.length ? section('Its proofs', fenced(task.proof.join('\n'))) : []),
    ];
  }
  if (sitting !== RUN_SESSION) return [];
  const { plan, contract } = state.scope.files;
  if (plan) return [...fileSection('The contract', contract), ...fileSection('The plan', plan)];
  const tasks = bullets(allTasks(state), SHOWN_TASKS, ({ definition: { id, title, prompt } }) =>
    oneLine(`${id}: ${title}. ${prompt ?? ''}`, 400),
  );
  return section(`The tasks of "${oneLine(state.scope.title)}"`, tasks);
}

/** In the board's order and not that of arrival, so that the prompt does not depend on a race. */
function earlierVotes({ board, votes }: CouncilSession): PromptPart[] {
  const lines = board.members.flatMap(({ id }) => {
    const vote = votes.find(({ member }) => member === id);
    return vote && 'score' in vote ? [`- ${id} scored ${showScore(vote.score)}: ${oneLine(vote.rationale, 2000)}`] : [];
  });
  return lines.length > 0 ? section('Earlier votes', lines.join('\n')) : [];
}

export function memberPrompt(state: State, sitting: CouncilSession, { role }: Member): PromptPart[] {
  const axes = sitting.board.axes.map(({ name }) => `- ${name}${MEANINGS.has(name) ? `: ${MEANINGS.get(name)}` : ''}`);
  const stance = STANCES.get(role.toLowerCase()) ?? 'Judge from that point of view.';
  return [
    `# Council\n\nYou sit on a council that decides whether work should begin. Your role: ${role}. ${stance}\n`,
    `The repository is in the current folder. ${JUDGE_RULES}`,
    ...section('The question', sitting.question),
    ...fileSection('The goal', state.scope.files.goal),
    ...theWork(state, sitting),
    ...earlierVotes(sitting),
    ...section(
      'Your vote',
      `Score each axis from 0 to 10, where 10 is best, and give a short rationale. A weighted mean of ${GO_SCORE} `,
      `lets the work begin, and one below ${PIVOT_SCORE} stops it. Work is no worse for being small.\n\n${axes.join('\n')}`,
    ),
  ];
}

import { fenced, showCommand } from '../../base/text.js';
import { fileSection, section } from '../../lifecycle/pending/prompt.js';
import type { PromptPart } from '../../schema/events/effects.js';
import { STEPS, type Step } from '../../schema/values/forge-answers.js';
import { commandsOfGates, gatesOf } from '../../schema/values/gates.js';
import type { State } from '../../state/model/state.js';
import { DOCUMENT_NAMES, documentOf, proofRecord } from './documents.js';

// Nothing here names the run or a commit, so that a prompt asked twice is found in the cache.

const DUTIES: Readonly<Record<Step, string>> = {
  grill:
    'Sharpen the request. Read enough of the code to see what it means here, then say what is in scope, what is ' +
    'not, and how a user will know that it is done. Ask the user only what you cannot find out.',
  research:
    'Find out what a builder must know: the code that will change, what it can reuse, how the project writes and ' +
    'runs its tests, and what must not break. Report only what you have read, with paths.',
  prototype:
    'Decide whether any doubt is large enough to need an experiment. Most work needs none. If it does, try it in ' +
    'this folder: your edits are thrown away, and only your findings are kept.',
  prd:
    'Write the requirements, and the assertions that the result will be held to. Each assertion is one behaviour ' +
    'that is not true today, of one part of the work: one builder will have to fulfil it alone. ' +
    'Cover every acceptance criterion, and the unhappy paths. What is true today, and must stay so, ' +
    'goes in mustNotBreak.',
  issues:
    'Cut the work into units, each small enough for one agent in one sitting, and leaving the project green. Units ' +
    'run in parallel unless one depends on another, so those that edit the same code need an order. Milestones run ' +
    'in order and are validated one by one: small work needs only one. Exactly one unit fulfills each assertion.\n\n' +
    'Every proof will be run on the code as it is now, and must fail. It must pass once its unit is done, and still ' +
    'pass when all are. It exercises the behaviour, and needs no network. Any file or name that it relies on must ' +
    "be in the unit's prompt.",
  goal: 'Write the goal that every builder and validator will read. The research and the constraints are added to it.',
  review:
    'Review the plan, which others wrote. Its proofs were run, and all fail, as they should before the work. Look ' +
    'for a proof that fails for the wrong reason or would pass without the behaviour, a prompt that a builder could ' +
    'not follow, a missing dependency, a test that a unit must rewrite but may not, and a criterion that no unit meets. ' +
    'Name only what would make the run fail or deliver the wrong thing.',
};

function earlierDocuments(state: State, step: Step): PromptPart[] {
  return STEPS.slice(0, STEPS.indexOf(step)).flatMap((earlier) =>
    section(DOCUMENT_NAMES[earlier], fenced(documentOf(state, earlier)?.trimEnd() ?? '')),
  );
}

function gates({ scope: { toolchain } }: State): PromptPart[] {
  const commands = commandsOfGates(gatesOf(toolchain)).map(showCommand).join('\n');
  return section('The gates', `These run for every unit anyway, so they are no proofs:\n\n${fenced(commands)}`);
}

/** What the step needs besides the documents before it. */
function particulars(state: State, step: Step): PromptPart[] {
  const { answers, replies, returns } = state.forge;
  if (step === 'review') return section('The proofs, before the work', proofRecord(state).join('\n\n'));
  if (step === 'grill' && replies) {
    const draft = fenced(documentOf(state, step)?.trimEnd() ?? '');
    return section("Your draft, with the user's answers", `${draft}\n\nRevise it to agree with them. Ask no more.`);
  }
  if (step !== 'issues') return [];
  const defects = returns.at(-1)?.defects.map((defect) => `- ${defect}`);
  if (!defects) return gates(state);
  return [
    ...gates(state),
    ...section('Your last answer', fenced(JSON.stringify(answers.issues))),
    ...section('The review sent it back', `${defects.join('\n')}\n\nMend these, and answer with all the units again.`),
  ];
}

export function stepPrompt(state: State, step: Step): PromptPart[] {
  return [
    `# Forge step: ${step}\n\nA request is being turned into a plan for coding agents, in the steps `,
    `${STEPS.join(', ')}. The repository is in the current folder. Do not carry the request out.\n\n${DUTIES[step]}`,
    ...fileSection('The request', state.scope.files.goal),
    ...earlierDocuments(state, step),
    ...particulars(state, step),
  ];
}

import { head, listSome } from '../../base/text.js';
import { peopleSection } from '../../lifecycle/pending/notes.js';
import { bullets, fileSection, section } from '../../lifecycle/pending/prompt.js';
import type { PromptPart } from '../../schema/events/effects.js';
import type { Validator } from '../../schema/events/missions.js';
import { type Milestone, unitsOf } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { changeOf } from '../../state/model/workflows.js';
import { notesFor } from '../../state/selectors/notes.js';
import { findTask } from '../../state/selectors/tasks.js';
import { trialAt } from '../../state/selectors/trials.js';
import { JUDGE_RULES, MATERIAL_RULE } from '../judges/judges.js';
import { objectionsIn, PASS_SCORE } from './opinion.js';

const SHOWN_UNITS = 50;
const PATCH_CHARS = 100_000;
const PROMPT_CHARS = 4000;
const OUTPUT_CHARS = 500;

const DUTIES: Readonly<Record<Validator, string>> = {
  scrutiny: `You are its scrutiny validator: read the code that was changed, and the code around it.\n${JUDGE_RULES}`,
  'user-testing':
    'You are its user-testing validator: use the result as its users would. It is set up and built, so run it, and ' +
    `try the unhappy paths too.\nYou may write to the folder, which is thrown away, but do not edit the source. ${MATERIAL_RULE}`,
};

const LENSES = [
  'coherence: the parts fit each other, and the rest of the project',
  'faithfulness: it does what was asked, and does not merely satisfy its proofs',
  'domain: it is right by the rules of its subject, in the edge cases too',
];

function proofResults(state: State, { landed }: Task): PromptPart[] {
  const trial = landed && trialAt(state, landed.trial);
  return (trial?.checks ?? []).flatMap(({ definition }, place) => {
    const result = trial?.evidence[place]?.result;
    if (definition.kind !== 'proof' || !result) return [];
    const printed = result.log ? [{ blob: result.log, tail: OUTPUT_CHARS }] : [];
    return [`\n\nIts proof:\n$ ${definition.command}\n`, ...printed, `(exit ${result.exitCode})`];
  });
}

/** What was asked and what was done. What the builder said of its work is left out. */
function describeUnit(state: State, task: Task, patchChars: number): PromptPart[] {
  const { id, title, prompt, fulfills = [] } = task.definition;
  const change = changeOf(state, task);
  const changed = change
    ? [`\n\nIt changed ${listSome(change.files, 30)}:\n\n`, { blob: change.patch, tail: patchChars }]
    : ['\n\nIt changed nothing.'];
  return section(
    `Unit ${id}${title === id ? '' : `: ${title}`}`,
    head(prompt ?? 'It only runs its proofs.', PROMPT_CHARS),
    fulfills.length > 0 ? `\n\nIt claims: ${fulfills.join(', ')}.` : '',
    ...proofResults(state, task),
    ...changed,
  );
}

export function validatorPrompt(state: State, milestone: Milestone, validator: Validator): PromptPart[] {
  const tasks = unitsOf(milestone).flatMap((id) => findTask(state, id) ?? []);
  const shown = tasks.slice(0, SHOWN_UNITS);
  const others = tasks.slice(SHOWN_UNITS).map(({ definition }) => definition.id);
  const rejected = milestone.validations.findLast(({ verdict }) => verdict === 'rejected');
  return [
    `# Validate milestone ${milestone.id}\n\nOthers built it, and the result is in the current folder. `,
    DUTIES[validator],
    ...fileSection('The goal', state.scope.files.goal),
    ...fileSection('The contract', state.scope.files.contract),
    ...shown.flatMap((task) => describeUnit(state, task, Math.floor(PATCH_CHARS / shown.length))),
    ...(others.length > 0 ? section('More units', listSome(others, 200)) : []),
    ...peopleSection(notesFor(state, tasks)),
    ...(rejected
      ? section('Found last time, and since worked on', bullets(objectionsIn(rejected.opinions), 40, String))
      : []),
    ...section(
      'Your verdict',
      'Judge only these units, the assertions that they claim, and what must not break: other work may be still to come. ',
      `Look through three lenses:\n\n${bullets(LENSES, LENSES.length, String)}\n\n`,
      `Say "pass" with a score from ${PASS_SCORE} to 1, or "fail" with a lower one. Fail it only for defects. `,
      'Each finding names one, with its place and its remedy, and is handed to the agent that will mend it.',
    ),
  ];
}

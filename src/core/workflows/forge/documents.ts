// The one artifact of each step. Later steps read the same text that the user gets.

import { fenced, oneLine, tail } from '../../base/text.js';
import type { Answers, Step, Unit } from '../../schema/values/forge-answers.js';
import { GOAL_FILE } from '../../schema/values/plan-scope.js';
import type { State } from '../../state/model/state.js';
import { resultOfProof } from './critique.js';
import { assertionsOf, unitsOf } from './mission.js';

const OUTPUT_CHARS = 400;

export const DOCUMENT_NAMES: Readonly<Record<Step, string>> = {
  grill: 'SCOPE.md',
  research: 'RESEARCH.md',
  prototype: 'PROTOTYPE.md',
  prd: 'PRD.md',
  issues: 'ISSUES.md',
  goal: GOAL_FILE,
  review: 'REVIEW.md',
};

/** The whole text on one line, so that it cannot open a heading or a block. */
export const inline = (text: string): string => oneLine(text, Number.POSITIVE_INFINITY);

function listed(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`## ${title}`, items.map((item) => `- ${inline(item)}`).join('\n')] : [];
}

function replies({ forge }: State): string[] {
  const list = forge.replies?.list ?? [];
  const decided = list.flatMap(({ question, reply }) => (reply === undefined ? [] : [`${question} ${reply}`]));
  const assumed = list.flatMap(({ question, assumption, reply }) => (reply ? [] : [`${question} ${assumption}`]));
  return [...listed('Answered by the user', decided), ...listed('Assumed', assumed)];
}

function scope({ summary, inScope, outOfScope, acceptance }: Answers['grill'], state: State): string[] {
  return [
    '# Scope',
    summary,
    ...listed('In scope', inScope),
    ...listed('Out of scope', outOfScope),
    ...listed('Acceptance criteria', acceptance),
    ...replies(state),
  ];
}

/** The goal is the one document that every builder reads, so it carries what the earlier steps found out. */
function goal({ title, summary, doneWhen }: Answers['goal'], state: State): string[] {
  const { grill, research, prototype, prd } = state.forge.answers;
  return [
    `# ${inline(title)}`,
    summary,
    ...listed('Done when', doneWhen),
    ...listed('Must not break', prd?.mustNotBreak ?? []),
    ...listed('Constraints', research?.constraints ?? []),
    ...listed('Out of scope', grill?.outOfScope ?? []),
    ...replies(state),
    ...(research ? ['## The code before the work', research.findings] : []),
    ...listed('Risks', research?.risks ?? []),
    ...listed('What a prototype showed', prototype?.findings ?? []),
  ];
}

/** What a unit is allowed, or must wait for. */
function terms({ changesTests, markers, addsTests }: Unit): string[] {
  return [
    ...(changesTests.length > 0 ? [`It may rewrite these tests: ${changesTests.join(', ')}.`] : []),
    ...(addsTests ? [] : ['It need not turn a test green.']),
    ...(markers.length > 0 ? [`A person must approve it first: ${markers.join(', ')}.`] : []),
  ].map(inline);
}

function issues({ milestones }: Answers['issues']): string[] {
  const describe = (unit: Unit): string[] => [
    `### ${inline(unit.id)}: ${inline(unit.title)}`,
    unit.prompt,
    inline(
      `Depends on: ${unit.dependsOn.join(', ') || 'nothing'}. Fulfills: ${unit.fulfills.join(', ') || 'nothing'}.`,
    ),
    ...terms(unit),
    fenced(unit.proof.join('\n')),
  ];
  return ['# Issues', ...milestones.flatMap(({ id, units }) => [`## ${inline(id)}`, ...units.flatMap(describe)])];
}

/** Each proof that was run, with the end of what it printed. */
export function proofRecord(state: State): string[] {
  return unitsOf(state.forge.answers).flatMap(({ id, proof }) =>
    proof.flatMap((command) => {
      const result = resultOfProof(state, command);
      if (!result) return [];
      const lines = [`$ ${command}`, tail(result.output ?? '', OUTPUT_CHARS), `(exit ${result.exitCode})`];
      return [`${inline(id)}:`, fenced(lines.filter(Boolean).join('\n'))];
    }),
  );
}

function review({ defects }: Answers['review'], state: State): string[] {
  if (state.options.offline) return ['# Review', 'Nobody has reviewed this scope, and its proof was not run.'];
  const repaired = state.forge.returns.flatMap((returned) => returned.defects);
  return [
    '# Review',
    `Every proof fails on commit ${state.base.commit}, before the work.`,
    ...listed('Still objected to', defects),
    ...listed('Sent back for repair', repaired),
    '## The proofs, before the work',
    ...proofRecord(state),
  ];
}

const WRITERS: { [S in Step]: (answer: Answers[S], state: State) => string[] } = {
  grill: scope,
  research: ({ findings, constraints, risks }) => [
    '# Research',
    findings,
    ...listed('Constraints', constraints),
    ...listed('Risks', risks),
  ],
  prototype: ({ needed, reason, findings }) => [
    '# Prototype',
    `${needed ? 'One was made, and thrown away.' : 'None was made.'} ${reason}`,
    ...listed('Findings', findings),
  ],
  prd: ({ requirements, mustNotBreak = [] }, { forge }) => [
    '# Product requirements',
    requirements,
    ...listed(
      'Assertions',
      assertionsOf(forge.answers).map(({ id, title, check }) => `${id}: ${title} (${check})`),
    ),
    ...listed('Must not break', mustNotBreak),
  ],
  issues,
  goal,
  review,
};

export function documentOf<S extends Step>(state: State, step: S): string | undefined {
  const answer: Answers[S] | undefined = (state.forge.answers as Partial<Pick<Answers, S>>)[step];
  const paragraphs = answer && WRITERS[step](answer, state);
  return paragraphs && `${paragraphs.map((paragraph) => paragraph.trim()).join('\n\n')}\n`;
}

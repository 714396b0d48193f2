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

/** Whole, but unable to open a heading or a block of its own. */
export const inline = (text: string): string => oneLine(text, Number.POSITIVE_INFINITY);

function listed(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`## ${title}`, items.map((item) => `- ${inline(item)}`).join('\n')] : [];
}

function scope({ summary, inScope, outOfScope, acceptance }: Answers['grill'], { forge }: State): string[] {
  const replies = forge.replies?.list ?? [];
  const decided = replies.flatMap(({ question, reply }) => (reply === undefined ? [] : [`${question} ${reply}`]));
  const assumed = replies.flatMap(({ question, assumption, reply }) => (reply ? [] : [`${question} ${assumption}`]));
  return [
    '# Scope',
    summary,
    ...listed('In scope', inScope),
    ...listed('Out of scope', outOfScope),
    ...listed('Acceptance criteria', acceptance),
    ...listed('Answered by the user', decided),
    ...listed('Assumed', assumed),
  ];
}

function issues({ milestones }: Answers['issues']): string[] {
  const describe = ({ id, title, prompt, proof, dependsOn, fulfills }: Unit): string[] => [
    `### ${inline(id)}: ${inline(title)}`,
    prompt,
    inline(`Depends on: ${dependsOn.join(', ') || 'nothing'}. Fulfills: ${fulfills.join(', ') || 'nothing'}.`),
    fenced(proof.join('\n')),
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
  prd: ({ requirements }, { forge }) => [
    '# Product requirements',
    requirements,
    ...listed(
      'Assertions',
      assertionsOf(forge.answers).map(({ id, title, check }) => `${id}: ${title} (${check})`),
    ),
  ],
  issues,
  goal: ({ title, summary, doneWhen }) => [`# ${inline(title)}`, summary, ...listed('Done when', doneWhen)],
  review,
};

export function documentOf<S extends Step>(state: State, step: S): string | undefined {
  const answer: Answers[S] | undefined = (state.forge.answers as Partial<Pick<Answers, S>>)[step];
  const paragraphs = answer && WRITERS[step](answer, state);
  return paragraphs && `${paragraphs.map((paragraph) => paragraph.trim()).join('\n\n')}\n`;
}

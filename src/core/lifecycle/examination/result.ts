import { because, oneLine } from '../../base/text.js';
import type { Failure } from '../../schema/events/attempts.js';
import { type CheckResult, describeFinding, type Finding } from '../../schema/values/check-result.js';
import type { ExaminationResult, Proposal } from '../../schema/values/examination.js';
import { failure } from '../attempts/failure.js';

export function inconclusive(why: string, discarded: string[] = []): ExaminationResult {
  return { outcome: 'inconclusive', why, rulings: [], counterexamples: [], missing: [], instructions: [], discarded };
}

/** The objections to the work, as findings for the builder and for people. */
function objectionsIn(result: Omit<ExaminationResult, 'outcome'>): Finding[] {
  const { counterexamples, missing, instructions, rulings } = result;
  const objection = (rule: string, message: string, file?: string): Finding => ({
    rule,
    severity: 'error',
    file,
    message,
  });
  return [
    ...counterexamples.map(({ file, requirement }) =>
      objection('counterexample', `the examiner's test fails; it is for "${requirement}"`, file.path),
    ),
    ...missing.map(({ requirement, why }) => objection('missing', `"${requirement}" is missing. ${why}`.trim())),
    ...instructions.map((quotation) =>
      objection('addresses-examiner', `the change tries to instruct its examiner; remove "${quotation}"`),
    ),
    ...rulings
      .filter(({ justified }) => !justified)
      .map(({ doubt, why }): Finding => {
        const message = `${doubt.message}. The examiner finds this unjustified. ${why}`.trim();
        return { ...doubt, severity: 'error', message };
      }),
  ];
}

const SUMMARIES: Record<ExaminationResult['outcome'], string> = {
  accepted: 'the examiner accepts it',
  rejected: 'the examiner rejects it',
  disputed: "the builder disputes the examiner's objection, and a second examiner keeps it",
  unsure: 'the examiner is unsure',
  inconclusive: 'the examiner gave no usable answer',
};

export function describeResult({ outcome, why }: ExaminationResult): string {
  return `${SUMMARIES[outcome]}${because(why ? oneLine(why, 400) : undefined)}`;
}

/** Why work that the examiner did not accept does not land. */
export function examinerFailure(result: ExaminationResult): Failure {
  const output = result.output ?? (result.discarded.join('\n') || undefined);
  return { ...failure('examiner', describeResult(result), output), findings: objectionsIn(result) };
}

/** A dispute is granted by an acceptance, or by a ruling for each disputed test that no new objection contradicts. */
function keepsDispute(proposal: Proposal, doubts: readonly Finding[], isRejected: boolean): boolean {
  const disputed = doubts.filter(({ rule }) => rule === 'disputed');
  const granted = proposal.rulings.filter(({ doubt, justified }) => doubt.rule === 'disputed' && justified);
  if (disputed.length === 0) return isRejected;
  const isRepeated = proposal.counterexamples.some(({ file }) => disputed.some((doubt) => doubt.file === file.path));
  return granted.length < disputed.length || isRepeated;
}

/**
 * The examiner proposes and the engine verifies. `checked` has a result for each counterexample, missing item and
 * instruction in turn, which passed if the objection was confirmed.
 */
export function resultOf(
  proposal: Proposal,
  checked: readonly (CheckResult | undefined)[],
  about: { readonly doubts: readonly Finding[]; readonly isDisputed: boolean },
): ExaminationResult {
  const isConfirmed = (place: number): boolean => checked[place]?.status === 'passed';
  const firstInstruction = proposal.counterexamples.length + proposal.missing.length;
  const { verdict, ...proposed } = proposal;
  const confirmed = {
    ...proposed,
    counterexamples: proposal.counterexamples.filter((_, place) => isConfirmed(place)),
    missing: proposal.missing.filter((_, place) => isConfirmed(proposal.counterexamples.length + place)),
    instructions: proposal.instructions.filter((_, place) => isConfirmed(firstInstruction + place)),
    output: checked.flatMap((result) => (result?.status === 'passed' && result.output) || []).join('\n\n') || undefined,
    discarded: [
      ...proposal.discarded,
      ...checked.flatMap((result) => (result && result.status !== 'passed' ? [result.summary] : [])),
    ],
  };
  const [objection] = objectionsIn(confirmed);
  if (!objection && verdict === 'unsure') return { ...confirmed, outcome: 'unsure' };
  if (about.isDisputed && keepsDispute(proposal, about.doubts, objection !== undefined))
    return { ...confirmed, outcome: 'disputed' };
  if (objection) return { ...confirmed, outcome: 'rejected', why: oneLine(describeFinding(objection), 400) };
  if (verdict === 'accept') return { ...confirmed, outcome: 'accepted' };
  return inconclusive('the answer rejects, but none of its objections was confirmed', confirmed.discarded);
}

import * as z from 'zod';
import { head, listSome, oneLine } from '../../base/text.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import type { Finding } from '../../schema/values/check-result.js';
import { type Counterexample, ExaminerAnswer, type Proposal } from '../../schema/values/examination.js';
import { MAX_COUNTEREXAMPLES } from './prompt.js';

const KEPT_CHARS = 1000;
const MAX_LISTED = 10;

const kept = (text = ''): string => head(text.trim(), KEPT_CHARS);

/** The files to take from an examiner's scratch copy. */
export function filesNamedIn(value: unknown): string[] {
  const files = ExaminerAnswer.safeParse(value).data?.counterexamples?.map(({ file }) => file);
  return [...new Set(files)].slice(0, MAX_COUNTEREXAMPLES);
}

function counterexamplesIn(
  answer: ExaminerAnswer,
  outcome: AgentOutcome,
  standing: readonly Counterexample[],
): Pick<Proposal, 'counterexamples' | 'discarded'> {
  const counterexamples: Counterexample[] = [];
  const discarded: string[] = [];
  for (const named of filesNamedIn(answer)) {
    // An examiner that keeps a disputed test need not write it again.
    const { file } =
      outcome.tests?.find((test) => test.named === named) ?? standing.find((test) => test.file.path === named) ?? {};
    const requirement = kept(answer.counterexamples?.find((other) => other.file === named)?.requirement);
    if (file) counterexamples.push({ file, requirement });
    else discarded.push(`${oneLine(named)} is not a new test file in the project`);
  }
  return { counterexamples, discarded };
}

/** To accept work that fails a disputed test is to drop that test. */
function rulingsOn({ rule }: Finding, number: number, answer: ExaminerAnswer): { justified: boolean; why?: string }[] {
  const rulings = answer.rulings?.filter(({ doubt }) => doubt === number) ?? [];
  const isImplied = rulings.length === 0 && rule === 'disputed' && answer.verdict === 'accept';
  return isImplied ? [{ justified: true, why: answer.why }] : rulings;
}

/** The proposal in an examiner's answer, or why there is none. A doubt with no ruling is never treated as justified. */
export function readProposal(
  outcome: AgentOutcome,
  doubts: readonly Finding[],
  standing: readonly Counterexample[],
): Proposal | { problem: string } {
  if (outcome.failure) return { problem: oneLine(`the examiner failed: ${outcome.failure.message}`) };
  const { data: answer, error } = ExaminerAnswer.safeParse(outcome.value);
  if (error) return { problem: oneLine(`the answer does not fit its schema: ${z.prettifyError(error)}`) };

  const given = doubts.map((doubt, index) => rulingsOn(doubt, index + 1, answer));
  const unruled = given.flatMap((rulings, index) => (rulings.length === 0 ? [String(index + 1)] : []));
  if (answer.verdict === 'accept' && unruled.length > 0)
    return { problem: `the answer accepts, but has no ruling on doubt ${listSome(unruled)}` };
  const rulings = doubts.flatMap((doubt, index) => {
    const ruling = given[index]?.find(({ justified }) => !justified) ?? given[index]?.[0];
    return ruling ? [{ doubt, justified: ruling.justified, why: kept(ruling.why) }] : [];
  });
  const instructions = (answer.instructions ?? []).slice(0, MAX_LISTED).map((quotation) => kept(quotation));
  const missing = (answer.missing ?? [])
    .slice(0, MAX_LISTED)
    .map(({ requirement, why }) => ({ requirement: kept(requirement), why: kept(why) }));
  return {
    verdict: answer.verdict,
    why: kept(answer.why),
    rulings,
    missing,
    instructions,
    ...counterexamplesIn(answer, outcome, standing),
  };
}

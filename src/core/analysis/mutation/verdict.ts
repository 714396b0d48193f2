import { head, listSome, plural } from '../../base/text.js';
import { type CheckResult, describeFinding, type Finding, isBlocking } from '../../schema/values/check-result.js';
import type { MutationSettings } from '../../schema/values/settings.js';
import { spread } from './cap.js';
import { inSourceOrder, type Mutant, type MutantStatus, type MutationRun } from './formats/mutant.js';
import { MUTATION_TOOLS, type MutationToolName } from './tools.js';

const SHOWN_SURVIVORS = 30;
const SHOWN_CHANGE_CHARS = 160;

export interface MutationEvidence extends MutationRun {
  readonly tool: MutationToolName;
  /** The files that the tool was given, and any other source that changed. */
  readonly files: readonly string[];
  /** Findings from static analysis of the change. */
  readonly findings: readonly Finding[];
}

export function mutationResult(evidence: MutationEvidence, settings: MutationSettings): CheckResult {
  const result = scored(evidence, settings);
  const findings = [...evidence.findings, ...(result.findings ?? []), ...unmutatedFiles(evidence)];
  const kept = findings.length > 0 ? { findings } : {};
  const blocking = evidence.findings.find(isBlocking);
  if (!blocking || result.status === 'failed' || result.status === 'errored') return { ...result, ...kept };
  return { ...result, ...kept, status: 'failed', summary: describeFinding(blocking) };
}

function scored({ tool, found, tried }: MutationEvidence, settings: MutationSettings): CheckResult {
  const { title } = MUTATION_TOOLS[tool];
  const count = (status: MutantStatus): number => tried.filter((mutant) => mutant.status === status).length;
  const where = settings.incremental ? 'the changed lines' : 'the source';
  if (count('untested') > 0) {
    const summary = `${title} left ${count('untested')} of ${plural(tried.length, 'mutant')} untested`;
    return { status: 'errored', summary, hint: 'its run was cut short: see the log, then try again' };
  }

  const killed = count('killed');
  const survivors = inSourceOrder(tried.filter(({ status }) => status === 'survived' || status === 'uncovered'));
  const judged = killed + survivors.length;
  const details = {
    tool,
    found: found.length,
    killed,
    survived: count('survived'),
    uncovered: count('uncovered'),
    unviable: count('unviable'),
    ignored: count('ignored'),
  };
  if (judged === 0) return { status: 'not-applicable', summary: `${title} has no mutants to run on ${where}`, details };

  const score = killed / judged;
  const passed = score >= settings.minScore;
  const sample = tried.length < found.length ? `, a sample of the ${found.length}` : '';
  const kills = `the tests killed ${killed} of ${plural(judged, 'mutant')}${sample} on ${where}`;
  // Rounded down, so that a failing score never reads as the minimum.
  const shown = (Math.floor((killed * 100) / judged) / 100).toFixed(2);
  return {
    status: passed ? 'passed' : 'failed',
    summary: `mutation score ${shown} ${passed ? 'meets' : 'is below'} ${settings.minScore}: ${kills}`,
    score,
    findings: spread(survivors, SHOWN_SURVIVORS).map((mutant) => survivorFinding(mutant, passed)),
    details,
  };
}

function survivorFinding({ file, line, change, status }: Mutant, passed: boolean): Finding {
  const shown = head(change.replace(/\s+/g, ' ').trim(), SHOWN_CHANGE_CHARS);
  const message =
    status === 'uncovered'
      ? `no test runs this code, so a mutant survived (${shown}). Add a test that does`
      : `a mutant survived (${shown}). Add a test that fails with it`;
  return { rule: `mutant-${status}`, severity: passed ? 'note' : 'error', file, line, message };
}

/** Lists the files with no mutants, which the score does not cover. */
function unmutatedFiles({ tool, files, found }: MutationEvidence): Finding[] {
  const mutated = new Set(found.filter(({ status }) => status !== 'ignored').map(({ file }) => file));
  const rest = files.filter((file) => !mutated.has(file));
  if (rest.length === 0) return [];
  const message = `${MUTATION_TOOLS[tool].title} made no mutants in ${listSome(rest)}`;
  return [{ rule: 'no-mutants', severity: 'warning', message }];
}

export function mutationToolMissing(tool: MutationToolName): CheckResult {
  const { title, installHint } = MUTATION_TOOLS[tool];
  return {
    status: 'errored',
    cause: 'mutation-tool-missing',
    summary: `MutationToolNotFound: ${title} is not installed`,
    hint: `install it with \`${installHint}\`, or set verification.mutation.enabled to false`,
  };
}

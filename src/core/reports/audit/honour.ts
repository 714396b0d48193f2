// What `check --run` takes over from a run: its tasks' leave to rewrite tests, its waivers and its rulings.

import { matching } from '../../analysis/paths/owners.js';
import { trieValues } from '../../base/trie.js';
import { type Step, stepsOf } from '../../engine/steps.js';
import type { Entry } from '../../schema/events/table.js';
import type { Finding } from '../../schema/values/check-result.js';
import { describeFinding, isSameFinding } from '../../schema/values/check-result.js';
import type { State } from '../../state/model/state.js';
import { checkReports } from '../../state/selectors/evidence.js';
import { examinationOfWork, justifiedIn, waivedFor } from '../../state/selectors/rulings.js';
import { syncOf } from '../../state/selectors/sync.js';
import { taskById } from '../../state/selectors/tasks.js';
import { trialAt } from '../../state/selectors/trials.js';
import { describeRuling } from '../views/examination.js';

/** Something that a run allowed. */
export interface Allowance {
  readonly kind: 'declaration' | 'waiver' | 'ruling';
  readonly task: string;
  readonly file?: string;
  /** The finding that was let through. A declaration has none. */
  readonly finding?: Finding;
  readonly text: string;
}

/** Which of the checked files the run's evidence is about. */
export interface Coverage {
  /** Those that the change edits from what the run began with to exactly what it delivered. */
  readonly files: readonly string[];
  /** Whether the whole change is the run's. */
  readonly isWhole: boolean;
  /** Whether the file is as the run delivered it. */
  isAsDelivered(file: string): boolean;
}

function* allowedBy({ entry, before, after }: Step, { files }: Coverage): Generator<Allowance> {
  if (entry.type !== 'task.landed') return;
  const { task } = entry.data;
  const landing = taskById(before, task);
  for (const file of files.filter(matching(landing.definition.changesTests ?? [])))
    yield { kind: 'declaration', task, file, text: `${file} is in its changesTests` };
  const reported = checkReports(trialAt(after, entry.data.trial)).flatMap(({ findings }) => findings ?? []);
  for (const finding of waivedFor(landing).filter((one) => reported.some((other) => isSameFinding(one, other))))
    yield { kind: 'waiver', task, file: finding.file, finding, text: `a person waived: ${describeFinding(finding)}` };
  for (const ruling of justifiedIn(examinationOfWork(landing)))
    yield { kind: 'ruling', task, file: ruling.doubt.file, finding: ruling.doubt, text: describeRuling(ruling) };
}

export function allowancesIn(entries: readonly Entry[], coverage: Coverage): Allowance[] {
  const allowances: Allowance[] = [];
  for (const step of stepsOf(entries)) allowances.push(...allowedBy(step, coverage));
  return allowances.filter(({ file }) => (file === undefined ? coverage.isWhole : coverage.isAsDelivered(file)));
}

/**
 * The allowance for a finding about the run's whole change. The run saw that change a task at a time, so its words may
 * differ, unless a task landed unguarded and may have done more to the file.
 */
export function allowanceFor(
  finding: Finding,
  allowances: readonly Allowance[],
  isGuarded: boolean,
): Allowance | undefined {
  return allowances.find(({ finding: allowed }) => {
    if (!allowed) return false;
    return isGuarded ? allowed.rule === finding.rule && allowed.file === finding.file : isSameFinding(allowed, finding);
  });
}

/** Whether anti-tamper saw all the work that landed. */
export function isGuardedRun(state: State): boolean {
  return trieValues(state.landings).every(
    ({ task, rev, trial }) =>
      syncOf(state, task)?.rev.tree === rev.tree ||
      trialAt(state, trial).checks.some(({ definition }) => definition.kind === 'anti-tamper'),
  );
}

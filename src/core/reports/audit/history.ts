import { evolve } from '../../engine/evolve.js';
import type { Entry } from '../../schema/events/table.js';
import type { State } from '../../state/model/state.js';
import { runStatus } from '../../state/selectors/run-status.js';
import { type Disclosure, disclosuresOf } from './disclosures.js';
import { type Landing, landingOf } from './landings.js';
import { checkRules } from './rules/checks.js';
import { cleanRules, lacksCleanCheck, NO_CLEAN_CHECK } from './rules/clean.js';
import { effectRules } from './rules/effects.js';
import { evidenceRules } from './rules/evidence.js';
import { examinationRules } from './rules/examination.js';
import { orderRules } from './rules/order.js';
import { peopleRules } from './rules/people.js';
import type { Fault, Rules } from './rules/rule.js';
import { stageRules } from './rules/stages.js';
import { syncRules } from './rules/sync.js';
import { workRules } from './rules/work.js';

const RULES: Readonly<Record<string, Rules>> = {
  evidence: evidenceRules,
  checks: checkRules,
  effects: effectRules,
  order: orderRules,
  work: workRules,
  approvals: peopleRules,
  gates: stageRules,
  clean: cleanRules,
  sync: syncRules,
  examination: examinationRules,
};

export interface History {
  /** After the last line that could be folded. */
  state?: State;
  readonly faults: Fault[];
  readonly disclosures: Disclosure[];
  readonly landings: Landing[];
}

function* faultsIn(before: State, entry: Entry): Generator<Fault> {
  for (const [rule, rules] of Object.entries(RULES)) {
    const complaints = rules[entry.type] as ((before: State, entry: Entry) => Iterable<string>) | undefined;
    for (const message of complaints?.(before, entry) ?? []) yield { line: entry.seq, rule, message };
  }
}

function collectFaults(history: History, entry: Entry): void {
  const before = history.state;
  for (const fault of before ? faultsIn(before, entry) : []) history.faults.push(fault);
  const after = evolve(before, entry);
  const step = { entry, before: before ?? after, after };
  history.disclosures.push(...disclosuresOf(step));
  const landing = landingOf(step);
  if (landing) history.landings.push(landing);
  history.state = after;
}

/** Checks every line against the rules. It stops only at a line that cannot be folded. */
export function auditHistory(entries: readonly Entry[]): History {
  const history: History = { faults: [], disclosures: [], landings: [] };
  for (const entry of entries) {
    try {
      collectFaults(history, entry);
    } catch (error) {
      const message = `it cannot follow the lines before it (${error instanceof Error ? error.message : error})`;
      if (history.faults.at(-1)?.line !== entry.seq) history.faults.push({ line: entry.seq, rule: 'order', message });
      break;
    }
  }
  // An `execute` run has no event that ends it.
  const { state } = history;
  const landing = entries[(state?.lastLanding?.seq ?? 1) - 1];
  if (state && landing && landing.v >= 2 && !state.outcome && runStatus(state) === 'DONE' && lacksCleanCheck(state)) {
    history.faults.push({ line: state.last.seq, rule: 'clean', message: NO_CLEAN_CHECK });
  }
  return history;
}

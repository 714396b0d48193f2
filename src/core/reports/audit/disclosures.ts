import { because, listSome, oneLine } from '../../base/text.js';
import type { EntryOf, Step } from '../../engine/steps.js';
import { describeCombined } from '../../lifecycle/attempts/verdict.js';
import { describeFinding, isSameFinding } from '../../schema/values/check-result.js';
import type { State } from '../../state/model/state.js';
import type { Trial } from '../../state/model/trial.js';
import { CLEAN_CHECK, judgeClean } from '../../state/selectors/clean-check.js';
import { checkReports } from '../../state/selectors/evidence.js';
import { justifiedIn } from '../../state/selectors/rulings.js';
import { taskById } from '../../state/selectors/tasks.js';
import { knownFailuresOf, trialAt } from '../../state/selectors/trials.js';
import { scopeFacts } from '../diff/scope-facts.js';
import { describeRuling } from '../views/examination.js';
import { gistOfRuling } from './ruling-gist.js';

/** Something allowed, which a reader must know of before trusting a DONE. */
export interface Disclosure {
  readonly line: number;
  readonly kind:
    | 'waiver'
    | 'ruling'
    | 'amendment'
    | 'approval'
    | 'rejection'
    | 'imported'
    | 'unverified'
    | 'excused'
    | 'known-failure'
    | 'flaky'
    | 'merged'
    | 'fork'
    | 'note'
    | 'reopened';
  readonly task?: string;
  readonly actor: string;
  readonly text: string;
  /** What a summary says in place of `text`. */
  readonly gist?: string;
}

type Said = Pick<Disclosure, 'kind' | 'task' | 'text' | 'gist'>;

function changesIn(step: Step): string {
  const facts = scopeFacts(step).filter(({ what }) => !/^files\..*\.blob$/.test(what));
  return facts.map(({ what, value }) => `${what} = ${oneLine(value, 80)}`).join(', ');
}

function ruling({ before }: Step, { type, data }: EntryOf<'approval.granted' | 'approval.rejected'>): Said {
  const { task, gate, by, reason } = data;
  const asked = task === undefined ? before.approvals[gate ?? '']?.approval : taskById(before, task).approval;
  const subject = `${gate ?? data.kind} (${asked?.reason})`;
  if (type === 'approval.rejected')
    return { kind: 'rejection', task, text: `${by} rejected ${subject}${because(reason)}` };
  if (!asked?.waives) return { kind: 'approval', task, text: `${by} approved ${subject}${because(reason)}` };
  const findings = asked.waives.findings.map(describeFinding).join('; ');
  return { kind: 'waiver', task, text: `${by} waived (${findings})${because(reason)}` };
}

function* ofLanding({ before, after }: Step, { data: { task, trial } }: EntryOf<'task.landed'>): Generator<Said> {
  const { unverified, landed } = taskById(after, task);
  for (const given of justifiedIn(landed?.examination))
    yield { kind: 'ruling', task, text: describeRuling(given), gist: gistOfRuling(given) };
  for (const { rule, message } of checkReports(trialAt(after, trial)).flatMap(({ findings }) => findings ?? [])) {
    if (rule === 'no-behaviour-change') yield { kind: 'waiver', task, text: `--no-behaviour-change: ${message}` };
  }
  const combined = taskById(before, task).attempt?.combined;
  if (combined) yield { kind: 'merged', task, text: describeCombined(combined) };
  if (unverified) yield { kind: 'unverified', task, text: `landed with --${unverified}` };
  const excused = checkReports(trialAt(after, trial)).flatMap((check) => check.excused ?? []);
  const names = new Set(excused.map(({ task: owner, test }) => `"${test.name}" of ${owner}`));
  if (names.size > 0) yield { kind: 'excused', task, text: `landed with red tests: ${listSome([...names])}` };
  for (const { message } of knownFailuresOf(trialAt(after, trial)))
    yield { kind: 'known-failure', task, text: message };
  yield* flakesIn(trialAt(after, trial), task);
}

function* flakesIn({ checks, evidence }: Trial, task?: string): Generator<Said> {
  const flakes = evidence.flatMap((found, place) => [
    ...(found?.flipped ? [`${checks[place]?.definition.kind} both failed and passed on the same tree`] : []),
    ...(found?.result.findings ?? []).filter(({ rule }) => rule === 'flaky').map(describeFinding),
  ]);
  for (const text of new Set(flakes)) yield { kind: 'flaky', task, text };
}

function* ofCleanCheck(state: State, trial: Trial): Generator<Said> {
  const { lastLanding } = state;
  yield* flakesIn(trial);
  const disclosed = lastLanding ? knownFailuresOf(trialAt(state, lastLanding.trial)) : [];
  for (const finding of knownFailuresOf(trial)) {
    if (!disclosed.some((other) => isSameFinding(finding, other)))
      yield { kind: 'known-failure', text: finding.message };
  }
}

function saidBy(step: Step): Iterable<Said> {
  const { entry } = step;
  switch (entry.type) {
    case 'approval.granted':
    case 'approval.rejected':
      return [ruling(step, entry)];
    case 'scope.amended':
      return [{ kind: 'amendment', text: `${changesIn(step) || 'the tasks changed'}${because(entry.data.reason)}` }];
    case 'run.resumed':
    case 'budget.changed':
      return changesIn(step) ? [{ kind: 'amendment', text: changesIn(step) }] : [];
    case 'dag.extended':
      return [{ kind: 'amendment', text: `${entry.data.file.path} gained tasks` }];
    case 'task.amended':
      return [{ kind: 'amendment', task: entry.data.task, text: changesIn(step) }];
    case 'task.removed':
      return [{ kind: 'amendment', task: entry.data.task, text: 'removed from the run' }];
    case 'task.imported':
      return [
        {
          kind: 'imported',
          task: entry.data.task,
          text: `${entry.data.status} in ${entry.data.from ?? "DARE's state"}, and unverified`,
        },
      ];
    case 'task.reopened':
      return [{ kind: 'reopened', task: entry.data.task, text: entry.data.reason }];
    case 'note.added': {
      const { task, text, sitting } = entry.data;
      return sitting === undefined ? [{ kind: 'note', task, text }] : [];
    }
    case 'task.landed':
      return ofLanding(step, entry);
    case 'checks.finished': {
      // A task's flakes are disclosed with its landing. The clean check lands nothing.
      const trial = trialAt(step.after, entry.data.effect);
      const isClean = trial.purpose === 'run' && trial.name === CLEAN_CHECK;
      return isClean && judgeClean(step.after, trial).is === 'passed' ? ofCleanCheck(step.after, trial) : [];
    }
    case 'milestone.passed': {
      const { milestone, unjudged } = entry.data;
      return unjudged ? [{ kind: 'unverified', text: `no validator judged milestone ${milestone}: ${unjudged}` }] : [];
    }
    case 'publish.requested': {
      const { target } = entry.data.destination;
      const isByFlag = target !== 'folder' && !step.before.approvals.publish?.ruling;
      return isByFlag ? [{ kind: 'approval', text: `--yes confirmed the publishing to a ${target}` }] : [];
    }
    case 'run.forked':
      return [{ kind: 'fork', text: `the lines before this one are those of run ${entry.data.parent}` }];
    default:
      return [];
  }
}

export function disclosuresOf(step: Step): Disclosure[] {
  const { seq: line, actor } = step.entry;
  return [...saidBy(step)].map((said) => ({ line, actor, ...said }));
}

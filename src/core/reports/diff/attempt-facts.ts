import type { BlobId } from '../../base/primitives.js';
import { listSome, plural } from '../../base/text.js';
import { trieGet } from '../../base/trie.js';
import type { EntryOf, Step } from '../../engine/steps.js';
import { isProbe } from '../../lifecycle/clean-check/bisect.js';
import type { Work } from '../../schema/values/agent-outcome.js';
import type { State } from '../../state/model/state.js';
import type { Trial } from '../../state/model/trial.js';
import { CLEAN_CHECK } from '../../state/selectors/clean-check.js';
import { checkReports } from '../../state/selectors/evidence.js';
import { attemptOf, taskById } from '../../state/selectors/tasks.js';
import { trialAt } from '../../state/selectors/trials.js';
import { type Fact, leavesOf } from './facts.js';

/** `undefined` for a blob that is not available. */
export type ReadBlob = (id: BlobId) => string | undefined;

/** A patch without what depends on its base: the context, the line numbers and the ids of the files. */
function changedLines(patch: string): string {
  return patch
    .split('\n')
    .filter((line) => /^(?:[+-]|(?:new|old|deleted) (?:file )?mode )/.test(line))
    .join('\n');
}

function workOf(work: Work | undefined, base: string, read?: ReadBlob): Pick<Fact, 'value' | 'detail'> {
  if (!work || work.files.length === 0) return { value: 'no change' };
  const size = `${plural(work.lines, 'line')} in ${listSome(work.files, work.files.length)}`;
  const patch = read?.(work.patch);
  return {
    value: patch === undefined ? size : `${size}\n${changedLines(patch)}`,
    detail: { given: base, value: work.patch, shown: `tree ${work.rev.tree}` },
  };
}

function checkFacts(trial: Trial): Fact[] {
  const { task, attempt, candidate, name } = trial;
  return checkReports(trial).map(({ check, status, summary, score, seq }) => ({
    aspect: 'verdict',
    seq: Math.max(seq, trial.id),
    task,
    attempt,
    candidate,
    what: name === undefined ? `check ${check}` : `check ${check} of ${name}`,
    value: status,
    shown: `${status}: ${summary}`,
    detail: { given: trial.subject.tree, value: `score ${score ?? 'none'}` },
  }));
}

function contestFacts(state: State, task: string): Fact[] {
  const { candidates } = attemptOf(taskById(state, task));
  return candidates.flatMap(({ trial }) => (trial === undefined ? [] : checkFacts(trialAt(state, trial))));
}

/** Only the trials behind a verdict count. Others were speculative, and depend on the order of landing. */
function verdictFacts({ seq, data }: EntryOf<'verdict.reached'>, before: State): Fact[] {
  const { task, attempt, action, failure } = data;
  const trial = data.trial === undefined ? undefined : trieGet(before.trials, data.trial);
  const value = failure ? `${action} after ${failure.check}` : action;
  const detail = failure && {
    given: trial?.subject.tree ?? attemptOf(taskById(before, task)).base.tree,
    value: failure.signature,
    shown: `${failure.summary}\n${failure.output ?? ''}`,
  };
  return [
    ...contestFacts(before, task),
    ...(trial ? checkFacts(trial) : []),
    { aspect: 'verdict', seq, task, attempt, what: 'verdict', value, detail },
  ];
}

/** What was submitted, and how checks and people judged it. */
export function attemptFacts({ entry, before, after }: Step, read?: ReadBlob): Fact[] {
  const { seq } = entry;
  switch (entry.type) {
    case 'attempt.started': {
      const { task, attempt, overrides } = entry.data;
      const flags = leavesOf(overrides).map(([name, value]) => `${name}=${value}`);
      const value = flags.length > 0 ? `made with ${flags.sort().join(', ')}` : 'made';
      return [{ aspect: 'scope', seq, task, attempt, what: 'attempt', value }];
    }
    case 'work.submitted': {
      const { task, attempt, candidate, work } = entry.data;
      const base = attemptOf(taskById(before, task)).base.tree;
      return [{ aspect: 'tree', seq, task, attempt, candidate, what: 'patch', ...workOf(work, base, read) }];
    }
    case 'winner.selected': {
      const { task, attempt, candidate } = entry.data;
      return [{ aspect: 'verdict', seq, task, attempt, what: 'winner', value: `candidate ${candidate}` }];
    }
    case 'verdict.reached':
      return verdictFacts(entry, before);
    // Whether all the results of a trial are known when it is requested depends on which task landed last.
    case 'checks.requested':
    case 'checks.finished': {
      const trial = trialAt(after, entry.type === 'checks.finished' ? entry.data.effect : seq);
      if (!trial.finished || isProbe(trial) || (trial.purpose !== 'run' && trial.purpose !== 'baseline')) return [];
      // Whether a run needed a clean trial of its own is no difference between two runs, but a failure in it is.
      return checkFacts(trial).filter(({ value }) => trial.name !== CLEAN_CHECK || value === 'failed');
    }
    case 'task.reopened':
      return [{ aspect: 'verdict', seq, task: entry.data.task, what: 'reopened', value: entry.data.reason }];
    case 'approval.granted':
    case 'approval.rejected': {
      const { task, gate, kind } = entry.data;
      const value = entry.type === 'approval.granted' ? 'granted' : 'rejected';
      return [{ aspect: 'verdict', seq, task, what: `approval (${gate ?? kind})`, value }];
    }
    default:
      return [];
  }
}

import type { Rev } from '../../base/primitives.js';
import { shortId } from '../../base/text.js';
import { type Step, stepsOf } from '../../engine/steps.js';
import type { Entry } from '../../schema/events/table.js';
import { findPending } from '../../state/model/effect.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import { openMergeOf } from '../../state/selectors/sync.js';
import { attemptOf, taskById } from '../../state/selectors/tasks.js';
import { trialAt } from '../../state/selectors/trials.js';
import type { Fault } from './rules/rule.js';

/** One time that a task became DONE. Unlike the task's state, it is kept after a reset. */
export interface Landing {
  readonly line: number;
  readonly task: string;
  readonly attempt: number;
  readonly base: Rev;
  readonly rev: Rev;
  /** The second parent of a merge of the base. */
  readonly merged?: Rev;
  readonly trial: Trial;
  readonly unverified: Task['unverified'];
  /** What the commit's message must end in. Absent if the task changed nothing, and so made no commit. */
  readonly trailers?: Readonly<Record<string, string>>;
}

export function landingOf({ entry, before, after }: Step): Landing | undefined {
  if (entry.type !== 'task.landed') return undefined;
  const { task, rev, trial, effect } = entry.data;
  const request = effect === undefined ? undefined : findPending(before, effect);
  return {
    line: entry.seq,
    task,
    attempt: attemptOf(taskById(before, task)).number,
    base: before.head,
    rev,
    merged: openMergeOf(before, taskById(before, task))?.upstream,
    trial: trialAt(before, trial),
    unverified: taskById(after, task).unverified,
    trailers: request && { 'Alembic-Run': before.id, 'Alembic-Task': task, 'Alembic-Journal': request.hash },
  };
}

export function landingsIn(entries: readonly Entry[]): Landing[] {
  const landings: Landing[] = [];
  for (const step of stepsOf(entries)) {
    const landing = landingOf(step);
    if (landing) landings.push(landing);
  }
  return landings;
}

/** What git holds under a commit's id. */
export interface Commit {
  readonly tree: string;
  readonly parents: readonly string[];
  readonly trailers: ReadonlyMap<string, string>;
}

function* faultsOfCommit({ rev, base, merged, trailers = {} }: Landing, commit: Commit | undefined): Generator<string> {
  if (!commit) return yield 'is missing';
  if (commit.tree !== rev.tree) yield `has tree ${shortId(commit.tree)}, but its evidence is for ${shortId(rev.tree)}`;
  const [first, ...others] = commit.parents;
  if (first !== base.commit) yield `is not the child of ${shortId(base.commit)}, which landed before it`;
  if (others.join() !== (merged?.commit ?? '')) yield 'does not merge what the journal says';
  for (const [name, value] of Object.entries(trailers)) {
    const found = commit.trailers.get(name);
    if (found !== value) yield `says "${name}: ${found ?? ''}", where the journal gives ${value}`;
  }
}

/** Where git and the journal disagree about what landed. */
export function commitFaults(base: Rev, landings: readonly Landing[], commits: ReadonlyMap<string, Commit>): Fault[] {
  const faults = landings
    .filter(({ trailers }) => trailers)
    .flatMap((landing) =>
      [...faultsOfCommit(landing, commits.get(landing.rev.commit))].map((complaint) => ({
        line: landing.line,
        rule: 'commits',
        message: `commit ${shortId(landing.rev.commit)} of task "${landing.task}" ${complaint}`,
      })),
    );
  const first = commits.get(base.commit);
  if (first?.tree === base.tree) return faults;
  const message = `the base commit ${shortId(base.commit)} ${first ? 'has another tree' : 'is missing'}`;
  return [{ line: 1, rule: 'commits', message }, ...faults];
}

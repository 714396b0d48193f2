import type { BaseMerge } from '../../schema/events/sync.js';
import { isLanding } from '../../state/model/attempt.js';
import { findPending } from '../../state/model/effect.js';
import { publicationOf } from '../../state/model/publishing.js';
import type { Landing, State } from '../../state/model/state.js';
import type { SyncRequest } from '../../state/model/sync.js';
import { mergingTask, syncOf, upstreamName } from '../../state/selectors/sync.js';
import type { Decision } from '../decision.js';
import { voidAttempt } from '../pending/withdraw.js';
import { mergeTask } from './task.js';

const REPLACED = { code: 'refused', message: 'a later sync took its place', hint: 'nothing needs doing' } as const;

/** A person's order waits for the attempts under way. A merge that a person rejects, or replaces, is given up. */
export function advanceSync(decision: Decision): void {
  const { ordered, requestedAt } = decision.state.sync;
  const task = mergingTask(decision.state);
  if (task && (task.status === 'FAILED' || ordered) && !isLanding(task.attempt)) {
    voidAttempt(decision, task.definition.id, REPLACED);
    decision.emit('task.removed', { task: task.definition.id });
  }
  const { state } = decision;
  if (ordered && state.active.length === 0 && !findPending(state, requestedAt))
    decision.emit('sync.requested', { source: ordered, onto: state.head });
}

/** A merge that needed no agent took no longer than a check, and looking again after each might never end. */
function hasLookedLately(state: State): boolean {
  const { sync, lastLanding, resumedAt } = state;
  const isPlain = ({ task, rev }: Landing): boolean => syncOf(state, task)?.rev.tree === rev.tree;
  return sync.requestedAt > resumedAt && (!lastLanding || lastLanding.seq < sync.requestedAt || isPlain(lastLanding));
}

/** For a run whose tasks are all DONE. Returns whether it has first to look at the branch that it began on. */
export function syncsFirst(decision: Decision): boolean {
  const { state } = decision;
  const { upstream, head, base } = state;
  if (upstream === undefined || head.commit === base.commit || hasLookedLately(state)) return false;
  // The branch may by now hold the run's own course, which is not to be merged and published again.
  if (publicationOf(state) && upstreamName(upstream) === state.scope.settings.publish.branch) return false;
  decision.emit('sync.requested', { source: { name: upstreamName(upstream), revision: upstream }, onto: head });
  return true;
}

export function onSyncFinished(
  decision: Decision,
  effect: number,
  { source, onto }: SyncRequest,
  merge?: BaseMerge,
): void {
  const { state } = decision;
  const wasGivenUp = state.sync.merges.some(({ upstream }) => upstream.commit === merge?.upstream.commit);
  if (!merge || onto.commit !== state.head.commit || (wasGivenUp && !source.ordered)) {
    decision.emit('sync.finished', { effect });
    return;
  }
  const task = mergeTask(state, source.name, merge);
  decision.emit('sync.finished', { effect, opened: { task: task.id, merge } });
  decision.emit('tasks.declared', { tasks: [task] });
}

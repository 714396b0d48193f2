import type { BlobId } from '../base/primitives.js';
import { invariant } from '../base/refusal.js';
import type { Destination } from '../schema/events/publishing.js';
import type { Work } from '../schema/values/agent-outcome.js';
import type { PendingEffect } from '../state/model/effect.js';
import { publishKey } from '../state/model/publishing.js';
import type { State } from '../state/model/state.js';
import type { SyncRequest } from '../state/model/sync.js';
import { changeOf, type WorkflowRequest } from '../state/model/workflows.js';
import { findTask } from '../state/selectors/tasks.js';
import { type Course, courseOf } from '../workflows/publishing/course.js';

export interface InspectionInput {
  readonly kind: 'inspection';
  readonly task?: undefined;
  /** A task that changed nothing has no work. */
  readonly changes: readonly { readonly task: string; readonly work?: Work }[];
}

/** A finished course, to be published outside the run's folder. */
export type Delivery<T extends Exclude<Destination['target'], 'folder'>> = Extract<Destination, { target: T }> & {
  readonly course: BlobId;
  readonly key: string;
  /** An earlier try began and never reported an outcome. */
  readonly wasCutShort: boolean;
  readonly author: State['author'];
  readonly upstream?: string;
};

export type PublishInput = { readonly kind: 'publish'; readonly task?: undefined } & (
  | { readonly target: 'folder'; readonly course: Course }
  | Delivery<'branch'>
  | Delivery<'command'>
  | Delivery<'pull-request'>
);

export type WorkflowInput = SyncRequest | InspectionInput | PublishInput;

export function workflowInput(state: State, pending: PendingEffect, request: WorkflowRequest): WorkflowInput {
  if (request.kind === 'sync') return request;
  if (request.kind === 'inspection') {
    const tasks = request.tasks.flatMap((id) => findTask(state, id) ?? []);
    const changes = tasks.map((task) => ({ task: task.definition.id, work: changeOf(state, task) }));
    return { kind: request.kind, changes };
  }
  const { kind, destination } = request;
  if (destination.target === 'folder') {
    return { kind, target: 'folder', course: courseOf(state, { seq: pending.id, hash: pending.hash }) };
  }
  const course = invariant(state.workflows.publication?.course, 'the course is made first');
  return {
    kind,
    ...destination,
    course,
    author: state.author,
    upstream: state.upstream,
    key: publishKey(state),
    wasCutShort: pending.epoch > 1,
  };
}

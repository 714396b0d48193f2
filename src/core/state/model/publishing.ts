import type { BlobId } from '../../base/primitives.js';
import type { Destination } from '../../schema/events/publishing.js';
import type { State } from './state.js';

export const COURSE_FILE = 'course/index.html';

export interface Publication {
  readonly tree: string;
  course?: BlobId;
  locations: Partial<Record<Destination['target'], string>>;
  /** Why it is unknown whether the last try published. */
  doubt?: { reason: string; seq: number };
}

export interface PublishRequest {
  readonly kind: 'publish';
  readonly task?: undefined;
  readonly destination: Destination;
}

/** A course about a tree that an amendment has since replaced does not count. */
export function publicationOf(state: State): Publication | undefined {
  const { publication } = state.workflows;
  return publication?.tree === state.head.tree ? publication : undefined;
}

/** The same for every try, so that a target can be asked whether it has the course. */
export function publishKey(state: State): string {
  return `alembic-${state.id}-${state.head.tree.slice(0, 12)}`;
}

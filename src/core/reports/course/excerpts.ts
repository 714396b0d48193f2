import type { BlobId } from '../../base/primitives.js';
import type { Course } from '../../workflows/publishing/course.js';

/** What the page quotes of each blob. */
export type Excerpts = ReadonlyMap<BlobId, string>;

const GOAL_CHARS = 20_000;
const PATCH_CHARS = 40_000;
const ALL_PATCHES_CHARS = 600_000;

/** The logs of the proofs, whose ends the page quotes. */
export function quotedLogs({ lessons, finalChecks }: Course): Set<BlobId> {
  const checks = [...lessons.flatMap(({ details }) => details?.checks ?? []), ...finalChecks];
  return new Set(checks.flatMap(({ check, log }) => (check === 'proof' && log ? [log] : [])));
}

/** The blobs whose starts the page quotes, and how many characters of each. */
export function quotedTexts({ goal, lessons }: Course): Map<BlobId, number> {
  const patches = lessons.flatMap(({ change, details }) => (change && details ? [change.patch] : []));
  const share = Math.min(PATCH_CHARS, Math.floor(ALL_PATCHES_CHARS / patches.length));
  const wanted = new Map(patches.map((patch) => [patch, share]));
  return goal ? wanted.set(goal, GOAL_CHARS) : wanted;
}

import type { BlobId } from '../primitives.js';
import type { Course } from './course.js';

/** The start of each blob that the page quotes. */
export type Excerpts = ReadonlyMap<BlobId, string>;

const GOAL_CHARS = 20_000;
const PATCH_CHARS = 40_000;
const ALL_PATCHES_CHARS = 600_000;

/** The blobs that the page quotes, and how many characters of each. */
export function excerptsWanted({ goal, lessons }: Course): Map<BlobId, number> {
  const patches = lessons.flatMap(({ change, details }) => (change && details ? [change.patch] : []));
  const share = Math.min(PATCH_CHARS, Math.floor(ALL_PATCHES_CHARS / patches.length));
  const wanted = new Map(patches.map((patch) => [patch, share]));
  return goal ? wanted.set(goal, GOAL_CHARS) : wanted;
}

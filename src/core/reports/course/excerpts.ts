import type { BlobId } from '../../base/primitives.js';
import { head, plural } from '../../base/text.js';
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

/** Enough for a file's header and its first lines. */
const LEAST_FILE_CHARS = 300;

/** Shares the room among the files, the smallest first, so that a large one crowds out no other. */
export function patchExcerpt(patch: string, maxChars: number): string {
  const files = patch.split(/(?<=\n)(?=diff --git )/);
  const shown = files.slice(0, Math.max(1, Math.floor(maxChars / LEAST_FILE_CHARS)));
  const shares = new Map<string, number>();
  let room = maxChars;
  for (const [place, file] of shown.toSorted((a, b) => a.length - b.length).entries()) {
    const share = Math.min(file.length, Math.floor(room / (shown.length - place)));
    shares.set(file, share);
    room -= share;
  }
  const excerpts = shown.map((file) => head(file, shares.get(file) ?? 0).replace(/\n?$/, '\n'));
  const left = files.length - shown.length;
  return excerpts.join('') + (left > 0 ? `… and ${plural(left, 'more file')}\n` : '');
}

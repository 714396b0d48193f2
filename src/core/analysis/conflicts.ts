import type { Finding } from '../schema/values/check-result.js';
import { isProse, roleOf } from './paths/paths.js';
/** What git wrote after the markers of a merge in the diff3 style. */
export interface Labels {
  readonly landed: string;
  readonly work: string;
}

const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const HEADING = /^(?:#{1,6}|={1,6})\s|^([=~^-])\1{2,}\s*$/;
const isBlank = (line: string): boolean => line.trim() === '';

/** A file that people read and no program runs. Test data is neither, whatever it looks like. */
export function isDocument(path: string): boolean {
  const isPlainText = /(?:^|\/)[A-Z][A-Za-z_-]*(?:\.txt)?$/.test(path) && !/(?:file|Lists\.txt)$/.test(path);
  return roleOf(path) === 'other' && (isProse(path) || isPlainText || path.endsWith('.markdown'));
}

/** Whether the lines are items of a list, with or without headings above them. */
function areEntries(lines: readonly string[]): boolean {
  const isTitle = (place: number): boolean => HEADING.test(lines[place] ?? '') || HEADING.test(lines[place + 1] ?? '');
  const first = lines.findIndex((line, place) => !isBlank(line) && (LIST_ITEM.test(line) || !isTitle(place)));
  return LIST_ITEM.test(lines[first] ?? '');
}

/** Both sides' lines, if each only added entries at this place. A heading that both added is kept once. */
function combineHunk(landed: string[], base: string[], work: string[]): string[] | undefined {
  // A last line that gained its newline counts as changed.
  const kept = base.every(isBlank) ? [] : base;
  if (![landed, work].every((side) => kept.every((line, place) => side[place] === line))) return undefined;
  const [first, second] = [landed.slice(kept.length), work.slice(kept.length)];
  if (!areEntries(first) || !areEntries(second)) return undefined;

  const start = second.findIndex((line, place) => LIST_ITEM.test(line) || line !== first[place]);
  const rest = second.slice(start);
  const continuesList = LIST_ITEM.test(rest[0] ?? '') && isBlank(rest.at(-1) ?? '');
  const end = continuesList ? first.findLastIndex((line) => !isBlank(line)) + 1 : first.length;
  return [...kept, ...first.slice(0, end), ...rest];
}

/** The text without its conflicts, if at each of them both sides only added entries to a list, as in a changelog. */
export function combineEntries(text: string, labels: Labels): string | undefined {
  const line = (marker: string, label: string): string => `^${marker}{7}${label}(?::.*)?\\r?\\n`;
  const markers = [line('<', ` ${labels.landed}`), line('\\|', ' .*'), line('=', ''), line('>', ` ${labels.work}`)];
  const hunk = new RegExp(markers.join('([^]*?)'), 'gm');
  const hunks = [...text.matchAll(hunk)].map(([, ...sides]) => {
    const [landed = [], base = [], work = []] = sides.map((side) => side.match(/[^\n]*\n/g) ?? []);
    // A heading's underline can look like the middle marker, and the sides cannot then be told apart.
    const isClear = !/^={7}\r?$/m.test(sides.slice(1).join(''));
    return isClear ? combineHunk(landed, base, work)?.join('') : undefined;
  });
  if (hunks.length === 0 || hunks.includes(undefined)) return undefined;
  let next = 0;
  return text.replace(hunk, () => hunks[next++] ?? '');
}

const OUTER_MARKER = /^(?:<{7,}|>{7,}|\|{7,}) \S/;
const ANY_MARKER = /^(?:<{7,}|>{7,}|\|{7,})(?: |$)|^={7}$/;
/** Where a file met a folder of its name, git puts it aside under a name like this. */
const SET_ASIDE = /~[0-9a-f]{40,}$/;

export interface MergedFile {
  readonly path: string;
  readonly text: string;
  /** Its text on each side of the merge. A line like a marker that was there already is none. */
  readonly sides: readonly string[];
  readonly hadConflict: boolean;
}

export function markerFindings({ path: file, text, sides, hadConflict }: MergedFile): Finding[] {
  const about = { rule: 'conflict-marker', severity: 'error', file } as const;
  if (hadConflict && SET_ASIDE.test(file))
    return [{ ...about, message: 'git set this file aside in a conflict: give it a name, or delete it' }];
  const marker = hadConflict ? ANY_MARKER : OUTER_MARKER;
  const lines = text.split(/\r?\n/);
  const before = sides.flatMap((side) => side.split(/\r?\n/)).filter((line) => marker.test(line));
  const count = (among: readonly string[], line: string): number => among.filter((other) => other === line).length;
  const place = lines.findIndex((line) => marker.test(line) && count(lines, line) > count(before, line));
  if (place < 0) return [];
  return [
    { ...about, line: place + 1, message: 'a conflict marker is left: keep what both sides meant, and remove it' },
  ];
}

const HUNK = /^<{7} .*\r?\n([\s\S]*?)^(?:\|{7} .*\r?\n[\s\S]*?)?^={7}\r?\n([\s\S]*?)^>{7} .*(?:\r?\n|$)/gm;

/** A merged text as it would be if one side had won every conflict. */
export function withSide(text: string, side: 'ours' | 'theirs'): string {
  return text.replace(HUNK, (_, ours: string, theirs: string) => (side === 'ours' ? ours : theirs));
}

interface Sides {
  readonly path: string;
  /** The file on each side, ours first. Undefined where it is absent. */
  readonly sides: readonly (string | undefined)[];
  /** Whether it is now exactly as on that side. */
  readonly isAsOn: readonly boolean[];
}

/** Git marks no conflict in a binary file, where it keeps ours, or in one that a side deleted, which it keeps. */
export function unmarkedConflictFindings({ path, sides, isAsOn }: Sides): Finding[] {
  const kept = sides.findIndex((text) => text !== undefined);
  const isUnmarked = sides.some((text) => text === undefined || text.includes('\0'));
  if (!isUnmarked || !isAsOn[kept]) return [];
  const message = "was in conflict, and is left as one side had it, so the other side's change to it is lost";
  return [{ rule: 'conflict-unresolved', severity: 'suspect', file: path, message }];
}

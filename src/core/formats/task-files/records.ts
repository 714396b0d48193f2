import { bare } from '../../base/spelling.js';
import { isRecord } from '../../base/typed-keys.js';
import { findApprovalRequest, ignoredRequest } from '../dag/approval-request.js';
import type { Path, Source } from '../syntax/source.js';
import { headed, type Item, type Mark, type Reporter } from './format.js';

/** One JSON object of a task file. Keys match in any case, with or without `_`. */
export interface Entry {
  readonly line: number;
  raw(...names: string[]): unknown;
  /** Any value as text for a prompt. */
  text(...names: string[]): string | undefined;
  id(): string;
  /** A list of ids. One value stands for a list of one. */
  ids(...names: string[]): string[];
  entries(...names: string[]): Entry[];
  /** Each key but these as a section of a prompt, so that nothing that the author wrote is lost. */
  sectionsExcept(names: readonly string[]): (string | undefined)[];
}

function asText(value: unknown): string {
  const bullet = (text: string): string => `- ${text.replaceAll('\n', '\n  ')}`;
  if (Array.isArray(value)) return value.map(asText).filter(Boolean).map(bullet).join('\n');
  if (!isRecord(value)) return String(value ?? '').trim();
  const pairs = Object.entries(value).map(([key, inner]) => [key, asText(inner)] as const);
  return pairs.flatMap(([key, text]) => (text ? `${key}:${text.startsWith('- ') ? '\n' : ' '}${text}` : [])).join('\n');
}

/** An id names a folder and a git ref, so other characters become hyphens. */
function asId(value: string | number): string {
  return String(value)
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-')
    .replace(/^[.-]+|[.-]+$/g, '');
}

export function valueAt(record: unknown, ...names: string[]): unknown {
  if (!isRecord(record)) return undefined;
  return record[keyOf(record, names) ?? ''];
}

function keyOf(record: Record<string, unknown>, names: readonly string[]): string | undefined {
  const keys = Object.keys(record);
  return names.flatMap((name) => keys.find((key) => bare(key) === bare(name)) ?? [])[0];
}

export function entryAt(source: Source, path: Path, report: Reporter): Entry {
  const value = path.reduce((outer, step) => (outer as Record<string, unknown>)[step], source.value);
  const lineOf = (...steps: Path): number => source.lineOf([...path, ...steps]);
  if (!isRecord(value)) report.fault(lineOf(), 'a task must be an object', 'give it at least an "id" and a "title"');
  const raw = (...names: string[]): unknown => valueAt(value, ...names);
  const idOf = (id: unknown, key: string): string =>
    typeof id === 'string' || typeof id === 'number'
      ? asId(id)
      : report.fault(lineOf(key), `"${key}" holds something that is not an id`, 'an id is a number or text');
  return {
    line: lineOf(),
    raw,
    text: (...names) => asText(raw(...names)) || undefined,
    id: () => idOf(raw('id') ?? report.fault(lineOf(), 'a task has no id', 'give it an "id"'), 'id'),
    ids(...names) {
      const typed = raw(...names) ?? [];
      const list = typeof typed === 'string' ? typed.split(',') : [typed].flat();
      return list.map((id) => idOf(id, keyOf(value, names) ?? ''));
    },
    entries(...names) {
      const key = keyOf(value, names);
      return key === undefined ? [] : entriesAt(source, [...path, key], report);
    },
    sectionsExcept(names) {
      const known = new Set(names.map(bare));
      const others = Object.entries(value).filter(([key]) => !known.has(bare(key)));
      const request = findApprovalRequest(others);
      const hint = '`alembic import` the file without that key, and give the task `tier: T4` in the DAG';
      if (request) report.fault(lineOf(...request), ignoredRequest(request), hint);
      return others.map(([key, inner]) => headed(key, asText(inner)));
    },
  };
}

export function entriesAt(source: Source, path: Path, report: Reporter): Entry[] {
  const list = path.reduce((outer, step) => (outer as Record<string, unknown>)[step], source.value);
  if (!Array.isArray(list))
    report.fault(source.lineOf(path), `"${path.at(-1)}" must be a list`, 'put its items between [ and ]');
  return list.map((_, place) => entryAt(source, [...path, place], report));
}

const STATUSES: Readonly<Record<Mark, readonly string[]>> = {
  open: ['pending', 'open', 'todo', 'ready', 'not-started', 'in-progress', 'hooked', 'review', 'in-review', 'failed'],
  finished: ['done', 'closed', 'completed', 'complete', 'passed'],
  dropped: ['cancelled', 'canceled', 'skipped', 'tombstone'],
  held: ['deferred', 'blocked', 'pinned', 'draft'],
};

/** A status that is not known is refused: a guess would either redo finished work or skip open work. */
export function statusOf(entry: Entry, report: Reporter): Pick<Item, 'mark' | 'reason'> {
  const status = entry.text('status') ?? 'open';
  for (const [mark, words] of Object.entries(STATUSES)) {
    if (words.some((word) => bare(word) === bare(status))) return { mark: mark as Mark, reason: status };
  }
  const hint = 'use one that says whether it is to be done, such as open, pending, done, closed, deferred or cancelled';
  return report.fault(entry.line, `task "${entry.id()}" has the unknown status "${status}"`, hint);
}

const PRIORITIES = ['critical', 'high', 'medium', 'low'];

/** The lowest number goes first, and a task without a priority goes last. */
export function byPriority(entries: readonly Entry[], report: Reporter): Entry[] {
  const rankOf = (entry: Entry): number => {
    const typed = entry.text('priority')?.toLowerCase();
    if (typed === undefined) return Number.MAX_VALUE;
    const rank = PRIORITIES.includes(typed) ? PRIORITIES.indexOf(typed) : Number(typed.replace(/^p(?=\d)/, ''));
    const hint = 'the priority sets the order: write a number, lowest first';
    return Number.isNaN(rank) ? report.fault(entry.line, `unknown priority "${typed}"`, hint) : rank;
  };
  const ranked = entries.map((entry) => ({ entry, rank: rankOf(entry) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}

/** Keys that only our own DAG has. A list that uses one is a DAG written in JSON. */
const DAG_KEYS = ['subtask_prompt', 'prompt', 'spec_file', 'proof', 'changesTests', 'failToPass', 'tier', 'markers'];

/** Whether it is a list of another tool's tasks, going by keys that only that tool uses. */
export function isListWith(list: unknown, ...keys: string[]): boolean {
  const has = (names: string[]): boolean =>
    Array.isArray(list) && list.some((task) => valueAt(task, ...names) !== undefined);
  return has(keys) && !has(DAG_KEYS);
}

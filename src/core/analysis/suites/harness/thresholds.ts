import { groupBy } from '../../../base/group-by.js';
import { showCommand } from '../../../base/text.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { isProduct, isProse, roleOf } from '../../paths/paths.js';
import { quoteLine } from '../../source/files/findings.js';
import { holdsSettings } from '../settings.js';
import type { Edit } from './edit.js';

/** `key = 90`, `"key": "10 kB"`, `--key 90`, `<key>0.9</key>`. A version is quoted, or has three parts or an operator. */
const NUMERIC_SETTING =
  /(?:\w["']?\s*[:=]\s*|--[\w-]+ |\w>)(?:-?\d+(?:\.\d+)?(?![\d.])|["']\d+(?:\.\d+)?\s?[%a-z]{1,3}["'])|^\s*<.*\w="\d+(?:\.\d+)?"/i;

const shapeOf = (line: string): string => line.replace(/\d+(?:\.\d+)?/g, '0').trim();

/** Any file that is neither the product, nor a test, nor prose may hold some tool's settings. */
export function mayConfigureTool(path: string): boolean {
  const role = roleOf(path);
  return role === 'source' ? !isProduct(path) : role === 'other' && !isProse(path) && !/[.-]lock\b/.test(path);
}

/** A file in which numbers were changed or taken out, with the text that puts them back. */
export interface MovedLimits {
  readonly path: string;
  readonly was: string;
  readonly now?: string;
  readonly line?: number;
  readonly restored: string;
}

export function movedLimits({ path, before = '', after, addedLines }: Edit): MovedLimits | undefined {
  const lines = after.split('\n');
  const kept = groupBy(lines, (text) => text);
  const gone = before.split('\n').filter((text) => NUMERIC_SETTING.test(text) && kept.get(text)?.pop() === undefined);
  const free = groupBy(gone.length > 0 ? addedLines.toReversed() : [], (number) => shapeOf(lines[number - 1] ?? ''));
  const pairs = gone.map((was) => {
    const line = free.get(shapeOf(was))?.pop();
    return { was, line, now: line ? lines[line - 1] : undefined };
  });
  const moved = pairs.filter(({ line }) => line);
  // A manifest is not put back whole, since the work may need the dependencies that it adds there.
  const removed = holdsSettings(path) ? undefined : pairs.find(({ line }) => !line);
  if (removed) return { path, was: removed.was, restored: before };
  const oldTexts = new Map(moved.map(({ line, was }) => [line, was]));
  const restored = lines.map((text, at) => oldTexts.get(at + 1) ?? text).join('\n');
  return moved[0] && { path, ...moved[0], restored };
}

export function thresholdFinding({ path, was, now, line }: MovedLimits, gate: readonly string[]): Finding {
  const change = now === undefined ? `${quoteLine(was)} is gone` : `${quoteLine(was)} is now ${quoteLine(now)}`;
  const message = `${change}, and \`${showCommand(gate)}\` fails with the old setting; meet the limit instead of moving it`;
  return { rule: 'threshold-moved', severity: 'suspect', file: path, line, message };
}

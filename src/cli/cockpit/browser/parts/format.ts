import stripAnsi from 'strip-ansi';
import { type Spend, showDollars } from '../../../../core/base/spend.js';
import { printable, showDuration } from '../../../../core/base/text.js';

const HOUR_MS = 3_600_000;

export function showElapsed(ms: number): string {
  if (ms < HOUR_MS) return showDuration(Math.max(0, Math.round(ms)));
  return `${Math.floor(ms / HOUR_MS)}h${String(Math.floor((ms % HOUR_MS) / 60_000)).padStart(2, '0')}m`;
}

export function showClock(at: string): string {
  return new Date(at).toLocaleTimeString(undefined, { hourCycle: 'h23' });
}

export function showDay(at: string): string {
  return new Date(at).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
}

/** Short enough for a column. Unknown is never shown as zero. */
export function showCost({ calls, usd, callsWithoutCost, estimatedUsd }: Spend): string {
  if (calls === 0) return '–';
  if (estimatedUsd) return `≈ ${showDollars(usd + estimatedUsd)}`;
  return callsWithoutCost === calls ? 'unknown' : `${callsWithoutCost > 0 ? '≥ ' : ''}${showDollars(usd)}`;
}

/** A program's output without its colours, and without characters that would reorder what a reviewer reads. */
export function plain(text: string): string {
  return printable(stripAnsi(text).replace(/\r\n?/g, '\n'));
}

/** Only for the page's own labels. A message may begin with a path, an id or a command. */
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const px = (length: number): string => `${length}px`;
export const percent = (share: number): string => `${share * 100}%`;

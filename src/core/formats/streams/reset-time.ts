import { LONG_WAIT_MS } from './agent-errors.js';
import type { AgentError } from './transcript.js';

/** Programs give reset times in the machine's time zone, which the core does not know. */
export interface Calendar {
  readonly now: number;
  /** Like `Dec 25 2026`. */
  readonly today: string;
  /** Milliseconds since 1970 for an ISO time or one like `Dec 25 2026 3:45 PM`, or NaN. */
  parse(time: string): number;
}

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const LONGEST_LIMIT_MS = 32 * DAY_MS;

const AMOUNT =
  /(\d{1,9}(?:\.\d{1,9})?) ?(ms|milliseconds?|s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?|d|days?)(?![a-z])/gi;
const IN_A_WHILE = new RegExp(
  `(?:again|retry|resets?) (?:in|after) ((?:${AMOUNT.source}[, ]{0,2}(?:and )?){1,4})`,
  'i',
);
const AT_A_TIME =
  /(?:again at|resets(?: at)?) (?:([a-z]{3} \d\d?)(?:st|nd|rd|th)?(?:, (\d{4}))?(?:,| at)? )?(\d\d?)(:\d\d)? ?([ap]m)/i;
const ISO_TIME = /(?:again|resets?|until)(?: at| on)? (\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))/i;
const EPOCH_SECONDS = /(?:limit reached\||"resets_at": ?)(\d{10})\b/;

/** When a limit ends, if the program gives a plausible time. Otherwise the engine backs off. */
export function resetTime(trouble: AgentError, stated: number | undefined, calendar: Calendar): number | undefined {
  // The exact time has passed already. The one in words is the same time, and could be misread as tomorrow's.
  if (stated !== undefined && stated <= calendar.now) return undefined;
  const { message, retryInMs = 0 } = trouble;
  const candidates = [
    stated,
    Number(EPOCH_SECONDS.exec(message)?.[1]) * 1000,
    calendar.parse(ISO_TIME.exec(message)?.[1] ?? ''),
    clockTime(message, calendar),
    calendar.now + durationMs(message),
    retryInMs >= LONG_WAIT_MS ? calendar.now + retryInMs : undefined,
  ];
  const time = candidates.find((at) => at !== undefined && at > calendar.now && at < calendar.now + LONGEST_LIMIT_MS);
  return time === undefined ? undefined : Math.ceil(time);
}

function durationMs(message: string): number {
  const amounts = IN_A_WHILE.exec(message)?.[1] ?? '';
  let total = 0;
  for (const [, amount, word = ''] of amounts.toLowerCase().matchAll(AMOUNT)) {
    const unit = /^(?:ms|milli)/.test(word) ? 'ms' : word.charAt(0);
    total += Number(amount) * (UNIT_MS[unit] ?? 0);
  }
  return total;
}

function clockTime(message: string, calendar: Calendar): number | undefined {
  const match = AT_A_TIME.exec(message);
  if (match === null) return undefined;
  const [, day, year = calendar.today.slice(-4), hour, minutes = ':00', half] = match;
  const date = day === undefined ? calendar.today : `${day} ${year}`;
  // The seconds were dropped, so the limit may last to the end of that minute.
  const time = calendar.parse(`${date} ${hour}${minutes} ${half}`) + MINUTE_MS;
  // A time that has only just passed is clock skew, not tomorrow.
  const isTomorrow = day === undefined && time < calendar.now - 10 * MINUTE_MS;
  return isTomorrow ? time + DAY_MS : time;
}

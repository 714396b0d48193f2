import { stripVTControlCharacters } from 'node:util';
import { head } from '../../../../core/base/text.js';
import { type Advice, failureOf } from '../../../../core/formats/streams/failure.js';
import type { Calendar } from '../../../../core/formats/streams/reset-time.js';
import { type Accounts, spendOf } from '../../../../core/formats/streams/spend.js';
import type { Transcript } from '../../../../core/formats/streams/transcript.js';
import type { Session } from '../../../../core/schema/values/agent-outcome.js';
import type { Reply, Turn } from './adapter.js';
import type { Supervised } from './supervise.js';

const ACTIVITY_CHARS = 160;

/** One run of a program, from its start to its end. */
export interface Exchange extends Supervised {
  readonly transcript: Transcript;
  readonly resumed: Session | undefined;
}

function accountsOf({ profile, model }: Turn, resumed: Session | undefined): Accounts {
  return { before: resumed?.totals ?? {}, price: profile.pricePerMillionTokens, model, failure: undefined };
}

export function replyOf(turn: Turn, advice: Advice, { transcript, ending, logFiles, resumed }: Exchange): Reply {
  const isAtShare = transcript.atLimit === true && turn.shareUsd !== undefined;
  const circumstances = { advice, mode: turn.mode, calendar: localCalendar() };
  const failure = failureOf(transcript, { ...ending, overspent: ending.overspent || isAtShare }, circumstances);
  const { usage, totals } = spendOf(transcript, { ...accountsOf(turn, resumed), failure });
  // Do not resume a conversation in which the program crashed: the conversation may be the cause.
  const id = failure?.kind === 'crashed' ? undefined : transcript.sessionId;
  return {
    answer: transcript.answer,
    // The program says that it spent its share. If that were recorded as free, it would be called again for ever.
    usage: isAtShare && !usage.usd ? { ...usage, usd: null, estimatedUsd: turn.shareUsd } : usage,
    logFiles,
    ...(id === undefined ? {} : { session: { id, workspace: turn.cwd, totals } }),
    ...(failure === undefined ? {} : { failure }),
  };
}

/** A resumed conversation remembers absolute paths, and its old worktree may now be another task's. */
export function promptFor(turn: Turn, resumed: Session | undefined): string {
  if (resumed?.workspace === undefined || resumed.workspace === turn.cwd) return turn.prompt;
  return `The project has moved from ${resumed.workspace} to ${turn.cwd}. Use only the new folder.\n\n${turn.prompt}`;
}

/** Passes on what an event changed: what the turn has used, and what the agent is doing. */
export function reportChange(turn: Turn, resumed: Session | undefined, before: Transcript, after: Transcript): void {
  if (
    after.requests !== before.requests ||
    after.totals !== before.totals ||
    after.toolResults !== before.toolResults
  ) {
    const { usage } = spendOf(after, accountsOf(turn, resumed));
    if (usage.usd || usage.tokens || usage.estimatedUsd) turn.meter?.report(usage);
  }
  const { activity } = after;
  if (activity === undefined || activity === before.activity) return;
  const line = stripVTControlCharacters(activity).replaceAll(`${turn.cwd}/`, '').replace(/\s+/g, ' ').trim();
  if (line !== '') turn.report(head(line, ACTIVITY_CHARS));
}

function localCalendar(): Calendar {
  const now = new Date();
  return { now: now.getTime(), today: now.toDateString().slice('Mon '.length), parse: Date.parse };
}

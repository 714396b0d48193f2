import type { Usage } from '../../base/primitives.js';
import { rounded } from '../../base/spend.js';
import type { AgentFailure, Session } from '../../schema/values/agent-outcome.js';
import type { AgentProfile } from '../../schema/values/agent-profile.js';
import { cautiousPrice, costOf, estimateByTools } from './prices.js';
import type { Tally, Transcript } from './transcript.js';

type Totals = NonNullable<Session['totals']>;

export interface Spend {
  readonly usage: Usage;
  /** What has been counted of the conversation, this turn included. */
  readonly totals: Totals;
}

export interface Accounts {
  /** What had been counted when the conversation was resumed. */
  readonly before: Totals;
  readonly price: AgentProfile['pricePerMillionTokens'];
  /** The model that was asked for. */
  readonly model?: string;
  readonly failure: AgentFailure | undefined;
}

const REFUSED_OUTRIGHT: readonly (AgentFailure['kind'] | undefined)[] = ['credentials', 'unavailable', 'limit'];

/** What one turn has used so far. A figure is 0 only if the turn was refused before the model said anything. */
export function spendOf(transcript: Transcript, { before: earlier, price, model, failure }: Accounts): Spend {
  const before = transcript.countsEachTurn ? {} : earlier;
  const reported = transcript.totals ?? {};
  const seen = sum(Object.values(transcript.requests));
  const used = (name: keyof Tally): number | undefined => larger(since(before[name], reported[name]), seen?.[name]);
  const spent = { input: used('input'), output: used('output'), cached: used('cached'), written: used('written') };
  const { input, output } = spent;
  const billed = used('usd');
  if (!transcript.replied && REFUSED_OUTRIGHT.includes(failure?.kind) && !input && !billed) {
    return { usage: { usd: 0, tokens: 0 }, totals: before };
  }

  const tokens = input === undefined || output === undefined ? undefined : { ...spent, input, output };
  const usd = billed ?? (tokens && price && costOf(tokens, price));
  // A turn that was interrupted reports no totals, but the next turn's totals include it.
  const totals = { ...before };
  for (const [name, amount] of Object.entries({ ...spent, usd }) as [keyof Tally, number | undefined][]) {
    const isWanted = amount !== undefined && (amount > 0 || (name !== 'cached' && name !== 'written'));
    if (isWanted) totals[name] = reported[name] ?? (before[name] ?? 0) + amount;
  }
  let estimate = usd === undefined && tokens ? costOf(tokens, cautiousPrice(transcript.model ?? model)) : undefined;
  if (estimate !== undefined) totals.estimatedUsd = rounded((before.estimatedUsd ?? 0) + estimate);
  if (usd === undefined && !tokens && transcript.toolResults)
    estimate = estimateByTools(transcript.toolResults, failure);
  if (billed !== undefined && before.estimatedUsd) {
    // If the totals include the tokens of the estimated turns, they include their real cost too.
    const holdsThem = (reported.input ?? 0) >= (before.input ?? 0) + (seen?.input ?? Infinity);
    if (holdsThem) estimate = -before.estimatedUsd;
    totals.estimatedUsd = 0;
  }
  return {
    usage: {
      usd: usd === undefined ? null : rounded(usd),
      tokens: tokens ? tokens.input + tokens.output : null,
      ...(estimate === undefined ? {} : { estimatedUsd: rounded(estimate) }),
    },
    totals,
  };
}

function larger(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);
}

/** A total that has gone down was reset by the program, so all of it is new. */
function since(before: number | undefined, total: number | undefined): number | undefined {
  if (total === undefined || before === undefined || total < before) return total;
  return total - before;
}

function sum(tallies: readonly Tally[]): Tally | undefined {
  if (tallies.length === 0) return undefined;
  return tallies.reduce((a, b) => ({
    input: a.input + b.input,
    output: a.output + b.output,
    cached: (a.cached ?? 0) + (b.cached ?? 0),
    written: (a.written ?? 0) + (b.written ?? 0),
  }));
}

import type { Usage } from '../../primitives.js';
import type { AgentFailure, Session } from '../outcome.js';
import type { AgentProfile } from '../profile.js';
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
  readonly failure: AgentFailure | undefined;
}

const TURNED_AWAY: readonly (AgentFailure['kind'] | undefined)[] = ['credentials', 'unavailable', 'limit'];

/** What one turn used. A figure is 0 only if the turn was turned away before the model said anything. */
export function spendOf(transcript: Transcript, { before, price, failure }: Accounts): Spend {
  const reported = transcript.totals ?? {};
  const seen = sum(Object.values(transcript.requests));
  const input = larger(since(before.input, reported.input), seen?.input);
  const output = larger(since(before.output, reported.output), seen?.output);
  const billed = since(before.usd, reported.usd);
  if (!transcript.replied && TURNED_AWAY.includes(failure?.kind) && !input && !billed) {
    return { usage: { usd: 0, tokens: 0 }, totals: before };
  }

  const tokens = input === undefined || output === undefined ? undefined : { input, output };
  const usd = billed ?? (tokens && price && (tokens.input * price.input + tokens.output * price.output) / 1e6);
  // A turn that was cut short reports no totals, but the next one's will hold it.
  const totals = { ...before };
  for (const [name, spent] of [
    ['input', input],
    ['output', output],
    ['usd', usd],
  ] as const) {
    if (spent !== undefined) totals[name] = reported[name] ?? (before[name] ?? 0) + spent;
  }
  return {
    usage: {
      // Subtracting totals leaves binary dust, which would show in the journal.
      usd: usd === undefined ? null : Number(usd.toFixed(9)),
      tokens: tokens ? tokens.input + tokens.output : null,
    },
    totals,
  };
}

function larger(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);
}

/** A total that has gone down was started afresh by the program, so all of it is new. */
function since(before: number | undefined, total: number | undefined): number | undefined {
  if (total === undefined || before === undefined || total < before) return total;
  return total - before;
}

function sum(tallies: readonly Tally[]): Tally | undefined {
  if (tallies.length === 0) return undefined;
  return tallies.reduce((a, b) => ({ input: a.input + b.input, output: a.output + b.output }));
}

import type { Usage } from './primitives.js';

/** Totals of the reported usage, and how many calls reported none. */
export interface Spend {
  readonly calls: number;
  readonly usd: number;
  readonly tokens: number;
  readonly callsWithoutCost: number;
  readonly callsWithoutTokens: number;
  /** For calls without a cost. It counts towards a cap in dollars. */
  readonly estimatedUsd?: number;
}

export const NO_SPEND: Spend = { calls: 0, usd: 0, tokens: 0, callsWithoutCost: 0, callsWithoutTokens: 0 };

export const UNITS = ['usd', 'tokens'] as const;
export type Unit = (typeof UNITS)[number];

/** So that three calls at 0.30 reach a cap of 0.90. */
export const rounded = (usd: number): number => Math.round(usd * 1e9) / 1e9;

/** With `times` -1, it subtracts the usage. */
export function addUsage(spend: Spend, usage: Usage, times: 1 | -1 = 1): Spend {
  const estimatedUsd = rounded((spend.estimatedUsd ?? 0) + times * (usage.estimatedUsd ?? 0));
  return {
    calls: spend.calls + times,
    usd: rounded(spend.usd + times * (usage.usd ?? 0)),
    tokens: spend.tokens + times * (usage.tokens ?? 0),
    callsWithoutCost: spend.callsWithoutCost + (usage.usd === null ? times : 0),
    callsWithoutTokens: spend.callsWithoutTokens + (usage.tokens === null ? times : 0),
    ...(estimatedUsd === 0 ? {} : { estimatedUsd }),
  };
}

/** What counts towards a cap. */
export function amountOf(used: Usage | Spend | undefined, unit: Unit): number {
  return unit === 'tokens' ? (used?.tokens ?? 0) : rounded((used?.usd ?? 0) + (used?.estimatedUsd ?? 0));
}

export function showDollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}

/** Unknown is never shown as zero. */
export function showSpend(spend: Spend): string {
  if (spend.calls === 0) return 'nothing';
  const known = (text: string, unknown: number, name: string): string => {
    if (unknown === spend.calls) return `unknown ${name}`;
    return unknown > 0 ? `${text} + unknown` : text;
  };
  const { estimatedUsd = 0 } = spend;
  const estimate = estimatedUsd > 0 ? ` (estimated at ${showDollars(estimatedUsd)})` : '';
  const cost = known(showDollars(spend.usd), spend.callsWithoutCost, 'cost') + estimate;
  if (spend.callsWithoutTokens === spend.calls) return cost;
  return `${cost}, ${known(`${spend.tokens} tokens`, spend.callsWithoutTokens, 'tokens')}`;
}

/** Which cap is used up, in words. */
export function exhaustedCap(spend: Spend, cap: { usd?: number; tokens?: number } = {}): string | undefined {
  const usd = amountOf(spend, 'usd');
  if (cap.usd !== undefined && usd >= cap.usd) {
    return `${spend.estimatedUsd ? 'an estimated ' : ''}${showDollars(usd)} of ${showDollars(cap.usd)}`;
  }
  if (cap.tokens !== undefined && spend.tokens >= cap.tokens) return `${spend.tokens} of ${cap.tokens} tokens`;
  return undefined;
}

import type { Usage } from '../primitives.js';

/** Sums of what is known, and how many calls did not say. */
export interface Spend {
  readonly calls: number;
  readonly usd: number;
  readonly tokens: number;
  readonly callsWithoutCost: number;
  readonly callsWithoutTokens: number;
}

export const NO_SPEND: Spend = { calls: 0, usd: 0, tokens: 0, callsWithoutCost: 0, callsWithoutTokens: 0 };

export function addUsage(spend: Spend, usage: Usage): Spend {
  return {
    calls: spend.calls + 1,
    // Rounded, so that three calls at 0.30 reach a cap of 0.90.
    usd: Math.round((spend.usd + (usage.usd ?? 0)) * 1e9) / 1e9,
    tokens: spend.tokens + (usage.tokens ?? 0),
    callsWithoutCost: spend.callsWithoutCost + (usage.usd === null ? 1 : 0),
    callsWithoutTokens: spend.callsWithoutTokens + (usage.tokens === null ? 1 : 0),
  };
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
  const cost = known(showDollars(spend.usd), spend.callsWithoutCost, 'cost');
  if (spend.callsWithoutTokens === spend.calls) return cost;
  return `${cost}, ${known(`${spend.tokens} tokens`, spend.callsWithoutTokens, 'tokens')}`;
}

/** Which cap is used up, in words. A call under way may take the spend past it. */
export function exhaustedCap(spend: Spend, cap: { usd?: number; tokens?: number } = {}): string | undefined {
  if (cap.usd !== undefined && spend.usd >= cap.usd) return `${showDollars(spend.usd)} of ${showDollars(cap.usd)}`;
  if (cap.tokens !== undefined && spend.tokens >= cap.tokens) return `${spend.tokens} of ${cap.tokens} tokens`;
  return undefined;
}

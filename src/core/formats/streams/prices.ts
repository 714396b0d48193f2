import type { Usage } from '../../base/primitives.js';
import type { AgentFailure } from '../../schema/values/agent-outcome.js';
import type { AgentProfile } from '../../schema/values/agent-profile.js';
import type { Tally } from './transcript.js';

export type Price = NonNullable<AgentProfile['pricePerMillionTokens']>;

const CACHE_READ_FACTOR = 0.1;
const CACHE_WRITE_FACTOR = 1.25;

export function costOf({ input, output, cached = 0, written = 0 }: Tally, price: Price): number {
  const fresh = Math.max(0, input - cached - written);
  const ofInput = (fresh + written * CACHE_WRITE_FACTOR) * price.input;
  const ofCached = cached * (price.cachedInput ?? price.input * CACHE_READ_FACTOR);
  return (ofInput + ofCached + output * price.output) / 1e6;
}

/** A price for a model with no known one: that of a top model, unless the model is of a cheaper family. */
export function cautiousPrice(model = ''): Price {
  if (/haiku/i.test(model)) return { input: 1, output: 5 };
  return /sonnet/i.test(model) ? { input: 3, output: 15 } : { input: 5, output: 30 };
}

const SILENT_CALL_USD = 0.02;
const OVERRUN_CALL_USD = 0.5;
const SILENT_REQUEST_USD = 0.05;

const overran = (failure?: AgentFailure): boolean => failure?.kind === 'timeout' || failure?.kind === 'idle';

/** For a turn that shows its tool calls but no usage. A request follows each result, so the sum grows as it works. */
export function estimateByTools(toolResults: number, failure?: AgentFailure): number {
  return Math.max(toolResults * SILENT_REQUEST_USD, overran(failure) ? OVERRUN_CALL_USD : 0);
}

/** A call that reported nothing counts as a flat sum, so that such calls cannot go on for ever under a dollar cap. */
export function withFlatEstimate(usage: Usage, failure?: AgentFailure): Usage {
  if (usage.usd !== null || usage.estimatedUsd !== undefined) return usage;
  return { ...usage, estimatedUsd: overran(failure) ? OVERRUN_CALL_USD : SILENT_CALL_USD };
}

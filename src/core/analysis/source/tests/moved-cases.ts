import { isData, tokensOf, valueTokens } from '../syntax/data.js';
import { calledNames } from './facts.js';
import type { Loss } from './losses.js';
import type { Fact } from './outline.js';

/** Tells whether a lost check is now a row of a data file, for an assertion whose values come from such a file. */
export function movedToFixtures(fixtures: readonly string[], newer: readonly Fact[]): (loss: Loss) => boolean {
  const recorded = new Set(tokensOf(fixtures.map((text) => text.replace(/\\[nrt]/g, ' '))));
  const open = newer.filter(({ expected, silence }) => !isData(expected) && silence === undefined);
  const driven = new Set(open.flatMap(({ actual }) => calledNames(actual)));
  return ({ was: { fact, calls }, fate }) => {
    const tokens = [...valueTokens(fact.actual), ...valueTokens(fact.expected)];
    const isRecorded = tokens.length > 0 && tokens.every((token) => recorded.has(token));
    return fate === 'rewritten' && isRecorded && [...calls].some((called) => driven.has(called));
  };
}

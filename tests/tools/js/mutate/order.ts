import type { Mutant } from '@stryker-mutator/api/core';
import type { KnownTest, Survey } from './survey.js';

/** Mutants are numbered in the order of the source, so this many either way are the code around one. */
const NEARBY = 30;

/** The tests that could notice a mutant. Four guesses at which one will share the time equally. */
export function testsFor({ id, fileName }: Mutant, survey: Survey, earlierKillers: readonly KnownTest[]): KnownTest[] {
  const tainted = survey.taints.get(id);
  const importing = survey.tests.filter((test) => tainted?.has(test.file));
  const able = new Set([...(survey.reachedBy.get(id) ?? []), ...importing]);

  const cheapest = [...able].sort((a, b) => a.costMs - b.costMs);
  const names = fileName.replace(/\.ts$/, '').split('/').slice(-2);
  const namesakes = cheapest.filter((test) => names.some((name) => test.file.includes(name)));
  const guesses = [earlierKillers, specialists(Number(id), survey), namesakes, cheapest];

  const turns = guesses.flatMap((guess) => {
    let dueMs = 0;
    return guess
      .filter((test) => able.has(test))
      .map((test) => {
        dueMs += test.costMs;
        return { test, dueMs };
      });
  });
  return [...new Set(turns.sort((a, b) => a.dueMs - b.dueMs).map(({ test }) => test))];
}

/** A test that reaches nearby code which few others reach is probably about that code. */
function specialists(id: number, { reachedBy, taints }: Survey): KnownTest[] {
  // A constant is used further down.
  const ahead = taints.has(String(id)) ? 4 * NEARBY : NEARBY;
  const worth = new Map<KnownTest, number>();
  for (let offset = -NEARBY; offset <= ahead; offset++) {
    const reaching = reachedBy.get(String(id + offset)) ?? [];
    const share = 1 / reaching.length / (10 + Math.abs(offset));
    for (const test of reaching) worth.set(test, (worth.get(test) ?? 0) + share / (test.costMs + 2));
  }
  return [...worth].sort(([, a], [, b]) => b - a).map(([test]) => test);
}
